"""Word from another table about a villain that this one shares, and what this one makes of it."""

from rules.actions.crossing_off import line_through
from rules.actions.nemeses import AdoptNemesis, report
from rules.actions.step import Bookkeeping, KeepsUndo, Step
from rules.model import limits
from rules.model.base import find, without
from rules.model.events import WordCame
from rules.model.phrases import _
from rules.model.refusals import OutOfDate
from rules.model.state import Game, Nemesis, Rumour, Tidings
from rules.model.text import Name


class HearOf(KeepsUndo):
    """Played by nobody. It replaces earlier word of the same Nemesis, but for an open choice."""

    needs_seat = False

    nemesis: int
    change: Rumour
    table: Name
    is_restored: bool = False
    """Whether it is a crossing-off that was undone."""

    def apply(self, step: Step) -> None:
        game = step.game
        if (nemesis := find(game.nemeses, self.nemesis)) is None:
            raise OutOfDate(_("That Nemesis is no longer there."))
        word = self.model_dump(exclude={"is_restored"})
        tidings = Tidings(id=step.new_id(), **word)
        ends_a_choice = self.is_restored or self.change == "crossed_off"
        others = (
            each
            for each in game.tidings
            if each.nemesis != nemesis.id or (each.change == "crossed_off" and not ends_a_choice)
        )
        step.change(tidings=(*others, tidings)[-limits.TIDINGS :])
        step.emit(WordCame(name=nemesis.name, **word))


def fallen_elsewhere(game: Game, tidings: int) -> Nemesis:
    word = find(game.tidings, tidings)
    nemesis = find(game.nemeses, word.nemesis) if word and word.change == "crossed_off" else None
    if nemesis is None:
        raise OutOfDate(_("That has been settled."))
    return nemesis


class LiveOn(Bookkeeping):
    """Keep a villain that another table has crossed off."""

    tidings: int

    def apply(self, step: Step) -> None:
        report(step, fallen_elsewhere(step.game, self.tidings), "lives_on")
        step.change(tidings=without(step.game.tidings, self.tidings))


class AdoptHeir(AdoptNemesis):
    """Let it fall here too, and take up one of its heirs, which its holders then share."""

    tidings: int

    def adopted(self, step: Step) -> Nemesis:
        fallen = fallen_elsewhere(step.game, self.tidings)
        report(step, fallen, "fell_elsewhere")
        step.change(
            nemeses=without(step.game.nemeses, fallen.id),
            tidings=without(step.game.tidings, self.tidings),
        )
        heir = self.as_nemesis(step.new_id()).but(holders=fallen.holders, is_party=fallen.is_party)
        return heir.but(forebear=fallen.id, ancestors=line_through(fallen))
