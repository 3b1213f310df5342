"""Prompts, for a table with no GM to supply them."""

import random

from bot.cards.prompts import complication_card, inspiration_card
from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.lore.inspire import Kind, inspire
from rules.actions.narration import result_to_narrate
from rules.model.phrases import _


class InspireCog(Cog):
    def __init__(self) -> None:
        self._random = random.Random()

    @command(_("A prompt, for when the table is stuck"), kind=_("A scene by default"))
    async def inspire(self, context: Context, kind: Kind = "scene") -> None:
        await self.another(context, kind)

    @on_press("inspire")
    async def another(self, context: Context, kind: Kind) -> None:
        table = await context.table_if_any()
        card = inspiration_card(kind, inspire(table.game if table else None, kind, self._random))
        if table and table.game.seated(await context.player()):
            await context.reply_public(card)
        else:
            await context.show_page(card)

    @on_press("twist")
    async def complication(self, context: Context, result: int) -> None:
        step = await context.seated_step()
        roller = result_to_narrate(step.game, step.by, result).roll.who.name.text
        prompt = inspire(step.game, "complication", self._random, about=roller)
        await context.show_page(complication_card(prompt, result))
