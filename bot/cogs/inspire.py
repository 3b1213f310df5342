"""Prompts, for a table with no GM to supply them."""

import random

from bot.cards.prompts import complication_card, inspiration_card
from bot.chronicle.loose_ends import LooseEnd, loose_ends
from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.lore.inspire import Kind, inspire
from bot.storage import look_ups
from rules.actions.narration import known_result, result_to_narrate
from rules.model.phrases import _


class InspireCog(Cog):
    _random = random.Random()

    @command(_("A prompt, for when the table is stuck"), kind=_("A scene by default"))
    @on_press("inspire")
    async def inspire(self, context: Context, kind: Kind = "scene") -> None:
        table = context.table_if_any
        end = (
            await self._loose_end(context) if table and kind in ("scene", "complication") else None
        )
        prompt = inspire(table.game if table else None, kind, self._random)
        card = inspiration_card(kind, prompt, end)
        if table and table.game.seated(context.player):
            await context.post(card)
        else:
            await context.show_page(card)

    @on_press("twist")
    async def complication(self, context: Context, result: int) -> None:
        await context.recall(result)
        step = context.seated_step()
        result_to_narrate(step.game, step.by, result)
        roller = known_result(step.game, result).roll.who.name.text
        prompt = inspire(step.game, "complication", self._random, about=roller)
        await context.show_page(complication_card(prompt, result, await self._loose_end(context)))

    async def _loose_end(self, context: Context) -> LooseEnd | None:
        ends = loose_ends(await context.look_up(look_ups.recent_loose_ends))
        return self._random.choice(ends) if ends else None
