"""The rules as one pure function, from a game and an action to the next game and its events."""

from datetime import datetime

from rules.actions.companions import check_companion_may
from rules.actions.scenes import tend_scenes
from rules.actions.seats import arrive, note_activity
from rules.actions.step import Action, Step, check_seated
from rules.actions.suggestions import end_tell_it_rounds
from rules.actions.waits import note_lapses, tend_waits
from rules.model import limits
from rules.model.base import NOBODY
from rules.model.dice import Dice
from rules.model.events import Entry, is_story
from rules.model.phrases import _
from rules.model.refusals import NoGame
from rules.model.state import Game, Thread, Undoable
from rules.model.text import Name

UNSTARTED = Game(name=Name(text="", by=NOBODY))
"""What `Start` is played on."""


def play(
    game: Game, action: Action, *, by: int, now: datetime, dice: Dice, thread: Thread | None = None
) -> tuple[Game, Entry]:
    """Play one action as the player `by`, or raise a `Refusal`."""
    if game.ended and not action.after_the_end:
        raise NoGame(
            _("This game has ended. Its chronicle is kept, and a new game can start here.")
        )
    step = Step(
        game.but(step=game.step + 1, last_player=max(game.last_player, by)), by, now, dice, thread
    )
    if game.is_companion(by):
        check_companion_may(action)
    note_lapses(step)
    if action.needs_seat and (action.host_needs_seat or by != game.host):
        check_seated(game, by)
    if action.makes_present and game.seated(by) and not game.ended:
        arrive(step)
    action.apply(step)
    note_activity(step)
    tend_waits(step)
    tend_scenes(step)
    if action.undo == "extends":
        undoable = (*step.game.undoable, Undoable(step=step.game.step, by=by))
        step.change(undoable=undoable[-limits.UNDO_STEPS :])
    elif action.undo == "ends" and game.undoable:
        step.change(undoable=())
    end_tell_it_rounds(step)  # Last, since a step that reveals lists cannot be undone either.
    session = step.about_session or min(game.session, step.game.session)
    events = step.events_with_causes()
    return step.game, Entry(
        step=step.game.step,
        session=session,
        at=now,
        by=by,
        events=events,
        thread=step.thread if is_story(events) else None,
    )
