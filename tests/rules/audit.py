"""An independent account of a game, kept from its events and held against each snapshot.

It shares no code with `rules.invariants`, and takes its numbers from the rules as published.
"""

from collections import Counter

from rules.actions.erasure import Forget
from rules.model.events import (
    Called,
    CharacterChanged,
    ConflictChanged,
    DoorChanged,
    GameChanged,
    NemesisChanged,
    PoolChanged,
    ResultChanged,
    Rolled,
    SeatChanged,
    Undone,
)

FULL_POOL = 999


class Audit:
    def __init__(self):
        self.pools = {}
        self.uncast = set()
        self.dying = {}
        self.ids = {}
        self.calls = set()
        self.games_before = {}
        self.went_away = {}

    def step(self, action, outcome):
        before, game, entry = outcome.before.game, outcome.game, outcome.entry
        assert entry.step == game.step == before.step + 1
        self.games_before[entry.step] = before
        self._check_undo(before, game, entry)
        for event in entry.events:
            self._follow_dice(event, game)
            self._follow_rolls(event)
            self._follow_doors(event, action, before)
        self._check_calls(entry, game)
        self._check_ids(game, entry)
        self._check_doors(game)
        assert {character.id: character.pool for character in game.characters} == self.pools
        _check_set_aside(game)
        _check_payments(before, game, entry.events)

    def _follow_dice(self, event, game):
        match event:
            case CharacterChanged(change="drafted", character=character):
                self.pools[character.id] = 20 if game.rules == "poolaris" else 15
            case CharacterChanged(change="retired" | "died" | "faded", character=character):
                assert self.pools.pop(character.id) == character.pool
            case PoolChanged(move=move):
                assert self.pools[move.who.character] == move.before != move.after
                self.pools[move.who.character] = move.after

    def _check_undo(self, before, game, entry):
        """The books go back, but for the pledges of those since away. What was told stays."""
        for event in entry.events:
            match event:
                case SeatChanged(change="away", player=player):
                    self.went_away[player] = entry.step
                case Undone(step=step):
                    then = self.games_before[step]
                    away = {player for player, when in self.went_away.items() if when > step}
                    assert _books(game) == _books(then, away)
                    assert _prose(game) == _prose(before)
                    if before.session == game.session:
                        assert game.results == before.results
                    else:
                        _check_results_are_back(then, before, game)

    def _follow_rolls(self, event):
        match event:
            case ConflictChanged(change="declared", conflict=subject):
                self.uncast.add(subject)
            case DoorChanged(change="opened", door=subject):
                self.uncast.add(subject)
            case ConflictChanged(change="withdrawn", conflict=subject):
                self.uncast.remove(subject)
            case Rolled(roll=roll):
                assert roll.id in self.uncast, "a second roll"
                self.uncast.remove(roll.id)

    def _follow_doors(self, event, action, before):
        match event:
            case DoorChanged(change="opened", who=who):
                assert who.character not in self.dying
                self.dying[who.character] = before.character_of(who.player)
            case Rolled(roll=roll) if roll.outcome in ("survives", "dies", "accepts"):
                del self.dying[roll.who.character]
            case CharacterChanged(change="faded", character=character):
                assert isinstance(action, Forget) or len(before.everyone) > 20
                self.dying.pop(character.id, None)
            case GameChanged(change="ended"):
                self.dying.clear()

    def _check_doors(self, game):
        assert {game.character_of(door.player).id for door in game.doors} == set(self.dying)
        for door in game.doors:
            now = game.character_of(door.player)
            then = self.dying[now.id]
            assert now.pool <= then.pool
            assert [(t.id, t.bonus) for t in now.traits] == [(t.id, t.bonus) for t in then.traits]
            assert door.player not in [conflict.player for conflict in game.conflicts]

    def _check_calls(self, entry, game):
        """A wait has one reminder and one nudge, and whoever owes a telling has one reminder.

        A roller is called again only after acting.
        """
        own = {s.id for s in game.conflicts + game.doors if s.player == entry.by}
        self.calls -= {(subject, "roller") for subject in own}
        for event in entry.events:
            match event:
                case (
                    ConflictChanged(change="revised", conflict=subject)
                    | DoorChanged(change="reopened", door=subject)
                ):
                    self.calls = {call for call in self.calls if call[0] != subject}
                case ResultChanged(change="passed" | "traded", result=subject):
                    self.calls.discard((subject, "untold"))
                case Called(reason=reason, subject=subject, players=players):
                    call = (
                        subject,
                        reason if reason in ("reminder", "nudge", "untold") else "roller",
                    )
                    assert players
                    assert call not in self.calls, "a reminder repeats"
                    self.calls.add(call)

    def _check_ids(self, game, entry):
        """An id keeps its meaning, and one that has gone comes back only by undo."""
        things = list(_things(game))
        assert len(dict(things)) == len(things)
        undone = any(isinstance(event, Undone) for event in entry.events)
        for thing, meaning in things:
            meant, seen_at = self.ids.get(thing, (meaning, game.step - 1))
            assert meant == meaning
            assert undone or seen_at == game.step - 1, "an id is used twice"
            self.ids[thing] = meaning, game.step


