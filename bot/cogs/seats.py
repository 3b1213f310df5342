"""Starting a game, and taking or giving up a seat."""

from functools import partial

from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press
from rules.actions.seats import WAITS, Join, Leave, Pace, Start
from rules.model.phrases import LanguageCode, _, duration
from rules.model.rulesets import RuleSetName


class SeatsCog(Cog):
    @command(
        _("Start a game in this channel"),
        name=_("What the campaign is called"),
        rules=_("Poolaris has no GM; the other two do"),
        pace=_(
            "Rolls wait {live} live, {by_post} by post",
            live=duration(WAITS["live"]),
            by_post=duration(WAITS["by-post"]),
        ),
        session=_("For a campaign begun elsewhere: its next session"),
        language=_("The server’s by default"),
    )
    async def start(
        self,
        context: Context,
        name: str = "",
        rules: RuleSetName = "poolaris",
        pace: Pace = "live",
        session: int = 1,
        language: LanguageCode | None = None,
    ) -> None:
        await _start(
            context,
            Start(
                player_name=context.player_name, name=name, rules=rules, pace=pace, session=session
            ),
            language,
        )

    @on_press("start")
    async def start_game(
        self, context: Context, name: str = "", rules: RuleSetName = "poolaris", pace: Pace = "live"
    ) -> None:
        await _start(
            context, Start(player_name=context.player_name, name=name, rules=rules, pace=pace)
        )

    @command(_("Take a seat in this channel’s game"))
    async def join(self, context: Context) -> None:
        await self.take_seat(context)

    @on_press("join")
    async def take_seat(self, context: Context) -> None:
        await context.play(Join(player_name=context.player_name))

    @command(_("Give up your seat; your character is kept"))
    async def leave(self, context: Context) -> None:
        await context.play(Leave())


async def _start(context: Context, start: Start, language: LanguageCode | None = None) -> None:
    start = start.but(
        language=language or context.services.language_for(context.interaction.guild_locale)
    )
    game_id, begin = context.interaction.id, context.services.engine.start
    await context.commit(
        game_id, partial(begin, game_id, context.account, start, home=context.home)
    )
    await context.settle_in()
