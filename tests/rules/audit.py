"""An independent account of a game, kept from its events and held against each snapshot.

It shares no code with `rules.invariants`, and takes its numbers from the rules as published.
"""

from collections import Counter, defaultdict

from rules.actions.bringing import Approve, Bring
from rules.actions.crossing_off import AdoptHeir, LiveOn
from rules.actions.erasure import Forget
from rules.actions.intentions import Declare
from rules.actions.moving import Move
from rules.actions.seats import Start
from rules.actions.suggestions import RevealLists, WriteList
from rules.model.events import (
    BroughtChanged,
    CharacterChanged,
    ConflictChanged,
    DoorChanged,
    GameChanged,
    Heard,
    Narrated,
    NemesisChanged,
    PoolChanged,
    Reminded,
    ResultChanged,
    RollCalled,
    Rolled,
    RollRequestChanged,
    SceneOpened,
    SeatChanged,
    SessionEnded,
    SettingsChanged,
    Undone,
)
from rules.model.names import fold

FULL_POOL = 999
CONFLICT_OUTCOMES = ("victory", "failure", "defeat", "guided")


class Audit:
    def __init__(self):
        self.pools = {}
        self.uncast = set()
        self.dying = {}
        self.ids = {}
        self.calls = set()
        self.games_before = {}
        self.went_away = {}
        self.papers = {}
        self.answered = set()
        self.untold = defaultdict(set)
        self.cut_short = set()

    def step(self, action, outcome):
        before, game, entry = outcome.before.game, outcome.game, outcome.entry
        assert entry.step == game.step == before.step + 1
        self.games_before[entry.step] = before
        self._check_undo(before, game, entry)
        self._check_brought(action, before, game, entry)
        self._check_roll_call(before, game, entry)
        for event in entry.events:
            _check_moment(event, before, game, entry)
            _check_request(event, action, before, game, entry)
            _check_word(event, action, before, game)
            _check_shelf(event, before, game)
            _check_scene(event, before, game, entry)
            self._follow_dice(event, game)
            self._follow_rolls(event)
            self._follow_doors(event, action, before)
        self._check_calls(entry, game)
        self._check_ids(game, entry)
        self._check_doors(game)
        assert {character.id: character.pool for character in game.characters} == self.pools
        _check_who_was_marked_away(before, entry)
        if isinstance(action, Move):
            _check_moved_whole(action, outcome)
        if isinstance(action, Declare):
            assert entry.by not in [summons.player for summons in game.summonses]
        assert all(game.seated(waiting.player) for waiting in game.summonses + game.papers)
        assert all(game.character_of(summons.player) for summons in game.summonses)
        self._check_untold(game, entry)
        _check_party(before, game)
        _check_companions(action, before, game, entry)
        _check_organiser(action, before, game, entry)
        _check_tell_it(action, before, game, entry)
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
                    then = _with_lists_revealed(self.games_before[step], before, entry)
                    away = {player for player, when in self.went_away.items() if when > step}
                    moved = then.removal != game.removal
                    assert _books(game, moved=moved) == _books(then, away, moved=moved)
                    assert all(m.is_undone for m in game.moments if m.id > then.last_id)
                    assert _prose(game) == _prose(before)
                    if before.session == game.session:
                        assert game.results == before.results
                    else:
                        _check_results_are_back(then, before, game)

    def _check_brought(self, action, before, game, entry):
        """A brought character enters once, as it was written down, and only on the host's word."""
        entered = [
            event
            for event in entry.events
            if isinstance(event, CharacterChanged)
            and event.change == "entered"
            and event.character.is_brought
        ]
        assert len(entered) == isinstance(action, Approve)
        for event in entry.events:
            match event:
                case BroughtChanged(change="brought", papers=papers):
                    assert isinstance(action, Bring)
                    assert [p.id for p in game.papers if p.player == entry.by] == [papers]
                    self.papers[papers] = entry.by, action
                case BroughtChanged(change="declined", papers=papers):
                    player, _ = self.papers.pop(papers)
                    assert entry.by in (player, before.host, game.host) or action.as_manager
        for event in entered:
            assert entry.by == game.host or action.as_manager
            player, brought = self.papers.pop(action.papers)
            character = game.character_of(player)
            assert (event.player, character.draft) == (player, False)
            assert [t.bonus for t in character.traits] == [bonus for _, bonus in brought.traits]
            own = [n for n in game.nemeses if character.id in n.holders and not n.is_party]
            assert len(own) == len(brought.nemeses)
            assert {(n.id, n.bonus) for n in before.nemeses} <= {
                (n.id, n.bonus) for n in game.nemeses
            }
            self.pools[character.id] = brought.pool
        assert {papers.id for papers in game.papers} <= set(self.papers)

    def _check_roll_call(self, before, game, entry):
        """Whoever acts has answered, and Begin leaves only them at the table."""
        if before.roll_call is None:
            self.answered.clear()
        if game.seated(entry.by):
            self.answered.add(entry.by)
        if game.roll_call:
            assert set(game.roll_call.answered) == self.answered
        for event in entry.events:
            match event:
                case RollCalled(change="opened", roll_call=call):
                    assert game.roll_call.id == call
                case RollCalled(change="begun", roll_call=call):
                    assert (before.roll_call.id, game.roll_call) == (call, None)
                    were_here = {entry.by, *(player.id for player in before.present)}
                    answered = self.answered | {player.id for player in game.companions}
                    assert {player.id for player in game.present} == were_here & answered
                case Rolled():
                    assert game.roll_call is None

    def _check_untold(self, game, entry):
        untold = self.untold[entry.session]
        for event in entry.events:
            match event:
                case Rolled(roll=roll):
                    untold.add(roll.id)
                case Narrated(of_nemesis=False, narration=None):
                    untold.add(event.result)
                case Narrated():
                    untold.discard(event.result)
                case ResultChanged(change="cut_short"):
                    self.cut_short.add(event.result)
        assert set(game.untold) == self.untold[game.session] - self.cut_short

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
                was_a_bot = any(p.is_companion for p in before.everyone if p.id == event.player)
                assert isinstance(action, Forget) or len(before.everyone) > 20 or was_a_bot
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
        """A wait has one nudge, and one reminder each for its voters and its roller. So has
        whoever owes a telling.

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
                case Reminded(reason=reason, subject=subject, players=players):
                    call = subject, "roller" if reason in ("ready", "vetoed") else reason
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
    yield from ((scene.id, f"scene in {_thread_of(scene)}") for scene in game.scenes)
    for kind in ("summonses", "papers"):
        yield from ((thing.id, kind) for thing in getattr(game, kind))
    yield from ((thing.id, type(thing)) for thing in (game.roll_call, game.removal) if thing)
    yield from ((moment.id, moment.change) for moment in game.moments)
    for nemesis in game.nemeses + game.fallen + game.shelved:
        yield nemesis.id, "Nemesis"
        if nemesis.collection:
            yield nemesis.collection.id, f"collection against {nemesis.id}"


def _check_moment(event, before, game, entry):
    """Each turn in a Nemesis's story can be told, and it remembers its last defeat."""
    moments = {moment.id: moment for moment in game.moments}
    match event:
        case NemesisChanged(change="called" | "defeated" | "escaped" | "crossed_off" | "inherited"):
            moment = moments[event.moment]
            assert (moment.change, moment.is_undone) == (event.change, False)
            assert (event.nemesis, event.bonus) in [(foe.id, foe.bonus) for foe in moment.foes]
            if event.change in ("defeated", "escaped"):
                was, now = _nemesis(before, event.nemesis), _nemesis(game, event.nemesis)
                assert (was.encounter is None, now.encounter) == (False, None)
                assert now.bonus == min(99, was.bonus + (event.change == "defeated"))
            if event.change == "defeated":
                assert (now.defeat.moment, now.defeat.session) == (moment.id, game.session)
                assert now.defeat.victor == event.victor
        case Narrated(of_nemesis=True, result=told, narration=narration):
            assert moments[told].narration == narration
            was_told = any(moment.id == told and moment.narration for moment in before.moments)
            assert was_told or not moments[told].is_undone
            assert narration is None or narration.by == entry.by
            for defeat in (n.defeat for n in game.nemeses if n.defeat and n.defeat.moment == told):
                words = defeat.last_words
                assert narration.text.endswith(words.text.lstrip("…|")) if narration else not words
        case Rolled(roll=roll) if roll.outcome in CONFLICT_OUTCOMES:
            (place,) = (conflict.place for conflict in before.conflicts if conflict.id == roll.id)
            in_the_scene = [(n.id, n.bonus) for n in before.nemeses if n.encounter == place]
            assert [(foe.id, foe.bonus) for foe in roll.foes] == in_the_scene


