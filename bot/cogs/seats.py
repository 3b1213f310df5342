"""Starting a game, and taking or giving up a seat."""

from bot.cards.table.directory import seated_card
from bot.cogs.base import Cog, command
from bot.cogs.game_list import GameList
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage.store import ChannelTaken
from rules.actions.seats import WAITS, Join, Leave, Pace, Start
from rules.model.phrases import LanguageCode, _, duration
from rules.model.refusals import NotAllowed
from rules.model.rulesets import RuleSetName


class SeatsCog(Cog):
    @command(
        _("Start a game in this channel"),
        name=_("What the campaign is called"),
        rules=_("Only Poolaris has no GM"),
        pace=_(
            "Time to answer a roll: {live} live, {by_post} by post",
            live=duration(WAITS["live"]),
            by_post=duration(WAITS["by-post"]),
        ),
        session=_("For a campaign begun elsewhere: its next session"),
        language=_("The server’s by default"),
        seat=_("False to host without playing"),
    )
    @on_press("start")
    async def start(
        self,
        context: Context,
        name: str = "",
        rules: RuleSetName = "poolaris",
        pace: Pace = "live",
        session: int = 1,
        language: LanguageCode | None = None,
        seat: bool = True,
    ) -> None:
        check_channel_is_free(context)
        await context.mentions.look_up()
        locale = context.interaction.guild_locale or context.interaction.locale
        start = Start(
            player_name=context.player_name,
            name=name,
            rules=rules,
            pace=pace,
            session=session,
            language=language or self.services.language_for(locale),
            seat=seat,
        )
        await context.reply.confirm_in_time(private=False)
        engine, game_id = self.services.engine, context.interaction.id
        await context.show(await engine.start(game_id, context.account, start, home=context.home))
        await context.note_place()

    @command(_("Take a seat in this channel’s game"))
    @on_press("join")
    async def join(self, context: Context) -> None:
        await context.play(Join(player_name=context.player_name))

    @on_press("sit")
    async def join_listed(self, context: Context, game: int) -> None:
        await GameList(self.services, context).reach_to_join(game)
        if context.game.ended:
            raise NotAllowed(_("That game has ended. Choose another table."))
        welcome = seated_card(context.table, context.player)
        await context.play(Join(player_name=context.player_name), done=welcome)

    @command(_("Give up your seat; your character is kept"))
    @on_press("leave")
    async def leave(self, context: Context) -> None:
        await context.play(Leave())


def check_channel_is_free(context: Context) -> None:
    table = context.table_if_any
    is_other = table and table.id != context.interaction.id  # Or this is a redelivery.
    if table and is_other and table.home == context.home and not table.game.ended:
        raise ChannelTaken
