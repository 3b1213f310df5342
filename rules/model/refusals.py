"""Why an action may be refused. A refusal changes nothing, and its text is for the player."""

from typing import TypeVar

from rules.model.phrases import ENGLISH, _, joined, said_again, speaking

Found = TypeVar("Found")


class Refusal(Exception):
    """The rules do not allow this. `str()` gives the cause and the way out, in plain English."""

    @property
    def sentence(self) -> str:
        """Its arguments side by side, in the language that is being spoken."""
        return joined(map(said_again, self.args))

    def __str__(self) -> str:
        with speaking(ENGLISH):
            return str(self.sentence)


class NoGame(Refusal):
    """There is no such game, or it has ended."""


class NotSeated(Refusal):
    """The actor is an onlooker."""


class NoCharacter(Refusal):
    """The actor has no character."""


class NotAllowed(Refusal):
    """This player may not do this, or not now."""


class AtDeathsDoor(NotAllowed):
    """The character must settle death's door first."""


class ConflictOpen(NotAllowed):
    """The character's open intention must be cast or withdrawn first."""


class StillWaiting(NotAllowed):
    """Others have yet to answer, and the wait is not over."""


class OutOfDate(Refusal):
    """What the action names has since been revised, settled or removed."""


class AlreadyDone(Refusal):
    """An action with the same key has been played."""


class NotFound(Refusal):
    """A name matches nothing, or more than one thing."""


class OutOfRange(Refusal):
    """A number is too small or too large, or a list is full."""


class BadText(Refusal):
    """A text is empty, too long, or a name that is taken."""


def still_there(found: Found | None, refusal: str) -> Found:
    """Return what a search found, or refuse as out of date if it found nothing."""
    if found is None:
        raise OutOfDate(_(refusal))
    return found


def check_range(value: int, least: int, most: int, refusal: str, **values: object) -> None:
    """Refuse a value out of range. The template may name all three numbers and `values`."""
    if not least <= value <= most:
        raise OutOfRange(_(refusal, value=value, least=least, most=most, **values))


def check_limit(count: int, limit: int, refusal: str, **values: object) -> None:
    """Refuse a count over a limit. The template may name the `{limit}` and `values`."""
    if count > limit:
        raise OutOfRange(_(refusal, limit=limit, **values))


def already_done() -> AlreadyDone:
    return AlreadyDone(_("That has already been done."))


def no_such_game() -> NoGame:
    return NoGame(_("That game no longer exists."))
