"""The villains that a server's organisers write. They are kept in a game that nobody plays.

These steps emit no event, so a villain that is rewritten or withdrawn leaves no history.
"""

from rules.actions.nemeses import check_may_list, check_nemesis_bonus, living
from rules.actions.step import Action, Step
from rules.model.base import without
from rules.model.state import Nemesis, Settings
from rules.model.text import Line, Name


class OpenLobby(Action):
    needs_seat = False

    def apply(self, step: Step) -> None:
        step.change(settings=Settings(gallery=True))


class WriteVillain(Action):
    """Write a new villain, or rewrite this `nemesis`."""

    needs_seat = False

    nemesis: int | None = None
    name: str
    about: str = ""
    bonus: int = 1

    def apply(self, step: Step) -> None:
        check_nemesis_bonus(self.bonus)
        was = None if self.nemesis is None else living(step.game, self.nemesis)
        name = step.rewritten(Name, self.name, was.name if was else None) or Name.write(
            self.name, step.by
        )
        about = step.rewritten(Line, self.about, was.about if was else None)
        number = was.id if was else step.new_id()
        check_may_list(name, without(step.game.nemeses, number))
        step.save(Nemesis(id=number, name=name, about=about, bonus=self.bonus))


class WithdrawVillain(Action):
    """Take a villain out of the gallery. The tables that have adopted it keep it."""

    needs_seat = False

    nemesis: int

    def apply(self, step: Step) -> None:
        step.change(nemeses=without(step.game.nemeses, living(step.game, self.nemesis).id))
