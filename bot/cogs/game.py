"""Housekeeping: settings, the host, who is away, and the end of the game."""

import discord
from discord import app_commands

from bot.cards.session.ending import end_question
from bot.cards.table.settings import settings_card
from bot.chronicle.recall import tellables_in
from bot.cogs.absence import mark_away
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.cogs.completion import Choices, choices
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage import look_ups
from bot.ui.typed_input import read_seconds
from rules.actions.seats import EndGame, Remove, SetHost
from rules.actions.settings import ChangeSettings
from rules.model import limits
from rules.model.base import NOBODY
from rules.model.names import fold
from rules.model.phrases import LanguageCode, _, duration
from rules.model.state import Pings, RaiseCost

_COMMON_WAITS = (30, 2 * 60, 5 * 60, 3600, 12 * 3600, 24 * 3600, limits.LONGEST_WAIT)


async def common_waits(interaction: discord.Interaction, typed: str) -> Choices:
    matching = (wait for wait in map(duration, _COMMON_WAITS) if fold(wait).startswith(fold(typed)))
    return choices([(wait, wait) for wait in matching])


class GameCog(Cog):
    group = GAME_GROUP

    @command(
        _("Show the settings, or change them"),
        seats=_("How many may play, up to {most}", most=limits.SEATS),
        wait=_(
            "Time to answer a roll: {shortest} to {longest}",
            shortest=duration(limits.SHORTEST_WAIT),
            longest=duration(limits.LONGEST_WAIT),
        ),
        raise_cost=_("What raising a Bonus costs"),
        trade_monologue=_("A winner may take a die instead"),
        monologue_of_defeat=_("With a GM: a failure with a 6 is the roller’s"),
        gallery=_("Show this game’s Nemeses to the server"),
        pings=_("Auto waits a while at a live table"),
        nemeses=_("With a GM: play with Nemeses"),
        language=_("What the cards and the book are in"),
        name=_("A new name for the game"),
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
        pings: Pings | None = None,
        nemeses: bool | None = None,
        language: LanguageCode | None = None,
    ) -> None:
        if gallery:
            context.check_is_in_a_server()
        changes = ChangeSettings(
            name=name,
            seats=seats,
            wait=None if wait is None else read_seconds(wait),
            raise_cost=raise_cost,
            trade_monologue=trade_monologue,
            monologue_of_defeat=monologue_of_defeat,
            gallery=gallery,
            pings=pings,
            nemeses=nemeses,
            language=language,
        )
        if changes.model_dump(exclude_defaults=True):
            await context.play(changes.but(as_manager=context.is_manager))
        else:
            await context.reply.in_private(settings_card(context.game))

    @command(
        _("Step away, so that nobody waits for you"),
        player=_("Someone else: anyone for the host, or one who let a wait run out"),
    )
    async def away(self, context: Context, player: discord.User | None = None) -> None:
        await mark_away(context, context.player_of(player))

    @command(_("Hand over as host or GM, or take over"), player=_("The new host; you by default"))
    async def host(self, context: Context, player: discord.User | None = None) -> None:
        heir = context.player_of(player)
        await context.play(SetHost(player=heir, as_manager=context.is_manager))

    @command(_("Free a player’s seat"), player=_("Whose; their character is kept"))
    async def remove(self, context: Context, player: discord.User) -> None:
        await context.play(
            Remove(player=context.player_of(player) or NOBODY, as_manager=context.is_manager)
        )

    @command(_("End the game, and keep its chronicle"))
    @on_press("ask_end_game")
    async def end(self, context: Context) -> None:
        context.dry_run(EndGame(as_manager=context.is_manager))
        recent = tellables_in(await context.look_up(look_ups.recent_rolls))
        await context.show_page(end_question(context.game, recent))

    @on_press("end_game")
    async def ended(self, context: Context) -> None:
        await context.play(EndGame(as_manager=context.is_manager))
