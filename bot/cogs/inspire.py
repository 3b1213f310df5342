"""Prompts, for a table with no GM to supply them."""

from bot.cards.prompts import complication_card, inspiration_card
from bot.cards.scene.idea import loose_end_of, prompt_text
from bot.chronicle.loose_ends import LooseEnd
from bot.cogs.base import Cog, command
from bot.cogs.dealing import past_for, shuffler, who_plays
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.lore.deck import Kind
from bot.lore.inspire import draw
from bot.storage import look_ups
from rules.actions.narration import known_result, result_to_narrate
from rules.model.phrases import _
from rules.model.state import Game, Who


class InspireCog(Cog):
    @command(_("A prompt, for when the table is stuck"), kind=_("A scene by default"))
    @on_press("inspire")
    async def inspire(self, context: Context, kind: Kind = "scene") -> None:
        game = table.game if (table := context.table_if_any) else None
        cast = [who_plays(game, each.id) for each in game.present if each.in_play] if game else []
        who = shuffler.choice(cast) if cast else None
        card = inspiration_card(kind, *await _prompt(context, kind, game, who))
        if game and game.seated(context.player):
            await context.post(card)
        else:
            await context.show_page(card)

    @on_press("twist")
    async def complication(self, context: Context, result: int) -> None:
        await context.recall(result)
        step = context.seated_step()
        result_to_narrate(step.game, step.by, result)
        roller = known_result(step.game, result).roll.who
        prompt, end = await _prompt(context, "complication", step.game, roller)
        await context.show_page(complication_card(prompt, result, end))


async def _prompt(
    context: Context, kind: Kind, game: Game | None, who: Who | None
) -> tuple[str, LooseEnd | None]:
    """A prompt's text, and the loose end that it quotes."""
    idea = draw(kind, game, who, await past_for(context, who), shuffler)
    cited = await context.look_up(look_ups.cited_by, idea=idea) if idea.step else []
    return prompt_text(game, who, idea, cited), loose_end_of(idea, cited)
