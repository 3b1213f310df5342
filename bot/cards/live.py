"""A live card follows the game. Each kind says how its subject is found, drawn and closed."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar, final

from bot.cards import buttons
from bot.locales import in_language_of
from bot.ui.card import Button, Card, Tone, line, rows
from bot.ui.controls import Address, digest, does
from bot.ui.markup import small
from rules.model.events import Entry
from rules.model.phrases import _, joined
from rules.model.state import Game, Idea, Nemesis
from rules.store import Outcome, Table

Subject = TypeVar("Subject")
Terms = Iterable[tuple[object, tuple[str, ...]]]
"""What a player agrees to by using any of a group of verbs. No verb is in two groups."""

_stamp = lru_cache(maxsize=1024)(digest)
_NEVER_STALE = frozenset({"declare", "new_scene", "narrate", "more"})
"""Verbs that do the right thing on a card of any age."""


@dataclass(frozen=True)
class Panel(Address):
    """The address of a private message about a live card of the kind `about`."""

    kind = "my"
    about: str = ""

    def __str__(self) -> str:
        return self.kind + self.about + (f"-{self.number}" if self.number else "")


KINDS: "dict[str, type[LiveCard]]" = {}
"""Every kind of live card, by the name that `custom_id`s and the database give it."""


@dataclass(frozen=True)
class LiveCardOf(Address, ABC, Generic[Subject]):
    cited: tuple[Any, ...] = field(default=(), compare=False)
    """The journal entries or villain news that `cites` asked for, filled in before drawing."""

    label: ClassVar[str]
    is_essential: ClassVar[bool] = False
    """Whether play depends on the card, so that it is reposted if it cannot be edited."""
    follows_conflicts: ClassVar[bool] = False
    """Whether a vote or a gamble can change the card. Those steps redraw no others."""
    is_linked_to: ClassVar[bool] = False
    """Whether the table card may link to this one."""
    keeps_more_open: ClassVar[bool] = False
    """Whether the More panel stays open and is redrawn after each press on it."""
    is_lasting: ClassVar[bool] = False
    """Whether the closed card stays as history, which `closed` draws from the journal."""
    outlasts_the_game: ClassVar[bool] = False
    """Whether the card can stay open after the game has ended."""
    reads_the_gallery: ClassVar[bool] = False
    """Whether the card may quote another table's texts."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    @abstractmethod
    def _find(self, game: Game) -> Subject | None: ...

    @abstractmethod
    def _draw(self, table: Table, subject: Subject) -> Card: ...

    def _terms(self, game: Game, subject: Subject) -> Terms:
        return ()

    def _close(self, table: Table, subject: Subject, after: Game) -> Card:
        head = self._draw(table, subject).head
        return Card(head, foot=small(_("This card is closed.")), tone=Tone.ASH)

    def _more(self, table: Table, subject: Subject, player: int) -> Card | None:
        """This player's private More panel, or None if the card has none."""
        return None

    def _commands(self, game: Game, player: int) -> tuple[Button | None, ...]:
        """Buttons behind More that stand in for commands, which a player may not have."""
        return (buttons.table(),)

    def closed(self, table: Table | None, history: list[Entry]) -> Card:
        """The closed card, for when the step that closed it is no longer at hand."""
        return closed_line(_(self.label))

    def cites(self, game: Game) -> Idea | Nemesis | Sequence[Nemesis] | None:
        """What to look up for `cited`: an idea's sources, or villains' news from other tables."""
        return None

    def shows_change(self, before: Game, after: Game) -> bool:
        """Whether a step that changed nothing but conflicts may have changed this card."""
        return self.follows_conflicts

    def _awaited(self, game: Game, subject: Subject) -> Collection[int] | None:
        """The players whom this card should still ping, or None for any."""
        return None

    def may_wait_until(self, game: Game) -> datetime | None:
        """The time until which an edit may be put off, if it would cost a channel request."""
        return None

    def may_wait_after(self, outcome: Outcome) -> timedelta | None:
        """The same, for a step that another card shows, and that a later edit will take along."""
        return None

    def _is_harmless(self, game: Game, subject: Subject) -> bool:
        """Whether its text stays true once it closes, and an erasure would still reach it."""
        return False

    def moved(self, table: Table, onward: str) -> Card:
        """What an older message of this card becomes. `onward` links to the newer one."""
        return line(small(f"{_(self.label)} · {onward}"))

    def left_behind(self, table: Table, look: Card) -> Card:
        """What a message that shows `look` becomes when its game moves to another channel."""
        return self.forwarded(table)

    @final
    def forwarded(self, table: Table) -> Card:
        return line(
            small(f"{_(self.label)} · " + _("Now in {channel}", channel=f"<#{table.home.channel}>"))
        )

    @final
    def is_open(self, game: Game) -> bool:
        return self.subject_in(game) is not None

    @final
    def still_awaited(self, game: Game, players: Iterable[int]) -> tuple[int, ...]:
        subject = self.subject_in(game)
        awaited = () if subject is None else self._awaited(game, subject)
        return tuple(player for player in players if awaited is None or player in awaited)

    @final
    def draw(self, table: Table) -> Card | None:
        """The card as it should look now, or None if it has closed."""
        if (subject := self.subject_in(table.game)) is None:
            return None
        with in_language_of(table.game):
            card = self._draw(table, subject)
            stamps = self.stamps(table.game, card.verbs)
        return replace(card, terms=stamps, address=self, pager=does("page", self))

    @final
    def more(self, table: Table, player: int, *, with_commands: bool = False) -> Card | None:
        subject = self.subject_in(table.game)
        card = None if subject is None else self._more(table, subject, player)
        if card and with_commands:
            commands = rows(*self._commands(table.game, player))
            card = replace(card, controls=(*card.controls, *commands))
        return card and self.in_private(card, table.game)

    @final
    def in_private(self, card: Card, game: Game) -> Card:
        """Bind a private menu or question to this card, so that its controls carry the terms."""
        if not self.is_open(game):
            return card
        address = Panel(self.number, self.kind)
        return replace(card, terms=self.stamps(game, card.verbs), address=address)

    @final
    def stamps(self, game: Game, verbs: Collection[str]) -> dict[str, str]:
        """The digest of the terms for each of these verbs that has any."""
        stamps: dict[str, str] = {}
        for shown, group in self.terms(game):
            if wanted := [verb for verb in group if verb in verbs]:
                stamps |= dict.fromkeys(wanted, _stamp(shown))
            if len(stamps) == len(verbs):  # Later groups need not be worked out.
                break
        return stamps

    @final
    def terms(self, game: Game) -> Terms:
        subject = self.subject_in(game)
        return () if subject is None else self._terms(game, subject)

    @final
    def last_look(self, before: Table, after: Game) -> Card | None:
        """The closed card, if it is open in `before` and closed in `after`."""
        subject = self.subject_in(before.game)
        if subject is None or self.is_open(after):
            return None
        return self._close(before, subject, after)

    @final
    def may_stay_as_it_is(self, before: Table, after: Game) -> bool:
        """Whether it closes between these two moments, and would mislead nobody if left alone."""
        subject = self.subject_in(before.game)
        if subject is None or self.is_open(after) or after.ended:
            return False
        is_harmless = self._is_harmless(before.game, subject)
        return is_harmless and _NEVER_STALE.issuperset(self._draw(before, subject).verbs)

    @final
    def subject_in(self, game: Game) -> Subject | None:
        return None if game.ended and not self.outlasts_the_game else self._find(game)


LiveCard = LiveCardOf[Any]


class PrivateCardOf(LiveCardOf[Subject]):
    """A live card that is never posted. `more` shows it in private to whoever asks."""

    def _more(self, table: Table, subject: Subject, player: int) -> Card:
        return replace(self._draw(table, subject), pager=does("page", self))

    def _commands(self, game: Game, player: int) -> tuple[Button | None, ...]:
        return ()


def closed_line(name: str) -> Card:
    return line(small(joined([name, _("This card is closed.")], " · ")))


def agreeing_to(shown: object, *verbs: str) -> tuple[object, tuple[str, ...]]:
    return shown, verbs
