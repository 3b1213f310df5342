"""What every rule is written with: an action, and the step that it is building."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar, Literal, TypeVar

from pydantic import ConfigDict

from rules.model import limits
from rules.model.base import Frozen, find, put
from rules.model.dice import Dice
from rules.model.events import Event, PoolChanged, SeatChange, SeatChanged, Why
from rules.model.memory import counting_untold, remembering
from rules.model.phrases import N_, _, ngettext
from rules.model.refusals import (
    AtDeathsDoor,
    NoCharacter,
    NotAllowed,
    NotSeated,
    OutOfRange,
    check_limit,
)
from rules.model.state import (
    Character,
    Conflict,
    Door,
    Game,
    Moment,
    Nemesis,
    Player,
    PoolMove,
    Result,
    Scene,
    Thread,
    Who,
)
from rules.model.text import Narration, Text

SomeText = TypeVar("SomeText", bound=Text)


def check_seated(game: Game, player: int | None) -> Player:
    if seated := game.seated(player):
        return seated
    if game.is_organiser(player):
        raise NotSeated(_("You host this game without a seat. Join it to play."))
    raise NotSeated(_("You are watching this game. Join it to take part."))


def check_seated_or_host(game: Game, player: int) -> Player:
    return find(game.players_and_host, player) or check_seated(game, player)


def _among(players: tuple[Player, ...], player: int) -> Player:
    if (found := find(players, player)) is None:
        raise NotAllowed(_("That person has no seat in this game."))
    return found


@dataclass
class Step:
    """A step under way. A refusal throws it away, so a rule may check and change in any order."""

    game: Game
    by: int
    now: datetime
    dice: Dice
    thread: Thread | None = None
    about_session: int = 0
    """An earlier session that this step belongs to."""
    events: list[Event] = field(default_factory=list)
    _causes: dict[int, Event] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._before = self.game

    def change(self, **changes: object) -> None:
        self.game = self.game.but(**changes)

    def emit(self, event: Event) -> Event:
        self.events.append(event)
        return event

    def events_with_causes(self) -> tuple[Event, ...]:
        events = list(self.events)
        for index, cause in self._causes.items():
            events[index] = events[index].but(cause=events.index(cause))
        return tuple(events)

    def end_undo(self) -> None:
        self.change(undoable=())

    def new_id(self) -> int:
        self.change(last_id=self.game.last_id + 1)
        return self.game.last_id

    def save(self, item: Player | Conflict | Door | Result | Moment | Nemesis | Scene) -> None:
        """Put a new or changed item in its place in the game."""
        game = self.game
        match item:
            case Player() if find(game.departed, item.id):
                self.change(departed=put(game.departed, item))
            case Player() if find(game.unclaimed, item.id):
                self.change(unclaimed=put(game.unclaimed, item))
            case Player():
                self.change(players=put(game.players, item))
            case Conflict():
                self.change(conflicts=put(game.conflicts, item))
            case Door():
                self.change(doors=put(game.doors, item))
            case Result():
                self.game = counting_untold(remembering(game, item), item)
            case Moment():
                self.game = remembering(game, item)
            case Scene():
                self.change(scenes=put(game.scenes, item))
            case Nemesis():
                self.change(nemeses=put(game.nemeses, item))

    @property
    def me(self) -> Player:
        return check_seated(self.game, self.by)

    @property
    def character(self) -> Character:
        self.check_may_play()
        if (character := self.me.character) is None:
            raise NoCharacter(_("You need a character for that. Create one, or pick a ready-made."))
        return character

    def check_may_play(self) -> None:
        if self.by == self.game.gm:
            raise NotAllowed(_("The GM holds no character. Hand the game over first to play one."))
        if brought := self.game.brought_by(self.by):
            raise NotAllowed(
                _(
                    "{name} waits for the host’s approval. To take another character instead, "
                    "press Decline on that card.",
                    name=brought.character.name,
                )
            )

    def character_clear_of_door(self) -> Character:
        if self.game.door_of(self.by):
            raise AtDeathsDoor(
                _(
                    "{name} is at death’s door. Make the final roll or accept death first.",
                    name=self.character.name,
                )
            )
        return self.character

    def player(self, player: int) -> Player:
        return _among(self.game.everyone, player)

    def seated(self, player: int) -> Player:
        return _among(self.game.players, player)

    def sheet(self, player: int) -> Character:
        if (character := self.player(player).character) is None:
            raise NotAllowed(_("{player} has no character.", player=self.game.name_of(player)))
        return character

    def who(self, player: int) -> Who:
        character = self.sheet(player)
        return Who(player=player, character=character.id, name=character.name)

    def save_character(self, player: int, character: Character | None) -> None:
        self.save(self.player(player).but(character=character))
        if character and not find(self._before.characters, character.id):
            self.change_nemeses(
                lambda nemesis: (
                    nemesis.but(holders=(*nemesis.holders, character.id))
                    if nemesis.is_party and character.id not in nemesis.holders
                    else nemesis
                )
            )

    def change_nemeses(self, changed: Callable[[Nemesis], Nemesis]) -> None:
        """Apply a change to every Nemesis: the living, the fallen and the shelved."""
        for listing in ("nemeses", "fallen", "shelved"):
            self.change(**{listing: tuple(map(changed, getattr(self.game, listing)))})

    def rewritten(self, kind: type[SomeText], typed: str, was: SomeText | None) -> SomeText | None:
        """A text after an edit. A blank removes the actor's own, and leaves another's as it is."""
        written = kind.maybe(typed, self.by, was)
        is_anothers = was and was.by not in self.game.selves(self.by)
        return was if written is None and is_anothers else written

    def marked(self, narration: Narration) -> Narration:
        """The narration, marked as a stock line if the actor is a companion."""
        return narration.but(is_stock=self.game.is_companion(self.by))

    def person(self, player: int) -> Player:
        if (seated := self.seated(player)).is_companion:
            raise NotAllowed(_("That is for a person to do, not a companion."))
        return seated

    def seat_changed(self, player: Player, change: SeatChange) -> None:
        self.emit(SeatChanged(change=change, player=player.id, name=player.name))

    def move_dice(self, player: int, dice: int, why: Why, cause: Event) -> PoolMove:
        """The only way in which a Pool changes, so that an event explains every die.

        The step must emit `cause` too, before or after.
        """
        character = self.sheet(player)
        pool = min(character.pool + dice, limits.POOL)
        move = PoolMove(who=self.who(player), before=character.pool, after=pool)
        if pool != character.pool:
            self.save_character(player, character.but(pool=pool))
            self._causes[len(self.events)] = cause
            self.emit(PoolChanged(move=move, why=why))
        return move

    def take_dice(self, dice: int, why: Why, cause: Event) -> PoolMove:
        """A gain that the actor chose, which is refused at the limit instead of cut off."""
        refusal = N_("A Pool holds {limit} dice at most. Spend some first.")
        check_limit(self.character.pool + dice, limits.POOL, refusal)
        return self.move_dice(self.by, dice, why, cause)

    def check_promise(self, dice: int, refusal: str, *, instead_of: int, most: int) -> None:
        """Check that the actor can set dice aside, in place of those they had promised.

        `refusal` is a template, which gives the `{most}` that they could.
        """
        free = self.game.free_dice(self.by) + instead_of
        most = min(free, most)
        if not 0 <= dice <= most:
            span = _(refusal, most=most) if most else _("You can choose only 0.")
            raise OutOfRange(self.dice_in_hand(free), span)

    def dice_in_hand(self, free: int) -> str:
        pool = self.character.pool
        if free == pool:
            return ngettext("You have {count} die.", "You have {count} dice.", pool)
        return ngettext(
            "You have {count} die, with {aside} already gambled, staked or pledged.",
            "You have {count} dice, with {aside} already gambled, staked or pledged.",
            pool,
            aside=pool - free,
        )


class Action(Frozen):
    """Something that a player does. `apply` is its rule."""

    model_config = ConfigDict(defer_build=True)  # Most of the sixty kinds are seldom played.

    needs_seat: ClassVar[bool] = True
    host_needs_seat: ClassVar[bool] = True
    makes_present: ClassVar[bool] = True
    after_the_end: ClassVar[bool] = False
    undo: ClassVar[Literal["ends", "extends", "leaves"]] = "ends"

    def apply(self, step: Step) -> None:
        raise NotImplementedError


class Bookkeeping(Action):
    """An action that `undo` can take back."""

    undo = "extends"


class KeepsUndo(Action):
    """An action after which earlier bookkeeping can still be undone."""

    undo = "leaves"
