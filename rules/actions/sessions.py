"""Between sessions: the top-up, and what ends with the evening."""

from rules.actions.characters import words_used
from rules.actions.step import Bookkeeping, Step
from rules.model.events import SessionEnded
from rules.model.memory import expiring
from rules.model.phrases import _
from rules.model.refusals import NotAllowed, OutOfDate
from rules.model.rulesets import TOP_UP, WORDS_EACH_SESSION, WORDS_SAVED
from rules.model.state import Character, Tally


class EndSession(Bookkeeping):
    """End the session and begin the next. A button names the session that it would end."""

    session: int | None = None

    def apply(self, step: Step) -> None:
        game = step.game
        if self.session not in (None, game.session):
            raise OutOfDate(
                _("Session {session} is not the one being played.", session=self.session)
            )
        if not game.tally.rolls:
            raise NotAllowed(
                _(
                    "No roll has been cast in session {session}, so it cannot end yet.",
                    session=game.session,
                )
            )
        event = step.emit(SessionEnded(session=game.session, tally=game.tally))
        for player in game.everyone:
            if (character := player.character) and not character.draft:
                step.save_character(player.id, _with_longer_story(character))
                if character.pool < TOP_UP and not game.door_of(player.id):
                    step.move_dice(player.id, TOP_UP - character.pool, "top_up", event)
        step.game = expiring(step.game, lambda _result: True)
        step.change(
            session=game.session + 1,
            tally=Tally(),
            last_tally=game.tally,
            scene=None,
            fallen=(),
            nemeses=tuple(nemesis.but(encounter=None, calls=0) for nemesis in game.nemeses),
        )


def _with_longer_story(character: Character) -> Character:
    if (allowed := character.story_words) is None:
        return character
    grown = min(allowed + WORDS_EACH_SESSION, words_used(character) + WORDS_SAVED)
    return character.but(story_words=max(allowed, grown))
