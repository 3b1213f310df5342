"""The companions' next move, as a pure function of the game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.companions import lines
from bot.locales import in_language_of
from bot.lore.knights import free_knights, knight_behind
from rules.actions.casting import Cast
from rules.actions.characters import CreateCharacter, Ready
from rules.actions.deaths_door import FinalRoll, Stake
from rules.actions.intentions import Declare, Withdraw
from rules.actions.narration import Narrate
from rules.actions.nemeses import AddNemesis, CallNemesis, DefeatNemesis, LetEscape
from rules.actions.scenes import SetScene
from rules.actions.step import Action
from rules.actions.votes import MakeOffer, TakeOffer, Vote
from rules.model import limits
from rules.model.quorum import awaited, is_vetoed
from rules.model.refusals import Refusal
from rules.model.spotlight import lead_of
from rules.model.state import Character, Conflict, Door, Game, Player, Scene, Thread
from rules.play import play

_FIRST_NEMESIS, _NEXT_NEMESIS = 3, 6
"""The scene of a session that a Nemesis enters, and how many scenes later one comes again."""
_MOST_GAMBLED = 3
_STAKE_FOR_A_FRIEND = 2
_RESUMED_AFTER = timedelta(seconds=5)
_AFTER_EVERY_WAIT = datetime(9000, 1, 1, tzinfo=UTC)


class Move(NamedTuple):
    companion: int
    action: Action
    place: int = 0
    """The channel for the move's messages. 0 is where the person whom it answers acted."""
    thread: Thread | None = None


def next_move(game: Game, dead: Sequence[Character] = ()) -> Move | None:
    """The first move that the rules accept, so that a refusal can never repeat.

    `dead` are characters whose names a new knight should not take.
    """
    if game.ended or not game.companions or all(person.away for person in game.people):
        return None
    with in_language_of(game):
        for move in _moves(game, dead):
            with suppress(Refusal):
                play(game, move.action, by=move.companion, now=_AFTER_EVERY_WAIT, dice=_ones)
                return move
    return None


def resume_at(game: Game) -> datetime | None:
    """When the clock is to play a move that is still owed, as after a restart in mid-turn."""
    if next_move(game) is None:
        return None
    latest = max((each.at for each in game.activity), default=datetime.fromtimestamp(0, UTC))
    return latest + _RESUMED_AFTER


def _ones(count: int) -> list[int]:
    return [1] * count


def _moves(game: Game, dead: Sequence[Character]) -> Iterator[Move]:
    for result in game.results:
        if game.is_companion(result.narrator) and result.is_untold:
            telling = Narrate(result=result.id, text=lines.telling(game, result))
            yield Move(result.narrator, telling, result.place, result.thread)
    for me in game.companions:
        yield from (Move(me.id, action) for action in _take_a_knight(game, me, dead))
        for conflict in game.conflicts:
            act = _roll if conflict.player == me.id else _answer
            for action in act(game, me, conflict):
                yield Move(me.id, action, conflict.place, conflict.thread)
        for door in game.doors:
            for action in _face_the_door(game, me, door):
                yield Move(me.id, action, door.place, door.thread)
    for scene in (each for each in game.scenes if not each.is_under_way):
        if (lead := lead_of(game, scene)) and (setter := game.seated(scene.setter)):
            me = lead if lead.is_companion else setter
            for action in _open(game, me, scene, lead) if me.is_companion else ():
                yield Move(me.id, action, scene.place, scene.thread)


def _take_a_knight(game: Game, me: Player, dead: Sequence[Character]) -> Iterator[Action]:
    """Take a ready-made knight, once a person has one in play."""
    if me.character and me.character.draft:
        yield Ready()
    elif me.character is None and any(person.in_play for person in game.people):
        free = free_knights(game, dead) or free_knights(game)
        for knight in [lines.in_turn(game, free, me.id)] if free else ():
            yield CreateCharacter(name=knight.name, story=knight.story, traits=knight.traits)


