"""Living Nemeses: listing, sharing and defeating them."""

from contextlib import suppress

import discord

from bot.cards.character.trait_lines import read_name_and_bonus, read_new_name
from bot.cards.nemesis.calling import likeliest_first
from bot.cards.nemesis.forms import editing_form, naming_form
from bot.cards.result.card import ResultCard
from bot.cards.result.foes import Exit, which_foe
from bot.cogs import lobby
from bot.cogs.base import NEMESIS_GROUP, Cog, command
from bot.cogs.completion import Choices, EncounteredNemesis, named_among
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.ui.form import Form
from rules.actions.characters import OwnCharacter
from rules.actions.lobby import WriteVillain
from rules.actions.narration import known_result
from rules.actions.nemeses import (
    AddNemesis,
    DefeatNemesis,
    DropShare,
    EditNemesis,
    LetEscape,
    ShareNemesis,
    living,
)
from rules.model.phrases import _
from rules.model.refusals import Refusal
from rules.model.state import Character


class NemesisCog(Cog):
    group = NEMESIS_GROUP

    @command(
        _("List a new recurring enemy"),
        name=_("What it is called"),
        bonus=_("1, unless the host enters more"),
        party=_("Shared by every character, later ones too"),
        about=_("Who or what it is"),
    )
    async def add(
        self,
        context: Context,
        name: str,
        bonus: int | None = None,
        party: bool = False,
        about: str = "",
    ) -> None:
        name, bonus = read_name_and_bonus(name, bonus, default=1)
        if context.is_in_a_lobby:
            context.typed.hand_back(about)
            await lobby.write(
                self.services, context, WriteVillain(name=name, bonus=bonus, about=about)
            )
        else:
            await context.play(AddNemesis(name=name, bonus=bonus, party=party, about=about))

    @opens_form("name_nemesis")
    async def naming_form(self, context: Context, character: int | None = None) -> Form:
        context.dry_run(AddNemesis(name=context.placeholder))
        return naming_form(_holder(context, character))

    @on_submit("name_nemesis")
    async def named(self, context: Context, character: int | None = None) -> None:
        _holder(context, character)
        name, bonus = read_name_and_bonus(context.typed["name"], None, default=1)
        await context.play(AddNemesis(name=name, bonus=bonus, about=context.typed["about"]))

    @command(
        _("It loses, and comes back stronger"),
        name=_("The Nemesis"),
        text=_("How it fell, and what it swears"),
    )
    async def defeat(self, context: Context, name: EncounteredNemesis, text: str = "") -> None:
        context.typed.hand_back(text)
        await context.play(DefeatNemesis(nemesis=name, text=text))

    @on_press("which_foe")
    async def ask_which_foe(self, context: Context, result: int, how: Exit) -> None:
        game = context.seated_step().game
        await context.ask(which_foe(game, known_result(game, result), how), ResultCard(result))

    @on_press("beat")
    @on_press("defeat")
    async def defeated(
        self, context: Context, nemesis: int, session: int, call: int, result: int | None = None
    ) -> None:
        await context.play(
            DefeatNemesis(nemesis=nemesis, appearance=(session, call), result=result)
        )

    @command(
        _("It leaves the encounter unchanged"), name=_("The Nemesis"), text=_("How it got away")
    )
    async def escape(self, context: Context, name: EncounteredNemesis, text: str = "") -> None:
        context.typed.hand_back(text)
        await context.play(LetEscape(nemesis=name, text=text))

    @on_press("escape")
    async def escaped(self, context: Context, nemesis: int, session: int, call: int) -> None:
        await context.play(LetEscape(nemesis=nemesis, appearance=(session, call)))

    @on_press("share")
    async def share(self, context: Context, nemesis: int) -> None:
        await context.play(ShareNemesis(nemesis=nemesis))

    @on_press("drop_share")
    async def drop_share(self, context: Context, nemesis: int) -> None:
        await context.play(DropShare(nemesis=nemesis))

    @command(_("Change its name or description"), name=_("The Nemesis"))
    async def edit(self, context: Context, name: str) -> None:
        if context.is_in_a_lobby:
            await context.open(await lobby.editing(self.services, context, name))
        else:
            await context.open(_editing(context, name))

    @edit.autocomplete("name")
    async def editable(self, interaction: discord.Interaction, typed: str) -> Choices:
        context = Context.of(interaction)
        with suppress(Refusal):
            table = context.table_if_any or await lobby.lobby_of(self.services, context)
            return named_among(sorted(table.game.nemeses, key=likeliest_first), typed)
        return []

    @opens_form("edit_nemesis")
    async def edit_form(self, context: Context, nemesis: int) -> Form:
        return _editing(context, nemesis)

    @on_submit("edit_nemesis")
    async def edited(self, context: Context, nemesis: int) -> None:
        name = read_new_name(context.typed["name"], living(context.game, nemesis))
        await context.play(EditNemesis(nemesis=nemesis, name=name, about=context.typed["about"]))


def _editing(context: Context, nemesis: int | str) -> Form:
    step = context.hosts_step()
    return editing_form(step.game, step.by, living(step.game, nemesis))


def _holder(context: Context, character: int | None) -> Character | None:
    step = context.hosts_step()
    is_the_partys = step.game.acts_for_the_party(step.by)
    return None if is_the_partys else OwnCharacter(character=character).own(step)
