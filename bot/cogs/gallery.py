"""Looking at Nemeses, here and in the server's gallery, and adopting one."""

from contextlib import suppress
from functools import partial
from typing import Literal, TypeVar

import discord
from discord import app_commands

from bot.cards.nemesis.card import NemesisCard
from bot.cards.nemesis.gallery import gallery_card, nemesis_list_card, nemesis_story
from bot.cards.nemesis.villains import Villain, choose, lineage_of, villains
from bot.cogs.base import NEMESIS_GROUP, Cog, command
from bot.cogs.completion import Choices, choices, living_nemeses
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage.journal import Topic
from bot.storage.unreadable import UnreadableGame
from bot.ui.card import Card
from rules.actions.erasure import Enrol
from rules.actions.nemeses import AdoptNemesis, check_has_nemeses
from rules.model.base import NOBODY
from rules.model.names import fold, suggest, title
from rules.model.phrases import _
from rules.model.refusals import NoGame, NotAllowed
from rules.model.text import Text
from rules.store import Table

Scope = Literal["game", "server"]
SomeText = TypeVar("SomeText", bound=Text)


async def _gallery(context: Context) -> list[Villain]:
    tables = []
    for game_id in await context.services.store.in_gallery(context.home.server):
        with suppress(NoGame, UnreadableGame):
            tables.append(await context.services.engine.table(game_id))
    return villains(tables)


def _lineages(table: Table | None) -> set[str]:
    return {lineage_of(table, nemesis) for nemesis in table.game.nemeses} if table else set()


async def _adoptable(interaction: discord.Interaction, typed: str) -> Choices:
    context = Context.of(interaction)
    here = _lineages(await context.table_if_any())
    others = [villain for villain in await _gallery(context) if villain.lineage not in here]
    # Villains of different tables may share a name, and each is a choice of its own.
    rank = {fold(title(villain)): n for n, villain in enumerate(suggest(others, typed))}
    ranked = sorted(
        (v for v in others if fold(title(v)) in rank), key=lambda v: rank[fold(title(v))]
    )
    return choices([(villain.label, villain.lineage) for villain in ranked])


class GalleryCog(Cog):
    group = NEMESIS_GROUP

    @command(_("Its card, appearances and family"), name=_("The Nemesis"))
    @app_commands.autocomplete(name=living_nemeses)
    async def show(self, context: Context, name: str) -> None:
        for card in await self._story(context, name):
            await context.reply_public(card)

    @on_press("nemesis")
    async def story_page(self, context: Context, nemesis: int, number: int) -> None:
        story, _card = await self._story(context, nemesis)
        await context.show_page(story, number)

    @staticmethod
    async def _story(context: Context, wanted: int | str) -> tuple[Card, NemesisCard]:
        table = await context.table()
        check_has_nemeses(table.game)
        here = _lineages(table)
        related = [villain for villain in await _gallery(context) if villain.lineage in here]
        reader = partial(nemesis_story, wanted, related)
        return await context.read_journal(reader, Topic.LASTING)

    @command(_("This game’s Nemeses, or the server’s gallery"), called="list", scope=_("Which"))
    async def list_(self, context: Context, scope: Scope = "game") -> None:
        await self.list_page(context, scope, 1)

    @on_press("nemeses")
    async def list_page(self, context: Context, scope: Scope, number: int) -> None:
        if scope == "server":
            card = gallery_card(await _gallery(context))
        else:
            game = (await context.table()).game
            check_has_nemeses(game)
            card = nemesis_list_card(game)
        await context.show_page(card, number)

    @command(_("Bring a villain from the server’s gallery"), name=_("The villain"))
    @app_commands.autocomplete(name=_adoptable)
    async def adopt(self, context: Context, name: str) -> None:
        table = await context.table()
        check_has_nemeses(table.game)
        villain = choose(await _gallery(context), name)
        if villain.lineage in _lineages(table):
            raise NotAllowed(_("{villain} is already at this table.", villain=villain.name))
        source, nemesis = villain.sightings[0].table, villain.nemesis
        adoption = AdoptNemesis(
            lineage=villain.lineage, name=nemesis.name, about=nemesis.about, bonus=nemesis.bonus
        )
        await context.dry_run(adoption)
        name_here = await self._carried(context, source, nemesis.name)
        about_here = await self._carried(context, source, nemesis.about) if nemesis.about else None
        await context.play(adoption.but(name=name_here, about=about_here))

    @staticmethod
    async def _carried(context: Context, source: Table, text: SomeText) -> SomeText:
        """A text under its author's id in this game, so that they can still erase it."""
        for account, player in source.players.items():
            if text.by in source.game.selves(player):
                outcome = await context.services.play_unasked(context.game_id, account, Enrol())
                return text.but(by=outcome.entry.by)
        return text.but(by=NOBODY)
