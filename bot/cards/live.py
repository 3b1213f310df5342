"""A live card follows the game. Each kind says how its subject is found, drawn and closed."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

from bot.ui.card import Card, Tone
from bot.ui.controls import Address, does
from bot.ui.markup import small
from rules.model.phrases import _
from rules.model.state import Game
from rules.store import Outcome, Table

Subject = TypeVar("Subject")


class LiveCardOf(Address, ABC, Generic[Subject]):
    is_essential: ClassVar[bool] = False
    """Whether play depends on it, so that it is posted again if it cannot be edited."""
    follows_conflicts: ClassVar[bool] = False
    """Whether a vote or a gamble can change it. Most steps are those, and draw no other card."""
    is_followed: ClassVar[bool] = True

    @abstractmethod
    def _find(self, game: Game) -> Subject | None: ...

    @abstractmethod
    def _draw(self, table: Table, subject: Subject) -> Card: ...

    def _close(self, outcome: Outcome, subject: Subject) -> Card | None:
        return closed(self._draw(outcome.before, subject).head)

    def is_open(self, game: Game) -> bool:
        return self._subject(game) is not None

    def draw(self, table: Table) -> Card | None:
        """The card as it should look now, or None if it has closed."""
        if (subject := self._subject(table.game)) is None:
            return None
        return replace(self._draw(table, subject), address=self, pager=does("page", self))

    def last_look(self, outcome: Outcome) -> Card | None:
        """How the card is left, if this is the step that closes it."""
        subject = self._subject(outcome.before.game)
        if subject is None or self.is_open(outcome.game):
            return None
        return self._close(outcome, subject)

    def _subject(self, game: Game) -> Subject | None:
        return None if game.ended else self._find(game)


LiveCard = LiveCardOf[Any]


def closed(head: str) -> Card:
    return Card(head=head, foot=small(_("This card is closed.")), tone=Tone.ASH)
