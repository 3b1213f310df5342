"""Taking a game, whole, to another place."""

from rules.actions.scenes import close_scenes
from rules.actions.seats import Housekeeping
from rules.actions.step import KeepsUndo, Step
from rules.model import limits
from rules.model.events import GameChanged
from rules.model.state import LastMove, Nemesis


class Move(Housekeeping, KeepsUndo):
    """Move the game to another channel, with all that is open in the old one's threads."""

    makes_present = False
    after_the_end = True

    origin: int
    to: int

    def apply(self, step: Step) -> None:
        self.check_host(step)
        close_scenes(step, lambda scene: scene.thread is not None)
        game = step.game
        step.change(
            removal=LastMove(id=step.new_id(), former_place=self.origin),
            conflicts=tuple(conflict.but(place=self.to) for conflict in game.conflicts),
            scenes=tuple(scene.but(place=self.to) for scene in game.scenes),
            doors=tuple(door.but(place=self.to) for door in game.doors),
            results=tuple(result.but(place=self.to) for result in game.results),
            nemeses=gathered_at(self.to, game.nemeses),
            undoable=tuple(undoable.but(moved_to=self.to) for undoable in game.undoable),
        )
        step.emit(GameChanged(change="moved"))


def gathered_at(place: int, nemeses: tuple[Nemesis, ...]) -> tuple[Nemesis, ...]:
    """Move encounters to a place, as far as one holds them. Other Nemeses stay where they are."""
    here = [nemesis.id for nemesis in nemeses if nemesis.encounter == place]
    elsewhere = [nemesis.id for nemesis in nemeses if nemesis.encounter not in (None, place)]
    coming = (here + elsewhere)[: limits.ENCOUNTER]
    return tuple(n.but(encounter=place) if n.id in coming else n for n in nemeses)
