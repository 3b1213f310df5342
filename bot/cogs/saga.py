"""`nemesis show`: a Nemesis's saga, at every table of the gallery that has had it."""

import sqlite3
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.cards.nemesis.calling import likeliest_first
from bot.cards.nemesis.card import NemesisCard
from bot.cards.nemesis.saga import Strand, places_near, saga_card
from bot.cogs.base import NEMESIS_GROUP, Cog, command
from bot.cogs.completion import Choices, choices
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage import look_ups
from bot.storage.unreadable import UnreadableGame
from bot.ui.card import Card
from rules.actions.nemeses import NEMESIS, check_has_nemeses
from rules.model.names import fold, label, match, suggest, title
from rules.model.phrases import _
from rules.model.refusals import NoGame
from rules.model.state import Foe, Nemesis
from rules.store import Table

_OTHER_TABLES = 8


async def _living_or_fallen(interaction: discord.Interaction, typed: str) -> Choices:
    context = Context.of(interaction)
    if (table := context.table_if_any) is None:
        return []
    fallen = await context.look_up(look_ups.crossed_off)
    known: list[Nemesis | Foe] = [*sorted(table.game.nemeses, key=likeliest_first), *fallen]
    return choices([(label(each, each.bonus), title(each)) for each in suggest(known, typed)])


class SagaCog(Cog):
    group = NEMESIS_GROUP

    @command(_("Its saga, its family and its card"), name=_("The Nemesis"))
    @app_commands.autocomplete(name=_living_or_fallen)
    async def show(self, context: Context, name: str) -> None:
        nemesis = await _named(context, name)
        await context.post(await self._saga(context, nemesis, 1))
        await context.post(NemesisCard(nemesis))

    @on_press("nemesis")
    async def story_page(self, context: Context, nemesis: int, number: int) -> None:
        await context.show_page(await self._saga(context, nemesis, number))

    async def _saga(self, context: Context, nemesis: int, number: int) -> Card:
        table, services = context.table, self.services
        lineage = await services.villains.lineage(table.id, nemesis)
        listings = await services.villains.listings(table.home.server, lineage)
        others = [each for each in listings if each != (table.id, nemesis)]
        tables = [(table, nemesis)]
        for game_id, there in others[:_OTHER_TABLES]:
            with suppress(NoGame, UnreadableGame):
                tables.append((await services.engine.table(game_id), there))
        return await services.jobs.look_up(partial(_page, tables, max(number, 1)))


def _page(tables: list[tuple[Table, int]], number: int, db: sqlite3.Connection) -> Card:
    listings = [(table.id, nemesis) for table, nemesis in tables]
    deeds = look_ups.deeds_of(db, listings, places_near(number))
    strands = []
    for table, nemesis in tables:
        steps = [deed[2] for deed in deeds if deed[:2] == (table.id, nemesis)]
        strands.append(Strand(table, nemesis, look_ups.about_nemesis(db, table.id, nemesis, steps)))
    return saga_card(number, strands, look_ups.record_of(db, *listings[0]), deeds)


async def _named(context: Context, name: str) -> int:
    """The Nemesis that a name means, which may be one that was crossed off."""
    table = context.table
    check_has_nemeses(table.game)
    known: list[Nemesis | Foe] = [*table.game.nemeses]
    if not any(fold(title(living)) == fold(name) for living in known):
        known = [*reversed(await context.look_up(look_ups.crossed_off)), *known]
    return match(known, name, NEMESIS).id
