"""Prompts, for a table with no GM to supply them."""

import random

from bot.cards.prompts import complication_card, inspiration_card
from bot.cogs.base import Cog, command
from bot.lore.inspire import Kind, inspire
from bot.talk.router import on_press
from bot.talk.turn import Turn
from rules.actions.narration import result_to_narrate


class InspireCog(Cog):
    def __init__(self) -> None:
        self._random = random.Random()

    @command("A prompt, for when the table is stuck", kind="A scene by default")
    async def inspire(self, turn: Turn, kind: Kind = "scene") -> None:
        await self.another(turn, kind)

    @on_press("inspire")
    async def another(self, turn: Turn, kind: Kind) -> None:
        table = await turn.table_if_any()
        card = inspiration_card(kind, inspire(table.game if table else None, kind, self._random))
        if table and table.game.seated(await turn.player()):
            await turn.post(card)
        else:
            await turn.turn_to(card)

    @on_press("twist")
    async def complication(self, turn: Turn, result: int) -> None:
        step = await turn.glance()
        roller = result_to_narrate(step.game, step.by, result).roll.who.name.text
        prompt = inspire(step.game, "complication", self._random, about=roller)
        await turn.turn_to(complication_card(prompt, result))
