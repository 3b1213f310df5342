"""Who is here. Marking others away asks first, if it would cost them something."""

from bot.cards.session.absence import absence_question, costs_of_absence
from bot.cogs.base import Cog
from bot.cogs.scenes import play_dealing
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.ui.card import Button
from bot.ui.controls import digest, does
from rules.actions.seats import Here, MarkAway
from rules.actions.sessions import Begin, unanswered
from rules.actions.step import Action
from rules.model.phrases import _


class AbsenceCog(Cog):
    @on_press("here")
    async def here(self, context: Context) -> None:
        await context.play(Here())

    @on_press("away")
    async def away(self, context: Context) -> None:
        await context.play(MarkAway())

    @on_press("mark_away")
    async def other_away(self, context: Context, player: int, agreed: str = "") -> None:
        await mark_away(context, player, agreed)

    @on_press("begin")
    async def begin(self, context: Context, roll_call: int, agreed: str = "") -> None:
        absent = unanswered(context.game, context.player)
        yes = Button(_("Begin"), does("begin", roll_call))
        await _play_or_ask(
            context, Begin(roll_call=roll_call, place=context.place), absent, yes, agreed
        )


async def mark_away(context: Context, player: int | None, agreed: str = "") -> None:
    """Mark a player away. Only another who has let no wait run out needs a confirmation."""
    by, yes = context.player, Button(_("Mark away"), does("mark_away", player or 0))
    absent = [p.id for p in context.game.present if p.id == player != by and not p.lapsed]
    await _play_or_ask(context, MarkAway(player=player), absent, yes, agreed)


async def _play_or_ask(
    context: Context, action: Action, absent: list[int], yes: Button, agreed: str
) -> None:
    context.dry_run(action)
    costs = costs_of_absence(context.game, absent)
    if costs and digest(costs) != agreed:
        await context.show_page(absence_question(context.game, absent, yes))
    elif isinstance(action, Begin):
        await play_dealing(context, action)
    else:
        context.relies_on_table = True
        await context.play(action)
