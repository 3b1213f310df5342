"""The others' part in a draft: suggestions, and the lists that they write as its Story is told."""

from bot.cards.character.forms import list_form, suggest_form
from bot.cards.character.trait_lines import read_name_and_bonus, read_trait_lines
from bot.cogs.base import Cog
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.ui.form import Form
from rules.actions.suggestions import (
    OnAnothersDraft,
    RevealLists,
    SuggestTrait,
    TakeSuggestion,
    TellIt,
    WriteList,
)


class SuggestionsCog(Cog):
    @opens_form("suggest")
    async def suggest_form(self, context: Context, character: int) -> Form:
        context.dry_run(SuggestTrait(character=character, name=context.placeholder))
        return suggest_form(character)

    @on_submit("suggest")
    async def suggested(self, context: Context, character: int) -> None:
        name, bonus = read_name_and_bonus(context.typed["name"], None)
        await context.play(SuggestTrait(character=character, name=name, bonus=bonus))

    @on_press("take_suggestion")
    async def take(self, context: Context, character: int, _menu: int, suggestion: int) -> None:
        await context.play(TakeSuggestion(character=character, suggestion=suggestion))

    @on_press("tell_it")
    async def tell_it(self, context: Context, character: int) -> None:
        await context.play(TellIt(character=character))

    @opens_form("write_list")
    async def list_form(self, context: Context, character: int) -> Form:
        step = context.seated_step()
        _owner, draft = OnAnothersDraft(character=character).anothers(step)
        return list_form(draft, step.by)

    @on_submit("write_list")
    async def listed(self, context: Context, character: int) -> None:
        step = context.seated_step()
        hearing = OnAnothersDraft(character=character).anothers(step)[1].hearing
        traits = read_trait_lines(
            context.typed["traits"], hearing.notes_of(step.by) if hearing else ()
        )
        await context.play(WriteList(character=character, traits=traits))

    @on_press("reveal")
    async def reveal(self, context: Context, character: int) -> None:
        await context.play(RevealLists(character=character))