def _check_request(event, action, before, game, entry):
    """A call on a player declares nothing for them, and only those two can dismiss it."""
    match event:
        case RollRequestChanged(change="called_on", summons=number):
            (summons,) = (each for each in game.summonses if each.player == action.player)
            assert (summons.id, summons.by) == (number, entry.by)
            assert game.conflict_of(action.player) is None
        case RollRequestChanged(change="dismissed", summons=number):
            (summons,) = (each for each in before.summonses if each.id == number)
            assert entry.by in (summons.player, summons.by)
            assert summons not in game.summonses


def _check_word(event, action, before, game):
    """Word from another table changes nothing here, until this table has chosen."""
    match event:
        case NemesisChanged(change="grown", nemesis=nemesis):
            assert 0 < event.bonus - _nemesis(before, nemesis).bonus <= 3
            assert _nemesis(game, nemesis).bonus == action.bonus
        case NemesisChanged(change="lives_on" | "fell_elsewhere", nemesis=nemesis):
            assert isinstance(action, LiveOn if event.change == "lives_on" else AdoptHeir)
            if event.change == "lives_on":
                assert game.nemeses == before.nemeses
            else:
                *others, heir = game.nemeses
                assert others == [n for n in before.nemeses if n.id != nemesis]
                assert (heir.forebear, heir.bonus) == (nemesis, action.bonus)
                assert heir.holders == _nemesis(before, nemesis).holders


