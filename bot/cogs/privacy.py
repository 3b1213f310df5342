"""A person's own data: seeing it, downloading it, and being forgotten."""

import asyncio
import json
from contextlib import suppress
from functools import partial

from bot.cards.card import Card
from bot.cards.privacy import FORGET_ME, erased_card, privacy_card
from bot.cogs.base import Cog, command
from bot.storage.journal import Topic
from bot.talk.router import on_press
from bot.talk.turn import Turn
from bot.transfer.export import packed
from bot.transfer.personal import personal_record
from rules.actions.erasure import Forget
from rules.model.refusals import NoGame


class PrivacyCog(Cog):
    @command("See, download or erase what is kept about you")
    async def privacy(self, turn: Turn) -> None:
        games = await turn.services.store.games_of(turn.account)
        forms = await turn.services.saved_forms.of(turn.account)
        await turn.tell(privacy_card(len(games), len(forms)))

    @on_press("download")
    async def download(self, turn: Turn) -> None:
        services, reader = turn.services, partial(personal_record, turn.account)
        await turn.take_time(private=True)
        record = {
            "discord_id": str(turn.account),
            "saved_forms": await services.saved_forms.of(turn.account),
            "games": [
                await services.jobs.read_journal(game_id, reader, Topic.TABLE_TALK)
                for game_id in await services.store.games_of(turn.account)
            ],
        }
        text = json.dumps(record, ensure_ascii=False, indent=1).encode(errors="replace")
        file = await asyncio.to_thread(
            packed, "poolaris-your-data.json", text, turn.room_for_a_file
        )
        await turn.send_file(Card("### What is kept about you", file=file), private=True)

    @on_press("ask_forget")
    async def ask_forget(self, turn: Turn) -> None:
        await turn.turn_to(FORGET_ME)

    @on_press("forget")
    async def forget(self, turn: Turn) -> None:
        services = turn.services
        await turn.take_time(private=True)
        await services.saved_forms.erase(turn.account)
        for game_id in await services.store.games_of(turn.account):
            with suppress(NoGame):
                outcome = await services.engine.act(game_id, turn.account, Forget())
                if not outcome.game.ended:
                    await services.presenter.announce(outcome)
        clean = await services.finish_erasing()
        await turn.turn_to(erased_card("You are forgotten.", files_are_clean=clean))
