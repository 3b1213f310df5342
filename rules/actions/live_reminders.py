"""At a live table, whoever is needed has half a wait to answer, and is then pinged once."""

from datetime import datetime, timedelta

from rules.actions.step import Step
from rules.model.attention import half_of, is_by_post
from rules.model.events import (
    BroughtChanged,
    ConflictChanged,
    DoorChanged,
    Reminded,
    RollRequestChanged,
    Voted,
)
from rules.model.quorum import awaited, is_vetoed
from rules.model.state import Conflict, Door, Game, Reminder, Wait


def half_way_ping(game: Game, subject: Conflict | Door, wait: Wait) -> datetime | None:
    return wait.began + half_of(wait) if _yet_to_answer(game, subject, wait) else None


def remind_live(step: Step, subject: Conflict | Door, wait: Wait) -> None:
    late = _yet_to_answer(step.game, subject, wait)
    if late and wait.began + half_of(wait) <= step.now:
        wait = wait.but(reminded=True)
        if subject.player in late:
            wait = wait.but(roller_called=True, roller_due=None)
        step.save(subject.but(wait=wait))
        step.emit(Reminded(reason="reminder", subject=subject.id, players=late))
    if wait.roller_due and wait.roller_due <= step.now:
        step.save(subject.but(wait=wait.but(roller_called=True, roller_due=None)))
        if reminder := _for_the_roller(step.game, subject):
            step.emit(reminder)


def time_the_roller(step: Step, subject: Conflict | Door, wait: Wait) -> None:
    """Schedule the roller's ping, half a wait after the answer that leaves them the next move."""
    due = wait.roller_due
    if step.by == subject.player or wait.roller_called or not _for_the_roller(step.game, subject):
        due = None
    elif due is None and _is_answered(step, subject):
        due = step.now + half_of(wait)
    if due != wait.roller_due:
        step.save(subject.but(wait=wait.but(roller_due=due)))


def time_requests(step: Step) -> None:
    """Schedule pings for roll requests and brought characters. They are kept on the player."""
    game = step.game
    is_timed = game.settings.pings == "auto" and not is_by_post(game)
    due = step.now + timedelta(seconds=game.settings.wait) / 2
    made = [event.summons for event in step.events if isinstance(event, RollRequestChanged)]
    made += [event.papers for event in step.events if isinstance(event, BroughtChanged)]
    for player in (player for player in game.players_and_host if made or player.reminders):
        asked = _requests_to(game, player.id) if is_timed else []
        kept = (reminder for reminder in player.reminders if reminder.subject in asked)
        new = (Reminder(subject=n, at=due) for n in asked if n in made)
        if (reminders := (*kept, *(new if player.id != step.by else ()))) != player.reminders:
            step.save(player.but(reminders=reminders))


def remind_of_requests(step: Step) -> None:
    for player in step.game.players_and_host:
        if due := [reminder for reminder in player.reminders if reminder.at <= step.now]:
            step.save(player.but(reminders=tuple(r for r in player.reminders if r not in due)))
        for reminder in due:
            step.emit(Reminded(reason="reminder", subject=reminder.subject, players=(player.id,)))


def _requests_to(game: Game, player: int) -> list[int]:
    calls = [request.id for request in game.summonses if request.player == player]
    return calls + [brought.id for brought in game.papers if player == game.host]


def _yet_to_answer(game: Game, subject: Conflict | Door, wait: Wait) -> tuple[int, ...]:
    """The players whom the half-way ping would reach, if it is still to come."""
    if game.settings.pings != "auto" or wait.reminded or wait.nudged or wait.run_out:
        return ()
    if isinstance(subject, Conflict):
        return () if is_vetoed(game, subject) else tuple(awaited(game, subject))
    if not (others := awaited(game, subject)):
        return ()
    has_staked = any(stake.player == subject.player for stake in subject.stakes)
    must_stake = not (has_staked or wait.roller_called) and game.free_dice(subject.player)
    return (subject.player, *others) if must_stake else tuple(others)


def _for_the_roller(game: Game, subject: Conflict | Door) -> Reminded | None:
    if game.settings.pings == "never" or game.is_companion(subject.player):
        return None
    roller = (subject.player,)
    if isinstance(subject, Conflict):
        if subject.offers and game.settings.pings == "auto":  # `always` has pinged for it.
            return Reminded(reason="reminder", subject=subject.offers[-1].id, players=roller)
        if is_vetoed(game, subject):
            return Reminded(reason="vetoed", subject=subject.id, players=roller)
    if awaited(game, subject):
        return None
    return Reminded(reason="ready", subject=subject.id, players=roller)


def _is_answered(step: Step, subject: Conflict | Door) -> bool:
    return any(
        (isinstance(event, Voted | ConflictChanged) and event.conflict == subject.id)
        or (isinstance(event, DoorChanged) and event.door == subject.id)
        for event in step.events
    )
