"""The server's gallery: listing its villains, adopting one, and answering word of one."""

from contextlib import suppress
from functools import partial
from typing import Any, Literal

import discord

from bot.cards.nemesis.gallery import gallery_card, nemesis_list_card
from bot.cards.nemesis.tidings import TidingsCard, heir_mark, heirs_question, news_channel_card
from bot.cards.nemesis.villains import Villain, choose, heirs_of, villains
from bot.cards.table.access import access_card
from bot.cogs.base import NEMESIS_GROUP, Cog, command
from bot.cogs.completion import Choices, choices
from bot.discord_api.requests import RequestFailed
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage.unreadable import UnreadableGame
from bot.ui.paging import on_a_phone
from rules.actions.nemeses import AdoptNemesis, check_has_nemeses
from rules.actions.tidings import AdoptHeir, LiveOn, fallen_elsewhere
from rules.model.lineage import lineage_of
from rules.model.names import fold, suggest, title
from rules.model.phrases import _
from rules.model.refusals import NoGame, NotAllowed, NotFound, OutOfDate
from rules.model.state import Nemesis
from rules.store import Table

Scope = Literal["game", "server"]


def _lineages(table: Table | None) -> set[str]:
    return {lineage_of(table.id, nemesis) for nemesis in table.game.nemeses} if table else set()


class GalleryCog(Cog):
    group = NEMESIS_GROUP

    @command(_("This game’s Nemeses, or the server’s gallery"), called="list", scope=_("Which"))
    async def list_(self, context: Context, scope: Scope = "game") -> None:
        await self.list_page(context, scope, 1)

    @on_press("nemeses")
    async def list_page(self, context: Context, scope: Scope, number: int) -> None:
        if scope == "server":
            card = gallery_card(await self._gallery(context))
        else:
            game = context.game
            check_has_nemeses(game)
            card = nemesis_list_card(game)
        await context.show_page(on_a_phone(card, number))

    @command(_("Bring a villain from the server’s gallery"), name=_("The villain"))
    async def adopt(self, context: Context, name: str) -> None:
        table = context.table
        check_has_nemeses(table.game)
        villain = choose(await self._gallery(context), name)
        if villain.lineage in _lineages(table):
            raise NotAllowed(_("{villain} is already at this table.", villain=villain.name))
        await self._adopt(context, AdoptNemesis(**_facts_of(villain)), villain)

    @adopt.autocomplete("name")
    async def adoptable(self, interaction: discord.Interaction, typed: str) -> Choices:
        context = Context.of(interaction)
        here = _lineages(context.table_if_any)
        others = [
            villain for villain in await self._gallery(context) if villain.lineage not in here
        ]
        # Villains of different tables may share a name, and each is a choice of its own.
        rank = {fold(title(villain)): n for n, villain in enumerate(suggest(others, typed))}
        ranked = sorted(
            (v for v in others if fold(title(v)) in rank), key=lambda v: rank[fold(title(v))]
        )
        return choices([(villain.label, villain.lineage) for villain in ranked])

    @on_press("live_on")
    async def live_on(self, context: Context, tidings: int) -> None:
        await context.play(LiveOn(tidings=tidings))

    @on_press("choose_heir")
    async def choose_heir(self, context: Context, tidings: int) -> None:
        fallen, heirs = await self._heirs(context, tidings)
        await context.ask(heirs_question(tidings, fallen, heirs), TidingsCard(tidings))

    @on_press("adopt_heir")
    async def adopt_heir(self, context: Context, tidings: int, mark: str) -> None:
        _fallen, heirs = await self._heirs(context, tidings)
        if (heir := next((heir for heir in heirs if heir_mark(heir) == mark), None)) is None:
            raise OutOfDate(_("That heir has changed since. Press Adopt an heir again."))
        await self._adopt(context, AdoptHeir(tidings=tidings, **_facts_of(heir)), heir)

    @command(_("Make this channel the server’s news of shared villains"), on=_("Or turn it off"))
    async def news(self, context: Context, on: bool) -> None:
        if not context.is_manager:
            raise NotAllowed(_("Only a manager of this channel can do that."))
        if on and (obstacle := context.reply.place.obstacle):
            await context.reply.in_private(access_card(obstacle))
            return
        await context.reply.confirm_in_time(private=False)
        await self.services.villains.set_news_channel(
            context.home.server, context.place if on else None
        )
        with suppress(RequestFailed):
            await context.reply.send(news_channel_card(is_on=on), private=False)

    async def _gallery(self, context: Context) -> list[Villain]:
        tables = []
        for game_id in await self.services.store.in_gallery(context.home.server):
            with suppress(NoGame, UnreadableGame):
                tables.append(await self.services.engine.table(game_id))
        return villains(tables)

    async def _adopt(self, context: Context, adoption: AdoptNemesis, villain: Villain) -> None:
        context.dry_run(adoption)
        source, here = villain.sightings[0].table, context.table.id
        carried = partial(self.services.forgetting.carried, source=source, game_id=here)
        name, about = await carried(adoption.name), adoption.about and await carried(adoption.about)
        await context.play(adoption.but(name=name, about=about))

    async def _heirs(self, context: Context, tidings: int) -> tuple[Nemesis, list[Villain]]:
        table, fallen = context.table, fallen_elsewhere(context.seated_step().game, tidings)
        heirs = heirs_of(await self._gallery(context), lineage_of(table.id, fallen))
        if not (elsewhere := [heir for heir in heirs if heir.lineage not in _lineages(table)]):
            raise NotFound(
                _(
                    "{name} has no heir in the gallery. If the table that crossed it off names any "
                    "before its session ends, ask again. If not, it lives on here.",
                    name=fallen.name,
                )
            )
        return fallen, elsewhere


def _facts_of(villain: Villain) -> dict[str, Any]:
    nemesis = villain.nemesis
    return {
        "lineage": villain.lineage,
        "name": nemesis.name,
        "about": nemesis.about,
        "bonus": nemesis.bonus,
    }
