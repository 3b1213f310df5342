"""Making, editing and retiring a character."""

from typing import Literal

from bot.cards.character.card import retire_question
from bot.cards.character.forms import create_form, edit_form
from bot.cards.character.trait_lines import read_trait_lines
from bot.cogs.base import CHARACTER_GROUP, Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.ui.controls import does
from bot.ui.form import Form
from rules.actions.characters import (
    CreateCharacter,
    EditCharacter,
    OwnCharacter,
    Ready,
    Retire,
    SetDraftBonus,
)
from rules.model.phrases import _


class CharacterCog(Cog):
    group = CHARACTER_GROUP

    @command(
        _("Make a character; joins the game if need be"),
        name=_("Leave both out for a form"),
        story=_("Who they are, in a minute"),
    )
    async def create(self, context: Context, name: str = "", story: str = "") -> None:
        if name:
            context.typed.keep_for(does("create"), name=name, story=story)
            await self.created(context)
        else:
            await context.open(await self.create_form(context), {"story": story})

    @opens_form("create")
    async def create_form(self, context: Context) -> Form:
        context.dry_run(CreateCharacter(name=context.placeholder, player_name=context.player_name))
        return create_form(context.game.ruleset)

    @on_submit("create")
    async def created(self, context: Context) -> None:
        await context.play(
            CreateCharacter(
                name=context.typed["name"],
                story=context.typed["story"],
                traits=read_trait_lines(context.typed["traits"]),
                player_name=context.player_name,
            )
        )

    @command(_("Change your name, Story or portrait"))
    async def edit(self, context: Context) -> None:
        await context.open(await self.edit_form(context))

    @opens_form("edit")
    async def edit_form(self, context: Context, character: int | None = None) -> Form:
        step = context.seated_step()
        return edit_form(step.game, step.by, OwnCharacter(character=character).own(step))

    @on_submit("edit")
    async def edited(self, context: Context, character: int) -> None:
        known = context.seated_step().character.traits
        typed = context.typed.fields.get("traits")
        await context.play(
            EditCharacter(
                character=character,
                name=context.typed["name"],
                story=context.typed["story"],
                portrait=context.typed["portrait"],
                traits=None if typed is None else read_trait_lines(typed, known),
            )
        )

    @on_press("set_bonus")
    async def set_bonus(
        self, context: Context, character: int, trait: int, bonus: int | Literal["drop"]
    ) -> None:
        wanted = bonus if isinstance(bonus, int) else None
        await context.play(SetDraftBonus(character=character, trait=trait, bonus=wanted))

    @on_press("ready")
    async def ready(self, context: Context, character: int) -> None:
        await context.play(Ready(character=character))

    @command(_("Let your character leave the story alive"))
    @on_press("ask_retire")
    async def retire(self, context: Context) -> None:
        context.dry_run(Retire())
        character = context.seated_step().character
        await context.reply.in_private(retire_question(character))

    @on_press("retire")
    async def retired(self, context: Context, character: int) -> None:
        await context.play(Retire(character=character))
