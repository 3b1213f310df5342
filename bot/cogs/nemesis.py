"""Living Nemeses: listing, sharing, calling and defeating them."""

from discord import app_commands

from bot.cards.character import knight_behind
from bot.cards.forms import Form, nemesis_form
from bot.cogs.base import NEMESIS_GROUP, Cog, command
from bot.cogs.completion import encountered_nemeses, living_nemeses
from bot.controls import does
from bot.talk.router import on_press, on_submit, opens_form
from bot.talk.turn import Turn
from rules.actions.characters import OwnCharacter
from rules.actions.nemeses import (
    AddNemesis,
    CallNemesis,
    DefeatNemesis,
    DropShare,
    EditNemesis,
    LetEscape,
    ShareNemesis,
    living,
)


class NemesisCog(Cog):
    group = NEMESIS_GROUP

    @command(
        "List a new recurring enemy",
        name="What it is called",
        bonus="1, unless the host enters more",
        party="Held by every character",
        about="Who or what it is",
    )
    async def add(
        self, turn: Turn, name: str, bonus: int = 1, party: bool = False, about: str = ""
    ) -> None:
        await turn.play(AddNemesis(name=name, bonus=bonus, party=party, about=about))

    @opens_form("name_nemesis")
    async def naming_form(self, turn: Turn, character: int) -> Form:
        await turn.rehearse(AddNemesis(name=turn.placeholder))
        knight = knight_behind(OwnCharacter(character=character).own(await turn.glance()))
        idea = (knight.nemesis, knight.nemesis_about) if knight else ("", "")
        return nemesis_form("Name a Nemesis", does("name_nemesis", character), *idea)

    @on_submit("name_nemesis")
    async def named(self, turn: Turn, character: int) -> None:
        OwnCharacter(character=character).own(await turn.glance())
        await turn.play(AddNemesis(name=turn.field("name"), about=turn.field("about")))

    @command(
        "Narrate it in; it pays its Bonus in dice", name="The Nemesis", second="Another with it"
    )
    @app_commands.autocomplete(name=living_nemeses, second=living_nemeses)
    async def call(self, turn: Turn, name: str, second: str | None = None) -> None:
        await turn.play(CallNemesis(nemesis=name, second=second, place=turn.place))

    @on_press("call")
    async def called(self, turn: Turn, nemesis: int) -> None:
        await turn.play(CallNemesis(nemesis=nemesis, place=turn.place))

    @command("It loses, and comes back stronger", name="The Nemesis")
    @app_commands.autocomplete(name=encountered_nemeses)
    async def defeat(self, turn: Turn, name: str) -> None:
        await turn.play(DefeatNemesis(nemesis=name))

    @on_press("defeat")
    async def defeated(self, turn: Turn, nemesis: int, session: int, call: int) -> None:
        await turn.play(DefeatNemesis(nemesis=nemesis, appearance=(session, call)))

    @command("It leaves the encounter unchanged", name="The Nemesis")
    @app_commands.autocomplete(name=encountered_nemeses)
    async def escape(self, turn: Turn, name: str) -> None:
        await turn.play(LetEscape(nemesis=name))

    @on_press("escape")
    async def escaped(self, turn: Turn, nemesis: int, session: int, call: int) -> None:
        await turn.play(LetEscape(nemesis=nemesis, appearance=(session, call)))

    @on_press("share")
    async def share(self, turn: Turn, nemesis: int) -> None:
        await turn.play(ShareNemesis(nemesis=nemesis))

    @on_press("drop_share")
    async def drop_share(self, turn: Turn, nemesis: int) -> None:
        await turn.play(DropShare(nemesis=nemesis))

    @command("Change its name or description", name="The Nemesis")
    @app_commands.autocomplete(name=living_nemeses)
    async def edit(self, turn: Turn, name: str) -> None:
        await turn.open(await self.edit_form(turn, living((await turn.glance()).game, name).id))

    @opens_form("edit_nemesis")
    async def edit_form(self, turn: Turn, nemesis: int) -> Form:
        was = living((await turn.glance()).game, nemesis)
        about = was.about.text if was.about else ""
        return nemesis_form("Edit a Nemesis", does("edit_nemesis", was.id), was.name.text, about)

    @on_submit("edit_nemesis")
    async def edited(self, turn: Turn, nemesis: int) -> None:
        name, about = turn.field("name"), turn.field("about")
        await turn.play(EditNemesis(nemesis=nemesis, name=name, about=about))
