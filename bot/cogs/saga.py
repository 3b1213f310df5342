"""`nemesis show`: a Nemesis's saga, at every table of the gallery that has had it."""

import sqlite3
from dataclasses import replace
from functools import partial

import discord

from bot.cards.nemesis.calling import likeliest_first
from bot.cards.nemesis.card import NemesisCard
from bot.cards.nemesis.gallery import organisers_row
from bot.cards.nemesis.saga import Strand, places_near, saga_card, villain_card
from bot.cards.nemesis.villains import choose
from bot.cogs.base import NEMESIS_GROUP, Cog, command
from bot.cogs.completion import Choices, named_among
from bot.cogs.gallery import gallery_of, villain_choices
from bot.delivery.looks import readable_table
from bot.discord_api.access import MemberView
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.interactions.services import Services
from bot.storage import sagas
from bot.ui.card import Card, controls
from rules.actions.nemeses import NEMESIS, check_has_nemeses
from rules.model.base import find
from rules.model.lineage import origin_of
from rules.model.names import fold, match, title
from rules.model.phrases import _
from rules.model.refusals import still_there
from rules.model.state import Foe, Nemesis
from rules.store import Table

_OTHER_TABLES = 8

_Listing = tuple[Table, int]
"""A game, and the villain's id there."""


class SagaCog(Cog):
    group = NEMESIS_GROUP

    @command(_("Its saga, its family and its card"), name=_("The Nemesis"))
    async def show(self, context: Context, name: str) -> None:
        if context.is_in_a_lobby:
            villain = choose(await gallery_of(self.services, context), name)
            await show_villain(self.services, context, villain.lineage)
            return
        nemesis = await _named(context, name)
        saga, quotes_others = await self._saga(context, nemesis, 1)
        # A public saga is never edited, so Forget me could not reach another table's words in it.
        await (context.show_page(saga) if quotes_others else context.post(saga))
        await context.post(NemesisCard(nemesis))

    @show.autocomplete("name")
    async def living_or_fallen(self, interaction: discord.Interaction, typed: str) -> Choices:
        context = Context.of(interaction)
        if (table := context.table_if_any) is None:
            return villain_choices(await gallery_of(self.services, context), typed)
        fallen = await context.look_up(sagas.crossed_off)
        return named_among([*sorted(table.game.nemeses, key=likeliest_first), *fallen], typed)

    @on_press("nemesis")
    async def story_page(self, context: Context, nemesis: int, number: int) -> None:
        await context.show_page((await self._saga(context, nemesis, number))[0])

    @on_press("villain")
    async def villain_page(self, context: Context, game: int, nemesis: int, number: int) -> None:
        await show_villain(self.services, context, f"{game}-{nemesis}", number)

    async def _saga(self, context: Context, nemesis: int, number: int) -> tuple[Card, bool]:
        table, services, number = context.table, self.services, max(number, 1)
        lineage = await services.villains.lineage(table.id, nemesis)
        listed = await _listings(services, context, lineage)
        others = [(t, there) for t, there in listed if (t.id, there) != (table.id, nemesis)]
        listings = [(table, nemesis), *others[:_OTHER_TABLES]]

        def page(db: sqlite3.Connection) -> Card:
            record = sagas.record_of(db, table.id, nemesis)
            return saga_card(number, *_read(listings, number, db), record)

        return await services.jobs.look_up(page), any(t.id != table.id for t, _there in others)


async def show_villain(services: Services, context: Context, lineage: str, number: int = 1) -> None:
    """Show a gallery villain's saga to someone who is at none of its tables."""
    listings, number = await _listings(services, context, lineage), max(number, 1)
    living = ((table, find(table.game.nemeses, there)) for table, there in listings)
    table, nemesis = still_there(next(((t, n) for t, n in living if n), None), NEMESIS.gone)
    strands, deeds = await services.jobs.look_up(partial(_read, listings, number))
    card = villain_card(number, strands, deeds, nemesis, origin_of(lineage))
    if (
        table.home.is_lobby
        and MemberView(context.interaction, services.channels).manages_the_server
    ):
        card = replace(card, controls=controls(*card.controls, organisers_row(nemesis)))
    await context.show_page(card)


async def _listings(services: Services, context: Context, lineage: str) -> list[_Listing]:
    listed = (await services.villains.listings(context.home.server, lineage))[: _OTHER_TABLES + 1]
    loaded = [(await readable_table(services.engine, game), there) for game, there in listed]
    return [(table, there) for table, there in loaded if table]


def _read(
    listings: list[_Listing], number: int, db: sqlite3.Connection
) -> tuple[list[Strand], list[tuple[int, int, int]]]:
    """The deeds near one page, and each game's entries for them."""
    ids = [(table.id, nemesis) for table, nemesis in listings]
    deeds, strands = sagas.deeds_of(db, ids, places_near(number)), []
    for table, nemesis in listings:
        steps = [deed[2] for deed in deeds if deed[:2] == (table.id, nemesis)]
        strands.append(Strand(table, nemesis, sagas.about_nemesis(db, table.id, nemesis, steps)))
    return strands, deeds


async def _named(context: Context, name: str) -> int:
    """The Nemesis that a name means, which may be one that was crossed off."""
    table = context.table
    check_has_nemeses(table.game)
    known: list[Nemesis | Foe] = [*table.game.nemeses]
    if not any(fold(title(living)) == fold(name) for living in known):
        known = [*reversed(await context.look_up(sagas.crossed_off)), *known]
    return match(known, name, NEMESIS).id
