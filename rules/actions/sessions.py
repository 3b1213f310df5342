"""A session's two ends: the roll call, and the top-up."""

from rules.actions.characters import words_used
from rules.actions.scenes import Deals, NewScene, close_scenes
from rules.actions.seats import mark_away
from rules.actions.step import Bookkeeping, KeepsUndo, Step
from rules.model.events import RollCalled, SessionEnded
from rules.model.memory import expiring
from rules.model.phrases import _
from rules.model.refusals import NotAllowed, OutOfDate
from rules.model.rulesets import TOP_UP, WORDS_EACH_SESSION, WORDS_SAVED
from rules.model.spotlight import next_in_the_spotlight
from rules.model.state import Character, Game, RollCall, Tally


class CallTheRoll(KeepsUndo):
    """Ask who is here tonight. Any action answers."""

    def apply(self, step: Step) -> None:
        call = step.game.roll_call or RollCall(id=step.new_id())
        step.change(roll_call=call)
        step.emit(RollCalled(change="opened", roll_call=call.id))


class Begin(Deals):
    """Close the roll call, mark away those who did not answer, and open a scene."""

    roll_call: int
    place: int = 0

    def apply(self, step: Step) -> None:
        call = step.game.roll_call
        if call is None or call.id != self.roll_call:
            raise OutOfDate(_("That roll call is over."))
        for player in unanswered(step.game, step.by):
            mark_away(step, step.seated(player))
        step.change(roll_call=None)
        step.emit(RollCalled(change="begun", roll_call=call.id))
        if next_in_the_spotlight(step.game) and not step.game.ruleset.has_gm:
            NewScene(place=self.place, idea=self.idea).apply(step)


def unanswered(game: Game, by: int) -> list[int]:
    """The players whom this player's `Begin` would mark away."""
    answered = game.roll_call.answered if game.roll_call else ()
    return [p.id for p in game.people if not p.away and p.id not in (by, *answered)]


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
        unraised = tuple(step.who(d.player) for d in game.doors if game.pool_of(d.player) < TOP_UP)
        event = step.emit(
            SessionEnded(session=game.session, tally=game.tally, at_the_door=unraised)
        )
        for player in game.everyone:
            if character := player.in_play:
                step.save_character(player.id, _with_longer_story(character))
                if character.pool < TOP_UP and not game.door_of(player.id):
                    step.move_dice(player.id, TOP_UP - character.pool, "top_up", event)
        close_scenes(step, lambda _scene: True)
        step.game = expiring(step.game, lambda _result: True)
        step.change(
            session=game.session + 1,
            tally=Tally(),
            last_tally=game.tally,
            untold=(),
            dealt=(),
            roll_call=None,
            summonses=(),
            fallen=(),
            nemeses=tuple(nemesis.but(encounter=None, calls=0) for nemesis in game.nemeses),
        )


def _with_longer_story(character: Character) -> Character:
    if (allowed := character.story_words) is None:
        return character
    grown = min(allowed + WORDS_EACH_SESSION, words_used(character) + WORDS_SAVED)
    return character.but(story_words=max(allowed, grown))
