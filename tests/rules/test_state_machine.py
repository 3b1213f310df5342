"""Random play through the engine, with every step audited."""

import random
from collections import Counter
from datetime import timedelta

import pytest

from bot.companions.moves import next_move
from rules import Cast, CreateCharacter, Declare, Engine, MemoryStore, Refusal, Start
from rules.actions.bringing import Decline
from rules.actions.characters import EditCharacter, SetDraftBonus
from rules.actions.companions import DismissCompanions, InviteCompanions
from rules.actions.deaths_door import FinalRoll, Stake
from rules.actions.erasure import Forget, texts_in
from rules.actions.importing import Resume, portable
from rules.actions.intentions import Withdraw
from rules.actions.seats import EndGame
from rules.actions.step import Action
from rules.actions.suggestions import RevealLists
from rules.actions.waits import Remind, next_reminder
from rules.engine import Attempt
from rules.model.base import NOBODY
from rules.model.events import Entry, Narrated, NemesisChanged, Reminded, Rolled
from rules.model.state import Game
from rules.play import play
from tests.rules.audit import Audit
from tests.rules.moves import PAUSES, Mover, random_faces
from tests.rules.sitting import DAWN, run

GAMES = {"poolaris": 18, "pool": 5, "anti-pool": 5, "questing-beast": 5}
ORGANISED = 6
WITH_COMPANIONS = 8
ROUNDS = 15
MOVES_IN_A_ROW = 20
INVITE = InviteCompanions(player_name="")
THREADS = (None, None, None, None, ("a", "The crypt"), ("b", "The long road"))


class Games:
    """One game, and the games that it becomes by export and import."""

    def __init__(self, rules, seed, reached, *, seat=True):
        self.seat = seat
        self.rules = rules
        self.rng = random.Random(f"{rules} {seed}")
        self.reached = reached
        self.store = MemoryStore()
        self.audit = Audit()
        self.now = DAWN
        self.throws = 0
        self.accounts = {}
        self.imported_at = 0
        self.restart()

    @property
    def game(self):
        return self.table.game

    def restart(self):
        self.engine = Engine(self.store, dice=self.throw, clock=lambda: self.now)

    def throw(self, count):
        self.throws += 1
        return random_faces(self.rng, count)

    def play(self):
        pace = self.rng.choice(["live", "by-post"])
        action = Start(player_name="Ann", rules=self.rules, pace=pace, seat=self.seat)
        self.accepted(action, run(self.engine.start(1, 1000, action)))
        for _ in range(ROUNDS):
            if self.toss():
                self.restart()
            if self.game.step > self.imported_at + 80 and self.toss():
                self.the_game_moves(end_first=self.toss())
            else:
                self.people_play(nasty_text=self.toss())
            self.check_nobody_is_stuck()

    def toss(self):
        return self.rng.random() < 0.5

    def people_play(self, nasty_text):
        for _ in range(MOVES_IN_A_ROW):
            mover = Mover(self.rng, self.game, self.table.players.values(), nasty_text=nasty_text)
            self.now += timedelta(seconds=mover.pick(PAUSES))
            self.act(*mover.choose())
            if self.game.ended and mover.chance(0.2):
                self.import_game()

    def the_game_moves(self, end_first):
        if end_first:
            self.act(self.game.last_player + 1, EndGame(as_manager=True))
        self.import_game()

    def check_nobody_is_stuck(self):
        for player in self.game.players:
            check_way_to_a_new_cast(self.game, player.id, self.now)

    def import_game(self):
        file = portable(self.game).model_dump_json()
        game, action = Game.model_validate_json(file, strict=True), Resume(player_name="Importer")
        started = self.engine.start(self.table.id + 1, self.new_account(), action, game=game)
        self.accepted(action, run(started))
        self.imported_at = self.game.step

    def new_account(self):
        return 1000 + len(self.accounts)

    def act(self, by, action):
        known = {player: account for account, player in self.table.players.items()}
        account = None if by == NOBODY else known.get(by, self.new_account())
        self.throws, before = 0, self.game.model_dump_json()
        attempt = Attempt(account, action, thread=account and self.rng.choice(THREADS))
        if self.game.is_companion(by):
            attempt = Attempt(None, action, companion=by)
        try:
            outcome = run(self.engine.attempt(self.table.id, attempt))
        except Refusal:
            self.check_nothing_changed(before)
        else:
            self.accepted(action, outcome)

    def check_nothing_changed(self, before):
        assert self.throws == 0
        assert self.game.model_dump_json() == before
        for read in (self.engine.table, self.store.load):
            assert run(read(self.table.id)) == self.table

    def accepted(self, action, outcome):
        self.table, game, entry = outcome.table, outcome.game, outcome.entry
        self.audit.step(action, outcome)
        assert Game.model_validate_json(game.model_dump_json(), strict=True) == game
        assert Entry.model_validate_json(entry.model_dump_json(), strict=True) == entry
        for account, player in self.table.players.items():
            assert self.accounts.setdefault(player, account) == account, "a player id is used twice"
        if isinstance(action, Remind):
            due = next_reminder(game)
            assert due is None or due > self.now
        if isinstance(action, Forget):
            assert not [t for t in texts_in((game, entry)) if t.by == entry.by and t.text]
        if game.players:
            check_way_to_a_new_cast(game, self.rng.choice(game.players).id, self.now)
        self.reached[type(action)] += 1
        self.reached.update(e.roll.outcome for e in entry.events if isinstance(e, Rolled))
        self.reached.update(e.change for e in entry.events if isinstance(e, NemesisChanged))
        self.reached.update(e.reason for e in entry.events if isinstance(e, Reminded))
        self.reached["told a moment"] += any(
            isinstance(e, Narrated) and e.of_nemesis for e in entry.events
        )
        self.reached["hosted with no seat"] += bool(game.organiser and game.tally.rolls)
        self.reached["shelved"] += bool(game.shelved)
        self.reached["scenes side by side"] += len(game.scenes) > 1


