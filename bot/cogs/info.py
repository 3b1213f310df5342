"""Looking without changing anything: the table, a sheet, the odds, and help."""

from contextlib import suppress

import discord

from bot.cards.character.sheet import OwnSheet, sheet_card
from bot.cards.help.card import for_those_without_the_app, help_card
from bot.cards.help.topics import Topic
from bot.cards.live import LiveCard
from bot.cards.odds import MOST_DICE, odds_card
from bot.cards.open_cards import MOST_POSTED_AT_ONCE, open_cards
from bot.cards.refusal import done_card
from bot.cards.result.card import ResultCard
from bot.cards.story.endings import GameEndCard
from bot.cards.subjects import card_at
from bot.cards.table.card import TableCard
from bot.cards.table.directory import with_free_seats
from bot.cogs.base import Cog, command
from bot.cogs.game_list import GameList
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage.files import StorageError
from bot.ui.card import Card, line, lines
from bot.ui.controls import UnknownControl
from bot.ui.markup import link, small
from rules.actions.characters import played
from rules.model.base import NOBODY, find
from rules.model.phrases import N_, _
from rules.model.refusals import NoCharacter, NotFound, OutOfDate, check_range
from rules.model.state import Character
from rules.store import Table


class InfoCog(Cog):
    @command(_("How to play, and what you can do now"), topic=_("What to read about"))
    @on_press("help")
    async def help(self, context: Context, topic: Topic = "now") -> None:
        await self.help_page(context, topic, 1)

    @on_press("help_page")
    async def help_page(self, context: Context, topic: Topic, number: int) -> None:
        table = context.table_if_any
        game = table.game if table and not table.game.ended else None
        player = context.player if game else NOBODY
        if game is None and topic == "now":
            await self.free_seats(context)
        else:
            card = help_card(game, player, topic, number)
            lacks_the_bot = context.reply.place.lacks_the_bot
            await context.show_page(for_those_without_the_app(card) if lacks_the_bot else card)

    @on_press("free_seats")
    async def free_seats(self, context: Context, newest: int | None = None) -> None:
        card, games = help_card(None, NOBODY, "now"), GameList(self.services, context)
        with suppress(StorageError):  # Help is still worth having without the tables.
            card = with_free_seats(card, *await games.with_free_seats(newest))
        await context.show_page(card)

    @on_press("more")
    @on_press("bonuses")  # A draft has both buttons, and each needs its own `custom_id`.
    async def more(self, context: Context, address: str) -> None:
        await context.show_more(_card(address))

    @command(_("Show the table, and post the live cards again"))
    @on_press("table")
    async def table(self, context: Context) -> None:
        table = context.table
        await context.post(GameEndCard() if table.game.ended else TableCard())
        here, links = await self._open_cards(context, table)
        # The most urgent goes last, under the thumb, of those that this reply has room for.
        room = int(min(context.reply.room, MOST_POSTED_AT_ONCE))
        for card in (*reversed(here[:room]), *here[room:MOST_POSTED_AT_ONCE]):
            await context.post(card)
        if links:
            await context.post(Card(_("**Open elsewhere**"), (lines(*links),)))
        await context.note_place(is_new=False)

    @on_press("show_rest")
    async def show_rest(self, context: Context) -> None:
        """Just answer: delivery follows any answer with the messages that the game is owed."""
        await context.show_page(done_card())

    async def _open_cards(self, context: Context, table: Table) -> tuple[list[LiveCard], list[str]]:
        """The cards to post here, and links to the others.

        A card elsewhere comes here if its thread is gone, so that it blocks nobody.
        """
        here, links = [], []
        server = context.interaction.guild
        for live, place in open_cards(table.game):
            name = _(live.label)
            if place in (None, context.place) or not (
                server and server.get_channel_or_thread(place or 0)
            ):
                here.append(live)
            elif posted := await self.services.delivery.where(table.id, live):
                links.append("• " + link(name, table.home.server, posted.channel, posted.id))
            else:
                links.append(
                    f"• {name}: " + _("use `/poolaris table` in {channel}", channel=f"<#{place}>")
                )
        return here, links

    @on_press("show_result")
    async def show_result(self, context: Context, result: int) -> None:
        if find(context.game.results, result) is None:
            raise OutOfDate(_("That result is settled. Write it up, on its recap, still has it."))
        await context.post(ResultCard(result))

    @on_press("page")
    async def card_page(self, context: Context, address: str, number: int) -> None:
        look = await self.services.delivery.look(context.table.id, _card(address))
        await context.show_page(look, number)

    @command(_("Show a character’s Story, Traits and Pool"), player=_("Whose; yours by default"))
    async def sheet(self, context: Context, player: discord.User | None = None) -> None:
        if player is None:
            await self.own_sheet(context)
        else:
            await self._sheet(context, context.player_of(player) or NOBODY)

    @on_press("own_sheet")
    async def own_sheet(self, context: Context) -> None:
        game, player = context.game, context.player
        if game.character_of(player) is None:
            context.step().check_may_play()
            raise NoCharacter(_("You have no character in this game."))
        await self._sheet(context, player)

    @on_press("sheet_of")
    async def sheet_of(self, context: Context, character: int) -> None:
        if (found := played(context.game, character)) is None:
            raise OutOfDate(_("That character has left the story."))
        await self._sheet(context, found[0])

    @staticmethod
    async def _sheet(context: Context, player: int) -> None:
        table = context.table
        character = _character_of(table, player)
        is_own = player == context.player and table.game.seated(player)
        own = OwnSheet(character.id).more(table, player) if is_own else None
        await context.show_page(own or sheet_card(table, player, character))

    @on_press("whole_sheet")
    async def whole_sheet(self, context: Context, player: int, number: int) -> None:
        table = context.table
        await context.show_page(sheet_card(table, player, _character_of(table, player)), number)

    @command(_("The exact chance to win"), dice=_("How many dice; leave out for the table"))
    async def odds(self, context: Context, dice: int | None = None) -> None:
        if dice is not None:
            check_range(
                dice, 0, MOST_DICE, N_("The number of dice can be {least} to {most}, not {value}.")
            )
        table = context.table_if_any
        await context.reply.in_private(odds_card(table.game if table else None, dice))

    @on_press("cancel")
    async def cancel(self, context: Context) -> None:
        await context.show_page(line(small(_("Cancelled. Nothing has changed."))))


def _card(address: str) -> LiveCard:
    if (card := card_at(address)) is None:
        raise UnknownControl
    return card


def _character_of(table: Table, player: int) -> Character:
    if (character := table.game.character_of(player)) is None:
        raise NotFound(_("That person has no character in this game."))
    return character
