"""Loose ends."""

from bot.cards.story.loose_ends import ENDS_ON_A_PAGE, end_mark, loose_ends_card
from bot.chronicle.loose_ends import OpenEnds
from bot.cogs.base import Cog
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage.loose_ends import open_ends, open_ends_at
from rules.actions.story import TieOff
from rules.model.phrases import _
from rules.model.refusals import OutOfDate


class LooseEndsCog(Cog):
    @on_press("loose_ends")
    async def loose_ends(self, context: Context, number: int) -> None:
        ends = await context.look_up(open_ends, on_a_page=ENDS_ON_A_PAGE, page=number)
        await context.show_page(loose_ends_card(ends, number))

    @on_press("tie_off")
    async def tie_off(self, context: Context, step: int, mark: str) -> None:
        context.relies_on_table = True
        ends = await context.look_up(open_ends_at, step=step)
        if (end := next((end for end in ends if end_mark(end) == mark), None)) is None:
            raise OutOfDate(_("That loose end is resolved already."))
        latest, total = await context.look_up(open_ends, on_a_page=ENDS_ON_A_PAGE + 1)
        left = OpenEnds([other for other in latest if other != end][:ENDS_ON_A_PAGE], total - 1)
        await context.play(TieOff(key=end.key, text=end.text), done=loose_ends_card(left, 1))