class GamesWithCompanions(Games):
    """Few people, beside companions who mostly play their own moves, and sometimes any."""

    def act(self, by, action):
        game = self.game
        if not game.seated(by) and by != NOBODY and game.people[1:] and self.rng.random() < 0.9:
            return
        super().act(by, action)
        for person in self.game.people[:1]:
            if self.rng.random() < (0.01 if self.game.companions else 0.5):
                change = DismissCompanions() if self.game.companions else INVITE
                super().act(person.id, change)
        if self.rng.random() < 0.9:  # Or else the bot has stopped in mid-turn.
            self.companions_answer()

    def companions_answer(self):
        for _ in range(20):
            if (move := next_move(self.game)) is None:
                return
            attempt = Attempt(None, move.action, thread=move.thread, companion=move.companion)
            self.accepted(move.action, run(self.engine.attempt(self.table.id, attempt)))
            self.reached["a companion", type(move.action)] += 1
        pytest.fail("the companions never stop")


def check_way_to_a_new_cast(game, player, now):
    """With nobody's help, a player can settle what they have open, and then cast anew."""
    if game.ended or player == game.gm or game.is_companion(player):
        return

    def do(*actions):
        nonlocal game, now
        for action in actions:
            now += timedelta(weeks=1)
            game, _ = play(game, action, by=player, now=now, dice=lambda count: [2] * count)

    if door := game.door_of(player):
        do(Stake(door=door.id, dice=0), FinalRoll(door=door.id))
    if game.conflict_of(player):
        do(Withdraw())
    if papers := game.brought_by(player):
        do(Decline(papers=papers.id))
    draft = {"name": "Unstuck", "traits": (("One", 0), ("Two", 0), ("Three", 0))}
    if game.character_of(player) is None:
        do(CreateCharacter(**draft))
    elif (sheet := game.character_of(player)).draft:
        do(*(SetDraftBonus(trait=trait.id, bonus=None) for trait in sheet.traits))
        do(EditCharacter(**draft))
    if game.character_of(player).hearing:
        do(RevealLists())
    rolls = game.tally.rolls
    do(Declare(), Cast())
    assert game.tally.rolls == rolls + 1


def actions(base=Action):
    """Every action that has a rule of its own, but for a lobby's, which no table can take."""
    for action in base.__subclasses__():
        is_a_tables = action.__module__.startswith("rules.") and "lobby" not in action.__module__
        if {"apply", "adopted"} & set(vars(action)) and is_a_tables:
            yield action
        yield from actions(action)


@pytest.mark.slow
def test_random_play_keeps_every_rule_and_reaches_every_action():
    reached = Counter()
    for rules, games in GAMES.items():
        for seed in range(games):
            Games(rules, seed, reached).play()
    for seed in range(ORGANISED):
        Games("poolaris", f"organised {seed}", reached, seat=False).play()
    for seed in range(WITH_COMPANIONS):
        GamesWithCompanions("poolaris", f"companions {seed}", reached).play()
    deep_states = ["victory", "failure", "survives", "dies", "accepts", "crossed_off", "inherited"]
    deep_states += ["fell_elsewhere", "lives_on", "stalled", "told a moment", "shelved"]
    deep_states += ["scenes side by side", "hosted with no seat", "defeat", "guided"]
    deep_states += [("a companion", action) for action in (Declare, Cast, Withdraw, Stake)]
    assert [wanted for wanted in [*actions(), *deep_states] if not reached[wanted]] == []
