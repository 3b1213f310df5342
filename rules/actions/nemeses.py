"""Living Nemeses: listing them, sharing them, and their encounters."""

from pydantic import Field

from rules.actions.narration import Narrate
from rules.actions.step import Bookkeeping, Step
from rules.model import limits
from rules.model.base import find, without
from rules.model.events import Event, NemesisChange, NemesisChanged, moment_in
from rules.model.names import IfMissing, check_unique, match
from rules.model.phrases import N_, _, listed
from rules.model.refusals import NotAllowed, OutOfDate, check_limit, check_range
from rules.model.state import Defeat, Game, Nemesis
from rules.model.text import Line, Name, Narration

NEMESIS = IfMissing(N_("That Nemesis is no longer there."), N_("No Nemesis is called “{typed}”."))

_NAME_TAKEN = N_("There is already a Nemesis called “{name}”. Choose another name.")
_BONUS_RANGE = N_("A Nemesis’s Bonus can be {least} to {most}, not {value}.")


def check_has_nemeses(game: Game) -> None:
    if not game.has_nemeses:
        raise NotAllowed(
            _(
                "{rules} has no Nemeses, unless the GM turns on the nemeses setting.",
                rules=game.ruleset.title,
            )
        )


def check_nemesis_bonus(bonus: int) -> None:
    check_range(bonus, 1, limits.NEMESIS_BONUS, _BONUS_RANGE)


def living(game: Game, wanted: int | str) -> Nemesis:
    check_has_nemeses(game)
    return match(game.nemeses, wanted, NEMESIS)


def report(
    step: Step,
    nemesis: Nemesis,
    change: NemesisChange,
    *,
    moment: int | None = None,
    ally: Name | None = None,
    victor: Name | None = None,
) -> Event:
    """Save a Nemesis, and say what happened to it."""
    step.save(nemesis)
    return step.emit(
        NemesisChanged(
            change=change,
            nemesis=nemesis.id,
            name=nemesis.name,
            bonus=nemesis.bonus,
            about=nemesis.about if change in ("added", "adopted", "edited") else None,
            forebear=nemesis.forebear,
            moment=moment,
            ally=ally,
            victor=victor,
        )
    )


def offer_to_tell(step: Step, text: str = "") -> None:
    """After the events of a moment: anyone may narrate it, and the actor may have done so."""
    if moment := moment_in(step.events, step.game.session, step.thread):
        step.save(moment)
        if Narration.maybe(text, step.by):
            Narrate(result=moment.id, text=text).apply(step)


def newly_held(step: Step, nemesis: Nemesis, *, party: bool) -> Nemesis:
    """A new Nemesis with its holders: the actor's character, or for the party all of them."""
    if party or step.game.acts_for_the_party(step.by):
        everyone = tuple(character.id for character in step.game.characters)
        return nemesis.but(holders=everyone, is_party=True)
    return nemesis.but(holders=(step.character.id,))


def check_may_list(name: Name, others: tuple[Nemesis, ...]) -> None:
    refusal = N_("A game has {limit} living Nemeses at most. Cross one off first.")
    check_limit(len(others) + 1, limits.NEMESES, refusal)
    check_unique(name, others, _NAME_TAKEN)


def enlist(step: Step, nemesis: Nemesis, change: NemesisChange, moment: int | None = None) -> None:
    check_has_nemeses(step.game)
    check_may_list(nemesis.name, step.game.nemeses)
    report(step, nemesis, change, moment=moment)


class AddNemesis(Bookkeeping):
    """List a new Nemesis, held by the actor's character or by the whole party."""

    host_needs_seat = False

    name: str
    bonus: int = 1
    about: str = ""
    party: bool = False

    def apply(self, step: Step) -> None:
        check_has_nemeses(step.game)
        check_nemesis_bonus(self.bonus)
        if self.bonus > 1 and step.by != step.game.host:
            raise NotAllowed(
                _("A new Nemesis starts at +1. Only the host can enter a higher Bonus.")
            )
        nemesis = Nemesis(
            id=step.new_id(),
            name=Name.write(self.name, step.by),
            about=Line.maybe(self.about, step.by),
            bonus=self.bonus,
        )
        enlist(step, newly_held(step, nemesis, party=self.party), "added")


