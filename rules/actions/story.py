"""The story around the rolls: scenes, notes, ordinary posts and loose ends."""

from datetime import datetime

from rules.actions.narration import known_result
from rules.actions.step import KeepsUndo, Step
from rules.model import limits
from rules.model.base import Count, find
from rules.model.events import Noted, Post, TiedOff
from rules.model.phrases import N_, _
from rules.model.refusals import NotAllowed, check_range
from rules.model.state import Game, Key, Result, Thread
from rules.model.text import Line, Name, Narration, Text


def thread_named(key: str, name: str, by: int) -> Thread:
    """A thread whose name counts as this player's text, and is erased with their words."""
    return Thread(key=key, name=Name.maybe(name[: limits.NAME], by) or Name(text="", by=by))


def check_session(game: Game, session: int) -> None:
    check_range(session, 1, game.session, N_("The session can be {least} to {most}, not {value}."))


class AddNote(KeepsUndo):
    """One line for the chronicle, by itself or on a result."""

    after_the_end = True

    text: str
    result: int | None = None
    is_loose: bool = False

    def apply(self, step: Step) -> None:
        note = Narration(text=Line.write(self.text, step.by).text, by=step.by)
        if self.result is not None:
            result = known_result(step.game, self.result)
            step.save(_with_notes(result, [*result.notes, note], result.earlier_notes))
            step.about_session = result.session
        step.emit(
            Noted(key=f"n{step.new_id()}", result=self.result, note=note, is_loose=self.is_loose)
        )


def _with_notes(result: Result, notes: list[Narration], earlier: int) -> Result:
    kept = tuple(notes[-limits.NOTES_SHOWN :])
    return result.but(notes=kept, earlier_notes=earlier + len(notes) - len(kept))


def check_is_author(game: Game, player: int, text: Text) -> None:
    if text.by not in game.selves(player):
        name = game.name_of(text.by)
        raise NotAllowed(_("Only {player}, who wrote those words, can change them.", player=name))


class CorrectNote(KeepsUndo):
    """Rewrite one's note or kept post, or with no text remove it. The caller finds it."""

    needs_seat = False
    makes_present = False
    after_the_end = True

    was: Noted
    session: Count
    text: str

    def apply(self, step: Step) -> None:
        was = self.was
        check_is_author(step.game, step.by, was.note)
        written = (Narration if was.post else Line).maybe(self.text, step.by)
        if written and (ban := find(step.game.bans, step.by)) and ban.until > step.now:
            raise NotAllowed(
                _(
                    "You were removed from this game, so you cannot rewrite a note for now. "
                    "To remove it, send the form empty."
                )
            )
        note = Narration(text=written.text if written else "", by=step.by)
        if result := find(step.game.results, was.result):
            notes, earlier = list(result.notes), result.earlier_notes
            if was.note in notes:
                notes.remove(was.note)
            else:
                earlier = max(earlier - 1, 0)
            step.save(_with_notes(result, notes + [note] * bool(written), earlier))
        if scene := find(step.game.scenes, was.scene):
            step.save(scene.but(opening=note if written else None))
        # A note outlasts the undoing of its session's start, so it can be one session ahead.
        step.about_session = min(self.session, step.game.session + 1)
        post = was.post and was.post.but(persona=written and was.post.persona)
        step.emit(was.but(note=note, post=post))


class AddPost(KeepsUndo):
    """Add an ordinary post to the chronicle. Adding it under the same key again replaces it."""

    after_the_end = True

    key: Key
    text: str
    posted_at: datetime
    age: Count = 0
    persona: str = ""
    session: Count | None = None

    def apply(self, step: Step) -> None:
        persona = Name.maybe(self.persona, step.by)
        post = Post(posted_at=self.posted_at, age=self.age, persona=persona)
        step.about_session = min(self.session or 0, step.game.session)
        step.emit(Noted(key=self.key, note=Narration.write(self.text, step.by), post=post))


class TieOff(KeepsUndo):
    """Close a loose end. They are kept in the journal alone, so the caller finds it."""

    key: Key
    text: Narration

    def apply(self, step: Step) -> None:
        step.emit(TiedOff(key=self.key, text=self.text))
