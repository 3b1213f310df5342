"""Living Nemeses: listing them, sharing them, and their encounters."""

from pydantic import Field

from rules.actions.step import Bookkeeping, Step
from rules.model import limits
from rules.model.base import without
from rules.model.events import Event, NemesisChange, NemesisChanged
from rules.model.names import IfMissing, check_unique, match
from rules.model.phrases import N_, _, listed
from rules.model.refusals import NotAllowed, OutOfDate, OutOfRange, check_range
from rules.model.state import Game, Nemesis
from rules.model.text import Line, Name

NEMESIS = IfMissing(N_("That Nemesis is no longer there."), N_("No Nemesis is called “{typed}”."))

_NAME_TAKEN = N_("There is already a Nemesis called “{name}”. Choose another name.")


def check_has_nemeses(game: Game) -> None:
    if not game.ruleset.has_nemeses:
        raise NotAllowed(
            _("{rules} has no Nemeses. The GM brings the villains.", rules=game.ruleset.title)
        )


def check_nemesis_bonus(bonus: int) -> None:
    refusal = N_("A Nemesis’s Bonus can be {least} to {most}, not {value}.")
    check_range(bonus, 1, limits.NEMESIS_BONUS, refusal)


def living(game: Game, wanted: int | str) -> Nemesis:
    check_has_nemeses(game)
    return match(game.nemeses, wanted, NEMESIS)


def report(step: Step, nemesis: Nemesis, change: NemesisChange) -> Event:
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
        )
    )


def enlist(step: Step, nemesis: Nemesis, change: NemesisChange) -> None:
    check_has_nemeses(step.game)
    if len(step.game.nemeses) >= limits.NEMESES:
        raise OutOfRange(
            _(
                "A game has {limit} living Nemeses at most. Cross one off first.",
                limit=limits.NEMESES,
            )
        )
    check_unique(nemesis.name, step.game.nemeses, _NAME_TAKEN)
    report(step, nemesis, change)


class AddNemesis(Bookkeeping):
    """List a new Nemesis, held by the actor's character or by the whole party."""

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
        party = [player.character.id for player in step.game.players if player.character]
        nemesis = Nemesis(
            id=step.new_id(),
            name=Name.write(self.name, step.by),
            about=Line.maybe(self.about, step.by),
            bonus=self.bonus,
            holders=tuple(party) if self.party and party else (step.character.id,),
        )
        enlist(step, nemesis, "added")


class AdoptNemesis(Bookkeeping):
    """List a villain from another table. Its texts keep their authors."""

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
        adopted = Nemesis(id=step.new_id(), holders=(step.character.id,), **dict(self))
        enlist(step, adopted, "adopted")


class OnNemesis(Bookkeeping):
    """An action on a living Nemesis, given by name or id."""

    nemesis: int | str

    def named(self, step: Step) -> Nemesis:
        return living(step.game, self.nemesis)


class InEncounter(OnNemesis):
    """A button names the appearance that it was made for: the session, and the call in it."""

    appearance: tuple[int, int] | None = None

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
    name: str
    about: str = ""

    def apply(self, step: Step) -> None:
        was = self.named(step)
        name = Name.write(self.name, step.by, was.name)
        check_unique(name, without(step.game.nemeses, was.id), _NAME_TAKEN)
        about = Line.maybe(self.about, step.by, was.about)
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
    place: int = 0

    def apply(self, step: Step) -> None:
        self._call(step, self.named(step))
        if self.second is not None:
            self._call(step, living(step.game, self.second))

    def _call(self, step: Step, nemesis: Nemesis) -> None:
        game = step.game
        if nemesis.encounter is not None:
            raise NotAllowed(
                _(
                    "{nemesis} is already in an encounter, until defeated or escaped.",
                    nemesis=nemesis.name,
                )
            )
        here = [other.name for other in game.nemeses if other.encounter == self.place]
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
            encounter=self.place, calls=nemesis.calls + 1, last_session=game.session
        )
        event = report(step, called, "called")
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
    """It leaves the encounter, and will come back stronger."""

    def apply(self, step: Step) -> None:
        nemesis = self.in_encounter(step)
        bonus = min(nemesis.bonus + 1, limits.NEMESIS_BONUS)
        report(step, nemesis.but(encounter=None, bonus=bonus), "defeated")


class LetEscape(InEncounter):
    """It leaves the encounter unchanged."""

    def apply(self, step: Step) -> None:
        report(step, self.in_encounter(step).but(encounter=None), "escaped")


def payout(game: Game, nemesis: Nemesis) -> dict[int, int]:
    """The dice that calling it would pay each player now."""
    able = {
        player.id: player.character.id
        for player in game.present
        if player.character and not player.character.draft and not game.door_of(player.id)
    }
    payees = [player for player in able if able[player] in nemesis.holders] or list(able)
    each, left_over = divmod(nemesis.bonus, len(payees) or 1)
    poorest = sorted(payees, key=game.pool_of)[:left_over]
    return {player: dice for player in payees if (dice := each + (player in poorest))}