class AdoptNemesis(Bookkeeping):
    """List a villain from another table, for the party. Its texts keep their authors."""

    host_needs_seat = False

    lineage: str = Field(min_length=1)
    name: Name
    about: Line | None
    bonus: int

    def apply(self, step: Step) -> None:
        check_has_nemeses(step.game)
        check_nemesis_bonus(self.bonus)
        for nemesis in step.game.nemeses:
            if nemesis.lineage == self.lineage:
                raise NotAllowed(
                    _(
                        "That villain is already at this table, as “{nemesis}”.",
                        nemesis=nemesis.name,
                    )
                )
        enlist(step, self.adopted(step), "adopted")

    def adopted(self, step: Step) -> Nemesis:
        return newly_held(step, self.as_nemesis(step.new_id()), party=True)

    def as_nemesis(self, number: int) -> Nemesis:
        facts = {name: getattr(self, name) for name in AdoptNemesis.model_fields}
        return Nemesis(id=number, **facts)


class OnNemesis(Bookkeeping):
    """An action on a living Nemesis, given by name or id."""

    nemesis: int | str

    def named(self, step: Step) -> Nemesis:
        return living(step.game, self.nemesis)


class InEncounter(OnNemesis):
    """An action on a Nemesis in an encounter. A button names the session and the call in it."""

    appearance: tuple[int, int] | None = None
    text: str = ""

    def in_encounter(self, step: Step) -> Nemesis:
        nemesis = self.named(step)
        if nemesis.encounter is None:
            raise NotAllowed(
                _("{nemesis} is not in an encounter. Call it in first.", nemesis=nemesis.name)
            )
        if self.appearance not in (None, (step.game.session, nemesis.calls)):
            raise OutOfDate(
                _(
                    "That encounter is over, and {nemesis} has been called again.",
                    nemesis=nemesis.name,
                )
            )
        return nemesis


class EditNemesis(OnNemesis):
    """Rewrite a name or description. Another's text stays theirs unless it is written anew."""

    host_needs_seat = False

    name: str
    about: str = ""

    def apply(self, step: Step) -> None:
        was = self.named(step)
        name = step.rewritten(Name, self.name, was.name) or Name.write(self.name, step.by)
        check_unique(name, without(step.game.nemeses, was.id), _NAME_TAKEN)
        about = step.rewritten(Line, self.about, was.about)
        report(step, was.but(name=name, about=about), "edited")


class ShareNemesis(OnNemesis):
    def apply(self, step: Step) -> None:
        nemesis, character = self.named(step), step.character
        if character.id in nemesis.holders:
            raise NotAllowed(
                _(
                    "{character} already shares {nemesis}.",
                    character=character.name,
                    nemesis=nemesis.name,
                )
            )
        report(step, nemesis.but(holders=(*nemesis.holders, character.id)), "shared")


class DropShare(OnNemesis):
    def apply(self, step: Step) -> None:
        nemesis, character = self.named(step), step.character
        if character.id not in nemesis.holders:
            raise NotAllowed(
                _(
                    "{character} has no share in {nemesis} to drop.",
                    character=character.name,
                    nemesis=nemesis.name,
                )
            )
        holders = tuple(holder for holder in nemesis.holders if holder != character.id)
        report(step, nemesis.but(holders=holders), "dropped")


