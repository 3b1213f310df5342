"""Telling a result: who may, and passing it on. It never expires."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.actions.casting import tells_own_defeat, time_to_remind
from rules.actions.step import KeepsUndo, Step
from rules.model import limits
from rules.model.base import find
from rules.model.events import Narrated, ResultChanged
from rules.model.phrases import N_, _
from rules.model.quorum import judges
from rules.model.refusals import NotAllowed, NotFound, OutOfDate, still_there
from rules.model.state import Game, Key, Moment, Nemesis, Oath, Result
from rules.model.text import Name, Narration

Telling = TypeVar("Telling", bound=Result | Moment)

_GONE = N_("That is no longer part of this game: it was undone, or a backup restored.")


def is_own_defeat(game: Game, result: Result) -> bool:
    return result.narrator == result.roller and tells_own_defeat(game, result.roll)


def why_not_narrate(game: Game, result: Result | Moment, player: int) -> str | None:
    me = game.selves(player)
    named = next((p for p in game.players if result.narrator in game.selves(p.id)), None)
    name = named.name if named else _("a former player")
    if isinstance(result, Moment) and result.is_undone and not result.narration:
        return _("That step was undone.")
    if result.narration and result.narration.is_stock:
        return None
    if result.narration and result.narration.text:
        return (
            None if result.narration.by in me else _("{name} has already narrated this.", name=name)
        )
    if isinstance(result, Moment) or named is None or named.id == player:
        return None
    if result.roll.is_monologue(result.turn) or is_own_defeat(game, result):
        return _("This Monologue belongs to {name}, who can pass it on.", name=name)
    if result.roller in me:
        refusal = _("Another player narrates this one: {name} was named.", name=name)
        return refusal if judges(game, result) else None
    if game.ruleset.has_gm and player != game.gm:
        return _("{name} narrates this one.", name=name)
    return None


def tellable_by(game: Game, player: int, results: Sequence[Telling]) -> list[Telling]:
    """The results that this player may tell or correct, the latest first."""
    if not results:
        raise NotFound(_("There is no result to narrate yet. Cast a conflict first."))
    allowed = [r for r in reversed(results) if not why_not_narrate(game, r, player)]
    if not allowed:
        raise NotAllowed(why_not_narrate(game, results[-1], player))
    return allowed


def plainly_meant(
    game: Game, player: int, tellable: Sequence[Telling], is_here: Callable[[Telling], bool]
) -> Telling | None:
    """The result that a narration with no address can only be for, if there is such a one."""
    untold = [result for result in tellable if result.narration is None and is_here(result)]
    if untold and len(tellable) == 1:
        return untold[0]
    latest = game.session if game.tally.rolls else game.session - 1
    waiting = [
        result
        for result in untold
        if isinstance(result, Result)
        and result.is_untold
        and result.narrator in game.selves(player)
        and (result.session >= latest or find(game.results, result.id))
    ]
    return waiting[0] if len(waiting) == 1 else None


def known_result(game: Game, result: int) -> Result:
    return still_there(find(game.results, result), _GONE)


def result_to_narrate(game: Game, player: int, named: int | None) -> Result | Moment:
    """The result named, or else the latest that awaits this player, or that they may tell."""
    if named is not None:
        result = still_there(game.tellable(named), _GONE)
        if reason := why_not_narrate(game, result, player):
            raise NotAllowed(reason)
        return result
    allowed = tellable_by(game, player, game.results)
    own = [result for result in allowed if result.narrator == player]
    if own and own[0].narration is None:
        return own[0]
    if allowed[0].narration and any(result.narration is None for result in own):
        raise NotFound(
            _("That could rewrite your last narration, or tell an earlier roll. Name the result.")
        )
    return allowed[0]


class Narrate(KeepsUndo):
    """Tell how a result came about, or rewrite one's telling."""

    after_the_end = True

    text: str
    result: int | None = None

    def apply(self, step: Step) -> None:
        result = result_to_narrate(step.game, step.by, self.result)
        narration = step.marked(Narration.write(self.text, step.by))
        _tell(step, result, Narrated(result=result.id, narration=narration, persona=result.persona))


