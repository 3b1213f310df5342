"""Housekeeping: settings, the host, who is away, and the end of the game."""

import discord
from discord import app_commands

from bot.cards.refusal import question_card
from bot.cards.table import settings_card
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.cogs.completion import Choices, choices
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.ui.card import Button
from bot.ui.controls import does
from bot.ui.markup import escape
from bot.ui.typed_input import read_seconds
from rules.actions.seats import EndGame, MarkAway, Remove, SetHost
from rules.actions.settings import ChangeSettings
from rules.model.state import RaiseCost

_COMMON_WAITS = ("30 seconds", "2 minutes", "5 minutes", "1 hour", "12 hours", "24 hours", "7 days")


async def common_waits(_: discord.Interaction, typed: str) -> Choices:
    matching = (wait for wait in _COMMON_WAITS if wait.startswith(typed.strip().lower()))
    return choices([(wait, wait) for wait in matching])


class GameCog(Cog):
    group = GAME_GROUP

    @command(
        "Show the settings, or change them",
        seats="How many may play, up to 8",
        wait="How long a roll waits: 30 seconds to a week",
        raise_cost="What raising a Bonus costs",
        trade_monologue="A winner may take a die instead",
        monologue_of_defeat="With a GM: a failure with a 6 is the roller’s",
        gallery="Show this game’s Nemeses to the server",
        name="A new name for the game",
    )
    @app_commands.autocomplete(wait=common_waits)
    async def settings(
        self,
        context: Context,
        seats: int | None = None,
        wait: str | None = None,
        raise_cost: RaiseCost | None = None,
        trade_monologue: bool | None = None,
        monologue_of_defeat: bool | None = None,
        gallery: bool | None = None,
        name: str | None = None,
    ) -> None:
        changes = ChangeSettings(
            name=name,
            seats=seats,
            wait=None if wait is None else read_seconds(wait),
            raise_cost=raise_cost,
            trade_monologue=trade_monologue,
            monologue_of_defeat=monologue_of_defeat,
            gallery=gallery,
        )
        if changes.model_dump(exclude_defaults=True):
            await context.play(changes.but(as_manager=context.is_manager))
        else:
            await context.reply_private(settings_card((await context.table()).game))

    @command(
        "Step away, so that nobody waits for you", player="Someone else, who let a wait run out"
    )
    async def away(self, context: Context, player: discord.User | None = None) -> None:
        await context.play(MarkAway(player=await context.named_player(player)))

    @command("Hand over as host or GM, or take over", player="The new host; you by default")
    async def host(self, context: Context, player: discord.User | None = None) -> None:
        heir = await context.named_player(player)
        await context.play(SetHost(player=heir, as_manager=context.is_manager))

    @command("Free a player’s seat", player="Whose; their character is kept")
    async def remove(self, context: Context, player: discord.User) -> None:
        await context.play(
            Remove(player=await context.player(player), as_manager=context.is_manager)
        )

    @command("End the game, and keep its chronicle")
    async def end(self, context: Context) -> None:
        await context.dry_run(EndGame(as_manager=context.is_manager))
        await context.reply_private(
            question_card(
                f"End {escape((await context.table()).game.name)} for good?",
                "Its chronicle is kept. To stop for tonight, use `/poolaris session end` instead.",
                Button("End game", does("end_game"), "danger"),
            )
        )

    @on_press("end_game")
    async def ended(self, context: Context) -> None:
        await context.play(EndGame(as_manager=context.is_manager))