def _things(game):
    for character in game.characters:
        yield character.id, "character"
        noted = character.hearing.noted if character.hearing else ()
        for trait in character.traits + character.suggestions + noted:
            yield trait.id, f"Trait of {character.id}"
    for conflict in game.conflicts:
        yield conflict.id, f"conflict of {conflict.player}"
        yield from ((offer.id, f"offer on {conflict.id}") for offer in conflict.offers)
    yield from ((door.id, "door") for door in game.doors)
    for nemesis in game.nemeses + game.fallen:
        yield nemesis.id, "Nemesis"
        if nemesis.collection:
            yield nemesis.collection.id, f"collection against {nemesis.id}"


def _books(game, away=()):
    sheets = [
        (c.id, c.draft, c.pool, c.traits, c.suggestions, c.story_words) for c in game.characters
    ]
    nemeses = [
        (n.but(collection=None), c and (c.id, [p for p in c.pledges if p.player not in away]))
        for n in game.nemeses
        for c in [n.collection]
    ]
    return sheets, nemeses, game.fallen, game.session, game.tally


def _prose(game):
    return [(c.name, c.story, c.portrait) for c in game.characters]


def _check_results_are_back(then, before, game):
    """After a session's end is undone they stand in their old order, as they were last told."""
    latest = {result.id: result for result in then.results + before.results}
    back = [latest[r.id].but(has_expired=r.has_expired) for r in then.results]
    recalled = [r for r in before.results if r.id not in {old.id for old in then.results}]
    assert list(game.results) == recalled + back


def _check_set_aside(game):
    shares = [stake for door in game.doors for stake in door.stakes]
    shares += [pledge for n in game.nemeses if n.collection for pledge in n.collection.pledges]
    promises = [(share.player, share.dice) for share in shares]
    promises += [(conflict.player, conflict.gamble) for conflict in game.conflicts]
    spendable = Counter(
        {p.id: p.character.pool for p in game.present if p.character and not p.character.draft}
    )
    for player, dice in promises:
        spendable[player] -= dice
        assert dice >= 0
        assert spendable[player] >= 0
    assert all(0 <= character.pool <= FULL_POOL for character in game.characters)


def _check_payments(before, game, events):
    """The dice that moved are those that the step's rolls, calls and cross-offs come to."""
    moves = [event for event in events if isinstance(event, PoolChanged)]
    moved, due = Counter(), Counter()
    for event in moves:
        if event.why == "top_up":
            assert event.move.before < event.move.after == 9
        moved[event.why] += event.move.after - event.move.before
    for event in events:
        match event:
            case Rolled(roll=roll) if roll.outcome in ("victory", "failure"):
                due["roll"] += _due_for(roll, before)
            case Rolled(roll=roll):
                assert (roll.outcome == "survives") == (1 in roll.faces)
                paid = {e.move.who.player: e.move.before - e.move.after for e in moves}
                assert paid == {handful.player: len(handful.faces) for handful in roll.handfuls}
            case NemesisChanged(change="called", bonus=bonus):
                due["nemesis"] += bonus
            case NemesisChanged(change="crossed_off", bonus=bonus):
                due["pledge"] -= bonus
    capped = any(character.pool == FULL_POOL for character in game.characters)
    for why in ("roll", "nemesis", "pledge"):
        assert moved[why] == due[why] or (capped and 0 <= moved[why] < due[why])


def _due_for(roll, before):
    (conflict,) = (conflict for conflict in before.conflicts if conflict.id == roll.id)
    traits = before.character_of(conflict.player).traits
    bonus = sum(trait.bonus for trait in traits if trait.id == conflict.trait)
    lent = sum(ballot.choice == "lend" for ballot in conflict.ballots)
    given = lent if before.rules == "poolaris" else conflict.gift or 1
    assert len(roll.faces) == bonus + given + conflict.gamble
    won = 1 in roll.faces
    assert won == (roll.outcome == "victory")
    if before.rules == "pool":
        return 0 if won else -conflict.gamble
    return -conflict.gamble if won else 1