def _thread_of(subject):
    return subject.thread and subject.thread.key


def _check_scene(event, before, game, entry):
    """A new scene closes only the one in its place, and is dealt to someone who is there."""
    match event:
        case SceneOpened(scene=number) if number > before.last_id:
            (scene,) = (scene for scene in game.scenes if scene.id == number)
            assert _thread_of(scene) == _thread_of(entry)
            elsewhere = {s.id for s in before.scenes if _thread_of(s) != _thread_of(scene)}
            assert {s.id for s in game.scenes} == elsewhere | {number}
            if scene.who:
                present = {player.id: player for player in game.present}
                assert present[scene.who.player].in_play.id == scene.who.character
                others = set(present) - {scene.who.player}
                if present[scene.who.player].is_companion:
                    others = {scene.who.player}
                assert scene.setter in ({game.gm} if game.gm else others or present)
        case SessionEnded():
            assert game.scenes == game.dealt == ()


def _revealed_by(entry):
    return {e.who.player for e in entry.events if isinstance(e, Heard) and e.change == "revealed"}


def _check_tell_it(action, before, game, entry):
    """Whatever the step, the lists are revealed once the minute is over or all are in.

    Only the teller can reveal them sooner, and no undo hides them again.
    """
    revealed = _revealed_by(entry)
    assert not (revealed and game.undoable)
    for teller in game.everyone:
        was, now = before.character_of(teller.id), teller.character
        hearing = was.hearing if teller.id in revealed else now and now.hearing
        if not hearing:
            continue
        handed_in = {teller.id, *(trait.name.by for trait in hearing.noted)}
        if teller.id in revealed and isinstance(action, WriteList):
            handed_in.add(entry.by)
        is_over = hearing.deadline is not None and hearing.deadline <= entry.at
        is_due = is_over or handed_in >= {p.id for p in game.present if not p.is_companion}
        is_asked = isinstance(action, RevealLists) and entry.by == teller.id
        assert (teller.id in revealed) == (is_due or is_asked)


def _with_lists_revealed(game, before, entry):
    """The game with the hidden lists of `before` as suggestions, if this step revealed them."""

    def heard(player):
        if player.id not in _revealed_by(entry):
            return player
        draft = player.character
        for trait in before.character_of(player.id).hearing.noted:
            known = {"", *(fold(each.name.text) for each in draft.traits + draft.suggestions)}
            if fold(trait.name.text) not in known:
                draft = draft.but(suggestions=(*draft.suggestions, trait))
        return player.but(character=draft)

    seats = ("players", "departed", "unclaimed")
    return game.but(**{kind: tuple(map(heard, getattr(game, kind))) for kind in seats})


def _check_party(before, game):
    """A new character shares the party's Nemeses, unless it was only claimed."""
    new = {c.id for c in game.characters} - {c.id for c in before.characters}
    for nemesis in game.nemeses + game.fallen + game.shelved:
        assert not nemesis.is_party or new <= set(nemesis.holders)


def _check_companions(action, before, game, entry):
    """They never decide against a person, host, lapse or stay behind alone."""
    bots = {player.id for player in game.players if player.is_companion}
    assert len(bots) <= (2 if len(game.players) > len(bots) and game.rules == "poolaris" else 0)
    assert game.host not in bots
    assert not any(p.is_companion for p in game.departed + game.unclaimed)
    assert not any(p.away or p.lapsed or p.lessons_left for p in game.players if p.id in bots)
    assert not any(bots & set(conflict.voted("veto")) for conflict in game.conflicts)
    assert not any(bots & set(result.objectors) for result in game.results)


def _check_shelf(event, before, game):
    """Turning Nemeses off and on again loses none."""
    if isinstance(event, SettingsChanged):
        then, now = ([(n.id, n.bonus) for n in g.nemeses + g.shelved] for g in (before, game))
        assert now == then
        in_play = game.rules == "poolaris" or event.after.nemeses
        assert not (game.shelved if in_play else game.nemeses)


