"""Making, editing and retiring a character."""

from typing import Literal

from bot.cards.card import Button
from bot.cards.forms import Form, create_form, edit_form, suggest_form
from bot.cards.markup import plain
from bot.cards.refusal import question_card
from bot.cogs.base import CHARACTER_GROUP, Cog, command
from bot.controls import does
from bot.talk.router import on_press, on_submit, opens_form
from bot.talk.turn import Turn
from bot.trait_lines import read_trait_lines
from rules.actions.characters import (
    CreateCharacter,
    EditCharacter,
    OwnCharacter,
    Ready,
    Retire,
    SetDraftBonus,
    SuggestTrait,
    TakeSuggestion,
)


class CharacterCog(Cog):
    group = CHARACTER_GROUP

    @command(
        "Make a character; joins the game if need be",
        name="Leave both out for a form",
        story="Who they are, in a minute",
    )
    async def create(self, turn: Turn, name: str = "", story: str = "") -> None:
        if name:
            turn.keep_for(does("create"), name=name, story=story)
            await turn.play(CreateCharacter(name=name, story=story, player_name=turn.player_name))
        else:
            await turn.open((await self.create_form(turn)).filled({"story": story}))

    @opens_form("create")
    async def create_form(self, turn: Turn) -> Form:
        await turn.rehearse(CreateCharacter(name=turn.placeholder, player_name=turn.player_name))
        return create_form((await turn.table()).game.ruleset)

    @on_submit("create")
    async def created(self, turn: Turn) -> None:
        await turn.play(
            CreateCharacter(
                name=turn.field("name"),
                story=turn.field("story"),
                traits=read_trait_lines(turn.field("traits")),
                player_name=turn.player_name,
            )
        )

    @command("Change your name, Story or portrait")
    async def edit(self, turn: Turn) -> None:
        await turn.open(await self.edit_form(turn))

    @opens_form("edit")
    async def edit_form(self, turn: Turn, character: int | None = None) -> Form:
        step = await turn.glance()
        return edit_form(step.game.ruleset, OwnCharacter(character=character).own(step))

    @on_submit("edit")
    async def edited(self, turn: Turn, character: int) -> None:
        known = (await turn.glance()).character.traits
        typed = turn.fields.get("traits")
        await turn.play(
            EditCharacter(
                character=character,
                name=turn.field("name"),
                story=turn.field("story"),
                portrait=turn.field("portrait"),
                traits=None if typed is None else read_trait_lines(typed, known),
            )
        )

    @opens_form("suggest")
    async def suggest_form(self, turn: Turn, character: int) -> Form:
        await turn.rehearse(SuggestTrait(character=character, name=turn.placeholder))
        return suggest_form(character)

    @on_submit("suggest")
    async def suggested(self, turn: Turn, character: int) -> None:
        await turn.play(SuggestTrait(character=character, name=turn.field("name")))

    @on_press("take_suggestion")
    async def take_suggestion(self, turn: Turn, character: int, suggestion: int) -> None:
        await turn.play(TakeSuggestion(character=character, suggestion=suggestion))

    @on_press("set_bonus")
    async def set_bonus(
        self, turn: Turn, character: int, trait: int, bonus: int | Literal["drop"]
    ) -> None:
        wanted = bonus if isinstance(bonus, int) else None
        await turn.play(SetDraftBonus(character=character, trait=trait, bonus=wanted))

    @on_press("ready")
    async def ready(self, turn: Turn, character: int) -> None:
        await turn.play(Ready(character=character))

    @command("Let your character leave the story alive")
    async def retire(self, turn: Turn) -> None:
        await turn.rehearse(Retire())
        character = (await turn.glance()).character
        await turn.tell(
            question_card(
                f"Retire {plain(character.name)}?",
                "They stay in the chronicle, and cannot be played again.",
                Button("Retire", does("retire", character.id), "danger"),
            )
        )

    @on_press("retire")
    async def retired(self, turn: Turn, character: int) -> None:
        await turn.play(Retire(character=character))
