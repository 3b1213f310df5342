"""Waiting for the others: deadlines, who let one pass, and when to remind them."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal

from rules.actions.live_reminders import (
    half_way_ping,
    remind_live,
    remind_of_requests,
    time_requests,
    time_the_roller,
)
from rules.actions.step import KeepsUndo, Step
from rules.model.attention import half_of, is_live
from rules.model.events import DoorChanged, Reminded
from rules.model.memory import is_owed
from rules.model.phrases import _, duration, listed
from rules.model.quorum import awaited, is_vetoed
from rules.model.refusals import StillWaiting
from rules.model.state import Conflict, Door, Game, Wait


def begin_wait(step: Step) -> Wait:
    return Wait(began=step.now, deadline=step.now + timedelta(seconds=step.game.settings.wait))


def check_wait_is_over(step: Step, subject: Conflict | Door, wait: Wait) -> None:
    if (waiting := awaited(step.game, subject)) and step.now < wait.deadline:
        seconds = max(1, round((wait.deadline - step.now).total_seconds()))
        left = duration(seconds if seconds < 600 else seconds - seconds % 60)
        names = listed(step.game.name_of(player) for player in waiting)
        raise StillWaiting(
            _(
                "Still waiting for {names}. You can roll without them in {left}.",
                names=names,
                left=left,
            )
        )


def note_lapses(step: Step) -> None:
    """Before an action: mark those who have let a wait run out."""
    for subject, wait in _waits(step.game):
        if step.now >= wait.deadline and not wait.run_out:
            step.save(subject.but(wait=wait.but(run_out=True)))
            for player in awaited(step.game, subject):
                step.save(step.player(player).but(lapsed=not step.game.is_companion(player)))


def tend_waits(step: Step) -> None:
    """After an action: reopen the door of a player who is back, and ping a roller who can go on."""
    for door in step.game.doors:
        player = step.game.seated(door.player)
        if door.wait is None and player and not player.away:
            step.save(door.but(wait=begin_wait(step)))
            step.emit(DoorChanged(change="reopened", door=door.id, who=step.who(door.player)))
    for subject, wait in _waits(step.game):
        (time_the_roller if is_live(wait) else _remind_roller)(step, subject, wait)
    time_requests(step)


def _remind_roller(step: Step, subject: Conflict | Door, wait: Wait) -> None:
    vetoed = isinstance(subject, Conflict) and is_vetoed(step.game, subject)
    up_to_roller = vetoed or wait.run_out or not awaited(step.game, subject)
    is_companions = step.game.is_companion(subject.player)
    is_due = up_to_roller and not (wait.roller_reminded or is_companions)
    due = step.now + (wait.deadline - wait.began) if is_due else None
    if step.by == subject.player or is_companions:
        # A roller who acts needs no ping. One who is left waiting again will need another.
        step.save(subject.but(wait=wait.but(roller_called=up_to_roller, roller_due=due)))
    elif wait.roller_called or not up_to_roller:
        step.save(subject.but(wait=wait.but(roller_due=due and (wait.roller_due or due))))
    else:
        step.save(subject.but(wait=wait.but(roller_called=True, roller_due=due)))
        reason: Literal["vetoed", "ready"] = "vetoed" if vetoed else "ready"
        step.emit(Reminded(reason=reason, subject=subject.id, players=(subject.player,)))


def excuse_latecomer(step: Step) -> None:
    for subject, wait in _waits(step.game):
        late = tuple(dict.fromkeys((*wait.latecomers, step.by)))
        step.save(subject.but(wait=wait.but(latecomers=late)))


def still_awaited(game: Game, subject: Conflict | Door) -> list[int]:
    """The players without whom the roller cannot go on yet."""
    return [] if subject.wait is None or subject.wait.run_out else awaited(game, subject)


def is_stalled(game: Game, subject: Conflict | Door) -> bool:
    """Whether its roller has been reminded, and has not been seen since."""
    roller = game.seated(subject.player)
    return bool(subject.wait and subject.wait.roller_reminded and roller and roller.lapsed)


def live_waits_end(game: Game) -> datetime | None:
    """The next deadline of the rolls that are being played at a live pace, or else the last."""
    live = [wait for _subject, wait in _waits(game) if is_live(wait)]
    last = max((wait.deadline for wait in live), default=None)
    return min((wait.deadline for wait in live if not wait.run_out), default=last)


def next_reminder(game: Game) -> datetime | None:
    """When `Remind` next has something to say, or a wait to end."""
    if game.is_solo or game.ended:
        return None
    due = [c.hearing.deadline for c in game.characters if c.hearing and c.hearing.deadline]
    due += [result.remind_at for result in game.results if result.remind_at]
    due += [reminder.at for player in game.players_and_host for reminder in player.reminders]
    for subject, wait in _waits(game):
        if is_live(wait) and (ping := half_way_ping(game, subject, wait)):
            due.append(ping)
        elif not is_live(wait) and not wait.roller_called:
            due.append(wait.deadline if wait.reminded else wait.began + half_of(wait))
        elif still_awaited(game, subject):
            due.append(wait.deadline)
        if wait.roller_due:
            due.append(wait.roller_due)
    return min(due, default=None)


class Remind(KeepsUndo):
    """The clock's action: remind those who owe an answer. Like any, it ends waits."""

    needs_seat = False

    def apply(self, step: Step) -> None:
        for subject, wait in _waits(step.game):
            (remind_live if is_live(wait) else _remind_by_post)(step, subject, wait)
        remind_of_requests(step)
        for result in step.game.results:
            if result.remind_at and result.remind_at <= step.now:
                step.save(result.but(remind_at=None))
                if is_owed(step.game, result):
                    step.emit(
                        Reminded(reason="untold", subject=result.id, players=(result.narrator,))
                    )


def _remind_by_post(step: Step, subject: Conflict | Door, wait: Wait) -> None:
    silent = not (wait.reminded or wait.roller_called)
    if silent and wait.began + half_of(wait) <= step.now < wait.deadline:
        step.save(subject.but(wait=wait.but(reminded=True)))
        waiting = tuple(awaited(step.game, subject))
        step.emit(Reminded(reason="reminder", subject=subject.id, players=waiting))
    elif wait.roller_due and wait.roller_due <= step.now:
        step.save(subject.but(wait=wait.but(roller_due=None, roller_reminded=True)))
        step.save(step.player(subject.player).but(lapsed=True))
        step.emit(Reminded(reason="stalled", subject=subject.id, players=(subject.player,)))


def _waits(game: Game) -> Iterator[tuple[Conflict | Door, Wait]]:
    yield from ((conflict, conflict.wait) for conflict in game.conflicts)
    yield from ((door, door.wait) for door in game.doors if door.wait)
