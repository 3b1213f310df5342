"""Looking without changing anything: the table, a sheet, the odds, and help."""

import discord

from bot.cards import live
from bot.cards.card import Card, lines
from bot.cards.character import sheet_card
from bot.cards.help import Topic, help_card
from bot.cards.odds import MOST_DICE, odds_card
from bot.cards.table import ended_card
from bot.cogs.base import Cog, command
from bot.talk.router import on_press
from bot.talk.turn import Turn
from rules.model.refusals import NoCharacter, NotFound, OutOfDate, check_range
from rules.store import Table

_MOST_CARDS_AT_ONCE = 12


class LookingCog(Cog):
    @command("How to play, and what you can do now", topic="What to read about")
    async def help(self, turn: Turn, topic: Topic = "now") -> None:
        await self.show_help(turn, topic)

    @on_press("help")
    async def show_help(self, turn: Turn, topic: Topic) -> None:
        table = await turn.table_if_any()
        game = table.game if table and not table.game.ended else None
        await turn.turn_to(help_card(game, await turn.player() if game else None, topic))

    @command("Show the table, and post the live cards again")
    async def table(self, turn: Turn) -> None:
        await self.show_table(turn)

    @on_press("table")
    async def show_table(self, turn: Turn) -> None:
        table = await turn.table()
        await turn.post(live.draw(table, live.TABLE) or ended_card(table.game))
        here, links = await self._open_cards(turn, table)
        for address in reversed(here[:_MOST_CARDS_AT_ONCE]):
            if card := live.draw(await turn.table(), address):
                await turn.post(card)
        if links:
            await turn.post(Card("**Open elsewhere**", (lines(*links),)))

    @staticmethod
    async def _open_cards(turn: Turn, table: Table) -> tuple[list[str], list[str]]:
        """The cards to post here, and links to the others.

        A card elsewhere comes here if its thread is gone, so that it blocks nobody.
        """
        here, links = [], []
        server = turn.interaction.guild
        for address, place in live.open_cards(table.game):
            if place in (None, turn.place) or not (
                server and server.get_channel_or_thread(place or 0)
            ):
                here.append(address)
            elif posted := await turn.services.presenter.where(table.id, address):
                link = f"https://discord.com/channels/{table.home.server}/{posted.channel}"
                links.append(f"• {live.noun(address)}: {link}/{posted.message}")
            else:
                links.append(f"• {live.noun(address)}: use `/poolaris table` in <#{place}>")
        return here, links

    @on_press("show_result")
    async def show_result(self, turn: Turn, result: int) -> None:
        await turn.post(await self._live(turn, live.address("result", result)))

    @on_press("page")
    async def turn_page(self, turn: Turn, address: str, number: int) -> None:
        await turn.turn_to(await self._live(turn, address), number)

    @staticmethod
    async def _live(turn: Turn, address: str) -> Card:
        if (card := live.draw(await turn.table(), address)) is None:
            raise OutOfDate("That card has closed.")
        return card

    @command("Show a character’s Story, Traits and Pool", player="Whose; yours by default")
    async def sheet(self, turn: Turn, player: discord.User | None = None) -> None:
        await self.show_sheet(turn, await turn.player(player), own=player is None)

    @on_press("sheet")
    async def turn_sheet(self, turn: Turn, player: int, number: int) -> None:
        await self.show_sheet(turn, player, number)

    @staticmethod
    async def show_sheet(turn: Turn, player: int, number: int = 1, *, own: bool = False) -> None:
        table = await turn.table()
        if character := table.game.character_of(player):
            await turn.turn_to(sheet_card(table, player, character), number)
        elif own:
            raise NoCharacter("You have no character in this game.")
        else:
            raise NotFound("That person has no character in this game.")

    @command("The exact chance to win", dice="How many dice; leave out for the table")
    async def odds(self, turn: Turn, dice: int | None = None) -> None:
        if dice is not None:
            check_range("The number of dice", dice, 0, MOST_DICE)
        await turn.tell(odds_card(dice))

    @on_press("cancel")
    async def cancel(self, turn: Turn) -> None:
        await turn.turn_to(Card("Cancelled. Nothing has changed."))