def _check_organiser(action, before, game, entry):
    """Only `Start` makes a host with no seat. They are called for nothing but an approval."""
    unseated = game.host if game.host and not game.seated(game.host) else None
    assert [p.id for p in game.departed if not p.character] == ([unseated] if unseated else [])
    if unseated:
        assert isinstance(action, Start) or (before.host == unseated and before.organiser)
        assert not game.character_of(unseated)
        for event in entry.events:
            if isinstance(event, Reminded) and unseated in event.players:
                assert event.subject in [papers.id for papers in game.papers]


def _check_who_was_marked_away(before, entry):
    """By themselves, the host or Begin, or else after a wait for them has run out.

    A cast does so only to someone who has not acted for an hour.
    """
    if any(isinstance(event, RollCalled) for event in entry.events):
        return
    waits = [subject.wait for subject in before.conflicts + before.doors if subject.wait]
    has_run_out = any(not wait.run_out and wait.deadline <= entry.at for wait in waits)
    for event in entry.events:
        if isinstance(event, SeatChanged) and event.change == "away":
            if any(isinstance(each, Rolled) for each in entry.events):
                acted = (last.at for last in before.activity if last.id == event.player)
                assert all((entry.at - at).total_seconds() >= 3600 for at in acted)
                continue
            lapsed = before.seated(event.player).lapsed or has_run_out
            assert lapsed or entry.by in (event.player, before.host)


def _check_moved_whole(action, outcome):
    before, game = outcome.before.game, outcome.game
    before = _with_lists_revealed(before, before, outcome.entry)
    assert outcome.entry.by == before.host or action.as_manager
    assert outcome.table.home.channel == action.to
    assert outcome.table.players.items() >= outcome.before.players.items()
    assert (_books(game, moved=True), _prose(game)) == (_books(before, moved=True), _prose(before))
    still_undoable = () if _revealed_by(outcome.entry) else before.undoable
    assert [u.step for u in game.undoable] == [u.step for u in still_undoable]
    assert [(s.id, s.place) for s in game.scenes] == [
        (s.id, action.to) for s in before.scenes if not s.thread
    ]
    for kind in ("conflicts", "doors", "results"):
        assert [(s.id, s.place) for s in getattr(game, kind)] == [
            (s.id, action.to) for s in getattr(before, kind)
        ]
    assert [(c.ballots, c.offers, c.gamble) for c in game.conflicts] == [
        (c.ballots, c.offers, c.gamble) for c in before.conflicts
    ]
    encounters = [n.encounter for n in game.nemeses if n.encounter is not None]
    assert encounters.count(action.to) == min(2, len(encounters))


def _nemesis(game, number):
    (nemesis,) = (nemesis for nemesis in game.nemeses if nemesis.id == number)
    return nemesis


def _in_the_books(nemesis, moved):
    """Last words are prose, and an encounter goes where its game does."""
    return nemesis.but(
        collection=None,
        defeat=nemesis.defeat and nemesis.defeat.but(last_words=None, earlier=None),
        encounter=0 if moved and nemesis.encounter is not None else nemesis.encounter,
    )


def _books(game, away=(), *, moved=False):
    sheets = [
        (c.id, c.draft, c.pool, c.traits, c.suggestions, c.story_words) for c in game.characters
    ]
    nemeses = [
        (_in_the_books(n, moved), c and (c.id, [p for p in c.pledges if p.player not in away]))
        for n in game.nemeses
        for c in [n.collection]
    ]
    fallen = [_in_the_books(nemesis, moved) for nemesis in game.fallen]
    return sheets, nemeses, fallen, game.session, game.tally


def _prose(game):
    return [(c.name, c.story, c.portrait) for c in game.characters]


def _check_results_are_back(then, before, game):
    """After a session's end is undone they stand in their old order, as they were last told."""
    latest = {result.id: result for result in then.results + before.results}
    moved_to = before.undoable[-1].moved_to
    back = [
        latest[r.id].but(has_expired=r.has_expired, place=moved_to or r.place) for r in then.results
    ]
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
            case Rolled(roll=roll) if roll.outcome in CONFLICT_OUTCOMES:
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
    if before.rules == "questing-beast" and not won:
        assert roll.outcome == ("defeat" if 6 in roll.faces else "guided")
        return -conflict.gamble if 6 in roll.faces else 1
    assert won or roll.outcome == "failure"
    if before.rules in ("pool", "questing-beast"):
        return 0 if won else -conflict.gamble
    return -conflict.gamble if won else 1