class UsePost(Narrate):
    """Make one's ordinary post the telling. A `persona` is the name that it was posted under."""

    persona: str = ""
    key: Key | None = None

    def apply(self, step: Step) -> None:
        result = result_to_narrate(step.game, step.by, self.result)
        narration, persona = Narration.write(self.text, step.by), Name.maybe(self.persona, step.by)
        told = Narrated(result=result.id, narration=narration, persona=persona, from_post=True)
        _tell(step, result, told.but(key=self.key))


class RemoveTelling(KeepsUndo):
    after_the_end = True

    result: int

    def apply(self, step: Step) -> None:
        result = result_to_narrate(step.game, step.by, self.result)
        if result.narration is None:
            raise OutOfDate(_("That result has no narration to remove."))
        _tell(step, result, Narrated(result=result.id, narration=None))


def _tell(step: Step, result: Result | Moment, told: Narrated) -> None:
    if isinstance(result, Result) and result.is_withheld and told.narration == result.narration:
        raise NotAllowed(_("This Monologue was cut short, so it needs rewriting."))
    is_a_correction = result.narration and not result.narration.is_stock
    is_late = result.is_told_late if is_a_correction else _has_play_moved_on(step.game, result)
    told = told.but(is_told_late=is_late and told.narration is not None)
    facts = ("narration", "persona", "from_post", "is_told_late")
    result = result.but(**{name: getattr(told, name) for name in facts}, narrator=step.by)
    step.about_session = result.session
    if isinstance(result, Result):
        step.save(result.but(is_withheld=False, remind_at=None))
        step.emit(told)
        return
    step.save(result)
    step.emit(told.but(of_nemesis=True))
    step.change_nemeses(lambda nemesis: remembering_words(nemesis, result))


def _has_play_moved_on(game: Game, told: Result | Moment) -> bool:
    if isinstance(told, Moment):
        return told.session != game.session
    here = [r.id for r in game.results if r.place == told.place and not r.has_expired]
    return here[-1:] != [told.id]


def remembering_words(nemesis: Nemesis, moment: Moment) -> Nemesis:
    """The Nemesis with its oaths as this moment's telling now has them."""
    defeat = nemesis.defeat
    is_a_defeat = moment.change == "defeated" and not moment.is_undone
    if not (defeat and is_a_defeat and find(moment.foes, nemesis.id)):
        return nemesis
    words = moment.narration and ending_of(moment.narration)
    if moment.id == defeat.moment:
        defeat = defeat.but(last_words=words)
    elif (defeat.earlier.moment if defeat.earlier else 0) <= moment.id < defeat.moment:
        if words:
            defeat = defeat.but(earlier=Oath(moment=moment.id, words=words))
        elif defeat.earlier and defeat.earlier.moment == moment.id:
            defeat = defeat.but(earlier=None)
    return nemesis.but(defeat=defeat)


def ending_of(narration: Narration) -> Narration:
    """A narration's last 300 characters or so. A spoiler that the cut splits is reopened."""
    text = narration.text
    if len(text) <= limits.LINE:
        return narration
    cut = max(text.find(" ", -limits.LINE) + 1, len(text) - limits.LINE)
    return narration.but(text="…" + "||" * (text[:cut].count("||") % 2) + text[cut:])


class PassOn(KeepsUndo):
    """Give a telling that is one's own to another player."""

    result: int
    to: int

    def apply(self, step: Step) -> None:
        result, heir = known_result(step.game, self.result), step.seated(self.to)
        if not result.is_untold:
            raise OutOfDate(_("That result has been told."))
        if result.narrator not in step.game.selves(step.by):
            raise NotAllowed(
                _("Only {player} can pass this one on.", player=step.game.name_of(result.narrator))
            )
        if heir.id == step.by:
            raise NotAllowed(_("It is yours already."))
        if result.has_expired:
            result = result.but(passed_in=step.game.session)
        step.save(result.but(narrator=heir.id, remind_at=time_to_remind(step)))
        step.about_session = result.session
        step.emit(
            ResultChanged(change="passed", result=result.id, who=result.roll.who, narrator=heir.id)
        )
