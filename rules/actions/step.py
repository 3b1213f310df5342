"""What every rule is written with: an action, and the step that it is building."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar, Literal

from pydantic import ConfigDict

from rules.model import limits
from rules.model.base import Frozen, find, put
from rules.model.dice import Dice
from rules.model.events import Event, PoolChanged, SeatChange, SeatChanged, Why
from rules.model.refusals import AtDeathsDoor, NoCharacter, NotAllowed, NotSeated, OutOfRange
from rules.model.state import (
    Character,
    Conflict,
    Door,
    Game,
    Nemesis,
    Player,
    PoolMove,
    Result,
    Who,
)
from rules.model.words import n_dice


def check_seated(game: Game, player: int | None) -> Player:
    if (seated := game.seated(player)) is None:
        raise NotSeated("You are watching this game. Join it to take part.")
    return seated


@dataclass
class Step:
    """A step under way. A refusal throws it away, so a rule may check and change in any order."""

    game: Game
    by: int
    now: datetime
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def change(self, **changes: object) -> None:
        self.game = self.game.but(**changes)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def new_id(self) -> int:
        self.change(last_id=self.game.last_id + 1)
        return self.game.last_id

    def save(self, item: Player | Conflict | Door | Result | Nemesis) -> None:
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
                self.change(results=put(game.results, item)[-limits.RESULTS :])
            case Nemesis():
                self.change(nemeses=put(game.nemeses, item))

    @property
    def me(self) -> Player:
        return check_seated(self.game, self.by)

    @property
    def character(self) -> Character:
        self.check_not_gm()
        if (character := self.me.character) is None:
            raise NoCharacter("You need a character for that. Create one, or pick a ready-made.")
        return character

    def check_not_gm(self) -> None:
        if self.by == self.game.gm:
            raise NotAllowed("The GM holds no character. Hand the game over first to play one.")

    def character_clear_of_door(self, to_do: str) -> Character:
        if self.game.door_of(self.by):
            raise AtDeathsDoor(
                f"{self.character.name} is at death’s door and cannot {to_do}. "
                "Make the final roll or accept death first."
            )
        return self.character

    def player(self, player: int) -> Player:
        if (kept := find(self.game.everyone, player)) is None:
            raise NotAllowed("That person has no seat in this game.")
        return kept

    def sheet(self, player: int) -> Character:
        if (character := self.player(player).character) is None:
            raise NotAllowed(f"{self.game.name_of(player)} has no character.")
        return character

    def who(self, player: int) -> Who:
        character = self.sheet(player)
        return Who(player=player, character=character.id, name=character.name)

    def save_character(self, player: int, character: Character | None) -> None:
        self.save(self.player(player).but(character=character))

    def seat_changed(self, player: Player, change: SeatChange) -> None:
        self.emit(SeatChanged(change=change, player=player.id, name=player.name))

    def move_dice(self, player: int, dice: int, why: Why) -> PoolMove:
        """The only way in which a Pool changes, so that an event explains every die."""
        character = self.sheet(player)
        pool = min(character.pool + dice, limits.POOL)
        move = PoolMove(who=self.who(player), before=character.pool, after=pool)
        if pool != character.pool:
            self.save_character(player, character.but(pool=pool))
            self.emit(PoolChanged(move=move, why=why))
        return move

    def take_dice(self, dice: int, why: Why) -> PoolMove:
        """A gain that the actor chose, which is refused at the limit instead of cut off."""
        if self.character.pool + dice > limits.POOL:
            raise OutOfRange(f"A Pool holds {limits.POOL} dice at most. Spend some first.")
        return self.move_dice(self.by, dice, why)

    def check_promise(self, verb: str, dice: int, *, instead_of: int, most: int) -> None:
        """Check that the actor can set dice aside, in place of those they had promised."""
        free = self.game.free_dice(self.by) + instead_of
        if not 0 <= dice <= min(free, most):
            span = f"0 to {min(free, most)}" if free else "only 0"
            raise OutOfRange(f"{self.dice_in_hand(free)}, so you can {verb} {span}.")

    def dice_in_hand(self, free: int) -> str:
        pool = self.character.pool
        aside = f", with {pool - free} set aside on the table" if free < pool else ""
        return f"You have {n_dice(pool)}{aside}"


class Action(Frozen):
    """Something that a player does. `apply` is its rule."""

    model_config = ConfigDict(defer_build=True)  # Most of the sixty kinds are seldom played.

    needs_seat: ClassVar[bool] = True
    makes_present: ClassVar[bool] = True
    after_the_end: ClassVar[bool] = False
    undo: ClassVar[Literal["ends", "extends", "leaves"]] = "ends"

    def apply(self, step: Step) -> None:
        raise NotImplementedError


class Bookkeeping(Action):
    """An action that `undo` can take back."""

    undo = "extends"
