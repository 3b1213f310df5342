"""Looking back: each player's write-up of a session, and a character's epilogue."""

from rules.actions.step import KeepsUndo, Step
from rules.actions.story import check_session
from rules.model.base import find
from rules.model.events import Noted, Post, WrittenUp, epilogue_key, write_up_key
from rules.model.phrases import _
from rules.model.refusals import NotAllowed
from rules.model.state import Key, Who
from rules.model.text import Name, Narration


class WriteUp(KeepsUndo):
    """Write, correct or remove what one will remember of a session, and perhaps its title.

    The caller finds `title_was`, and the `key` of a write-up from before an import.
    """

    after_the_end = True

    session: int
    title: str = ""
    summary: str = ""
    title_was: Name | None = None
    key: Key | None = None

    def apply(self, step: Step) -> None:
        check_session(step.game, self.session)
        step.about_session = self.session
        title = step.rewritten(Name, self.title, self.title_was)
        if title != self.title_was:
            step.emit(WrittenUp(title=title, summary=None))
        _write(step, self.key or write_up_key(self.session, step.by), self.summary)


class WriteEpilogue(KeepsUndo):
    """Write, correct or remove how one's character is remembered. The caller finds who that is."""

    after_the_end = True

    who: Who
    text: str = ""

    def apply(self, step: Step) -> None:
        game, who = step.game, self.who
        if who.player not in game.selves(step.by):
            raise NotAllowed(_("Only the player of {name} writes that epilogue.", name=who.name))
        if not game.ended and find(game.characters, who.character):
            raise NotAllowed(
                _("{name} is still in play. An epilogue follows a story’s end.", name=who.name)
            )
        _write(step, epilogue_key(who.character), self.text)


def _write(step: Step, key: str, typed: str) -> None:
    """Store the text as a post, so that its author can correct it at any length."""
    words = Narration.maybe(typed, step.by) or Narration(text="", by=step.by)
    step.emit(Noted(key=key, note=words, post=Post(posted_at=step.now, age=0)))