def _answer(game: Game, me: Player, conflict: Conflict) -> Iterator[Action]:
    if me.id not in awaited(game, conflict):
        return
    has_offered = any(offer.terms.by == me.id for offer in conflict.offers)
    is_the_doubter = game.companions[conflict.id % len(game.companions)] == me
    if is_the_doubter and not has_offered and _is_time_to_bargain(game, conflict):
        due, terms = lines.bargain(game)
        yield MakeOffer(conflict=conflict.id, terms=terms, due=due)
    is_strict = game.companions[1:] and not game.has_newcomers
    is_unmoved = is_the_doubter and is_strict and conflict.trait is None
    yield Vote(conflict=conflict.id, choice="accept" if has_offered or is_unmoved else "lend")


def _is_time_to_bargain(game: Game, conflict: Conflict) -> bool:
    """Whether to make an offer: from a newcomer's second roll, and later every third."""
    roller = game.seated(conflict.player)
    if roller is None or roller.is_companion or conflict.revision:
        return False
    if roller.lessons_left:
        return roller.lessons_left < limits.LESSONS or bool(roller.last_scene)
    return roller.rolls % 3 == 0


def _roll(game: Game, me: Player, conflict: Conflict) -> Iterator[Action]:
    scene = game.scene_in(conflict.thread.key if conflict.thread else None)
    if conflict.offers:
        yield TakeOffer(offer=conflict.offers[0].id)
    if is_vetoed(game, conflict) or (scene and scene.id > conflict.id):
        yield Withdraw()
    elif _has_its_answers(game, conflict, [ballot.player for ballot in conflict.ballots]):
        yield Cast()


def _face_the_door(game: Game, me: Player, door: Door) -> Iterator[Action]:
    stakers, is_mine = [stake.player for stake in door.stakes], door.player == me.id
    if me.in_play and me.id not in stakers:
        most = limits.GAMBLE if is_mine else _STAKE_FOR_A_FRIEND
        yield Stake(door=door.id, dice=min(game.free_dice(me.id), most))
    elif is_mine and _has_its_answers(game, door, stakers):
        yield FinalRoll(door=door.id)


def _has_its_answers(game: Game, subject: Conflict | Door, answered: Sequence[int]) -> bool:
    """Whether a companion may roll. After a timeout, some person must have answered."""
    has_run_out = subject.wait is not None and subject.wait.run_out
    return not awaited(game, subject) or (
        has_run_out and any(person.id in answered for person in game.people)
    )


def _open(game: Game, me: Player, scene: Scene, lead: Player) -> Iterator[Action]:
    """Open a scene. `Declare` and `SetScene` each get it under way, so this runs once."""
    if scene.place:
        yield from _move_the_nemeses(game, me, scene)
    if lead == me and me.in_play:
        want, avoid = lines.intention(game)
        traits = [trait.id for trait in me.in_play.traits]
        yield Declare(
            want=want,
            avoid=avoid,
            trait=traits[me.rolls % len(traits)] if traits else None,
            gamble=min((game.free_dice(me.id) + 1) // 2, _MOST_GAMBLED),
            place=scene.place,
        )
    yield SetScene(scene=scene.id, opening=lines.opening(game, scene))


def _move_the_nemeses(game: Game, me: Player, scene: Scene) -> Iterator[Action]:
    """End the last scene's encounter, and call a Nemesis every few scenes."""
    if any(moment.change == "called" or moment.id > scene.id for moment in game.moments):
        return
    for foe in (here := game.encounter_at(scene.place))[:1]:
        if foe.last_victor:
            yield DefeatNemesis(nemesis=foe.id, text=lines.oath(game))
        yield LetEscape(nemesis=foe.id, text=lines.escape(game))
    if here or len(game.dealt) < _FIRST_NEMESIS + lines.calls(game) * _NEXT_NEMESIS:
        return
    for nemesis in sorted(game.nemeses, key=lambda each: each.calls):
        yield CallNemesis(nemesis=nemesis.id, place=scene.place, text=lines.entrance(game))
    if me.in_play and not game.nemeses and (knight := knight_behind(me.in_play)):
        yield AddNemesis(name=knight.nemesis, about=knight.nemesis_about, party=True)