class CallNemesis(OnNemesis):
    """Narrate one or two Nemeses into the encounter at `place`. Each pays its Bonus in dice."""

    second: int | str | None = None
    bonus: int | None = None
    """The first Nemesis's Bonus, if it has grown at other tables."""
    place: int = 0
    text: str = ""

    def apply(self, step: Step) -> None:
        was, moment = self.named(step), step.new_id()
        if self.bonus is not None and self.bonus != was.bonus:
            most = min(was.bonus + limits.GROWTH, limits.NEMESIS_BONUS)
            check_range(self.bonus, was.bonus, most, _BONUS_RANGE)
            report(step, was.but(bonus=self.bonus), "grown")
        self._call(step, self.named(step), moment)
        if self.second is not None:
            self._call(step, living(step.game, self.second), moment)
        offer_to_tell(step, self.text)

    def _call(self, step: Step, nemesis: Nemesis, moment: int) -> None:
        game = step.game
        if nemesis.encounter is not None:
            raise NotAllowed(
                _(
                    "{nemesis} is already in an encounter, until defeated or escaped.",
                    nemesis=nemesis.name,
                )
            )
        here = [other.name for other in game.encounter_at(self.place)]
        if len(here) >= limits.ENCOUNTER:
            raise NotAllowed(
                _(
                    "An encounter holds {limit} Nemeses at most, and this one has {names}. "
                    "One must be defeated or escape first.",
                    limit=limits.ENCOUNTER,
                    names=listed(here),
                )
            )
        called = nemesis.but(
            encounter=self.place,
            calls=nemesis.calls + 1,
            last_session=game.session,
            last_victor=None,
        )
        event = report(step, called, "called", moment=moment, ally=here[0] if here else None)
        if not (paid := payout(game, nemesis)):
            raise NotAllowed(
                _(
                    "{nemesis} cannot be called, as no character is present and in play to take "
                    "its dice.",
                    nemesis=nemesis.name,
                )
            )
        for player, dice in paid.items():
            step.move_dice(player, dice, "nemesis", event)


class DefeatNemesis(InEncounter):
    """Record a defeat. The Nemesis leaves the encounter, and its Bonus grows by one."""

    result: int | None = None
    """The victory on which it is recorded."""

    def apply(self, step: Step) -> None:
        nemesis = self.in_encounter(step)
        bonus = min(nemesis.bonus + 1, limits.NEMESIS_BONUS)
        defeat = Defeat(
            moment=step.new_id(),
            session=step.game.session,
            victor=self._victor(step, nemesis),
            earlier=nemesis.defeat.oath if nemesis.defeat else None,
        )
        beaten = nemesis.but(encounter=None, bonus=bonus, defeat=defeat, last_victor=None)
        report(step, beaten, "defeated", moment=defeat.moment, victor=defeat.victor)
        offer_to_tell(step, self.text)

    def _victor(self, step: Step, nemesis: Nemesis) -> Name | None:
        """The latest winner against it, or else the actor's character, or else the party."""
        if nemesis.last_victor:
            return nemesis.last_victor
        if (won := find(step.game.results, self.result)) and won.roll.facts.is_win:
            return won.roll.who.name
        return step.me.character.name if step.me.character else None


class LetEscape(InEncounter):
    """Let a Nemesis leave the encounter unchanged."""

    def apply(self, step: Step) -> None:
        moment = step.new_id()
        gone = self.in_encounter(step).but(encounter=None, last_escape=moment, last_victor=None)
        report(step, gone, "escaped", moment=moment)
        offer_to_tell(step, self.text)


def payout(game: Game, nemesis: Nemesis) -> dict[int, int]:
    """The dice that calling it would pay each player now."""
    able = {p.id: p.in_play.id for p in game.present if p.in_play and not game.door_of(p.id)}
    payees = [player for player in able if able[player] in nemesis.holders] or list(able)
    each, left_over = divmod(nemesis.bonus, len(payees) or 1)
    poorest = sorted(payees, key=game.pool_of)[:left_over]
    return {player: dice for player in payees if (dice := each + (player in poorest))}
