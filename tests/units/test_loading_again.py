"""Whatever is committed can be loaded again, and its export imported."""

import json
import random
from contextlib import suppress
from datetime import timedelta

import pytest

from bot.transfer.json_stream import BadFile
from rules import CreateCharacter, Declare
from rules.actions.casting import Cast
from rules.actions.characters import Ready
from rules.actions.crossing_off import Pledge
from rules.actions.erasure import Forget
from rules.actions.importing import Claim, Resume, portable
from rules.actions.mistakes import Undo
from rules.actions.nemeses import AddNemesis, CallNemesis
from rules.actions.seats import EndGame, Leave
from rules.actions.sessions import EndSession
from rules.actions.settings import ChangeSettings
from rules.model import limits
from rules.model.events import Entry
from rules.model.refusals import Refusal
from rules.model.state import Game
from tests.rules.games import Playing
from tests.units.test_export_format import (
    export,
    parsed,
    places,
    tamper,
    without_seats_from_the_journal,
)

BOUNDS = (limits.TRAIT_BONUS, limits.NEMESIS_BONUS, limits.POOL, 10**5, 10**6, 10**8, 10**9)


class Checked(Playing):
    """Loads each step as the store would have written it."""

    def __init__(self, seed):
        super().__init__(random.Random(seed), nasty_text=True)

    def play(self, by, action):
        super().play(by, action)
        entry = self.journal[-1]
        assert Game.model_validate_json(self.game.model_dump_json()) == self.game
        assert Entry.model_validate_json(entry.model_dump_json()) == entry
        assert len(entry.events) <= limits.EVENTS

    def newcomer(self, action):
        self.play(self.game.last_player + 1, action)

    def at_random(self, moves):
        for _ in range(moves):
            with suppress(Refusal):
                self.go_on(last=False)

    def resume(self, game, journal):
        self.game, self.journal, self.people = game, list(journal), set()
        self.newcomer(Resume(player_name="Di"))

    def claim_all(self):
        for player in self.game.unclaimed:
            with suppress(Refusal):
                self.newcomer(Claim(former=player.id, player_name="Heir"))

    def check_it_imports(self):
        game, journal = parsed(export(self.game, self.journal))
        assert journal == self.journal
        assert without_seats_from_the_journal(game, self.game, journal) == portable(self.game)


@pytest.mark.parametrize("rules", ["poolaris", "pool", "anti-pool", "questing-beast"])
@pytest.mark.parametrize("seed", range(3))
def test_in_random_play(seed, rules):
    playing = Checked(seed)
    playing.start(rules)
    playing.at_random(300)
    playing.check_it_imports()


def raise_a_number(game, rng):
    """To one of the bounds, where the next step may take it over."""
    parent, key = rng.choice([(p, k) for p, k in places(game) if type(p[k]) is int])
    parent[key] = rng.choice(BOUNDS)


@pytest.mark.parametrize("seed", range(3))
def test_in_play_after_a_mutated_import(seed):
    playing = Checked(seed)
    playing.start("poolaris")
    playing.at_random(150)
    file, accepted = export(playing.game, playing.journal[-3:]), 0
    for _ in range(60):
        document = json.loads(file)
        playing.rng.choice([tamper, raise_a_number])(document["game"], playing.rng)
        try:
            imported = parsed(json.dumps(document).encode())
        except BadFile:
            continue
        accepted += 1
        playing.resume(*imported)
        playing.claim_all()
        playing.at_random(30)
    assert accepted > 10


def fill_the_seats(playing):
    """Each character leaves as soon as the next needs its seat, until the game keeps no more."""
    for number in range(limits.UNCLAIMED):
        if len(playing.game.players) == limits.SEATS:
            playing.play(playing.game.players[-1].id, Leave())
        name = f"Sir {playing.game.last_player} {number}"
        traits = (("Sword", 3), ("Oath", 3), ("Love", 1))
        playing.newcomer(CreateCharacter(player_name="P", name=name, traits=traits))
        playing.play(playing.game.last_player, Ready())


def test_at_the_limits_of_seats_and_nemeses():
    playing = Checked(0)
    playing.start("poolaris")
    playing.play(1, ChangeSettings(seats=limits.SEATS))
    for _ in range(2):
        fill_the_seats(playing)
        playing.resume(portable(playing.game), playing.journal)
    fill_the_seats(playing)
    host, *others = (player.id for player in playing.game.players)
    for number in range(limits.NEMESES):
        playing.play(host, AddNemesis(name=f"Wolf {number}", bonus=20, party=True))
    for nemesis in playing.game.nemeses:
        playing.play(others[0], Pledge(nemesis=nemesis.id, dice=0))
    playing.play(host, CallNemesis(nemesis="Wolf 0"))
    for player in others:
        playing.play(player, Declare())
    playing.now += timedelta(days=8)
    playing.play(others[0], Cast())
    playing.play(host, EndSession())
    assert len(playing.journal[-1].events) > limits.UNCLAIMED + limits.DEPARTED
    playing.play(host, Undo(before=playing.before_step[playing.game.step]))
    playing.play(others[1], Forget())
    playing.play(host, EndGame())
    playing.check_it_imports()
    playing.resume(portable(playing.game), playing.journal)
    playing.claim_all()
    playing.check_it_imports()
