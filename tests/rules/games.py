"""Whole games, played at random from a seed."""

import random
from contextlib import suppress
from datetime import timedelta
from functools import partial

from rules.actions.erasure import Forget, erased
from rules.actions.importing import Resume, portable
from rules.actions.mistakes import Undo
from rules.actions.seats import EndGame, Start
from rules.model import invariants
from rules.model.events import Entry
from rules.model.refusals import Refusal
from rules.model.state import Game
from rules.play import UNSTARTED, play
from tests.rules.moves import PAUSES, Mover, random_faces
from tests.rules.sitting import DAWN


def random_game(seed, *, rules="poolaris", steps=200, nasty_text=False) -> tuple[Game, list[Entry]]:
    """A game of `steps` accepted steps, and its journal. The same seed gives the same game.

    Some games have been imported on the way, some have forgotten a player, and some have ended.
    """
    playing = Playing(random.Random(seed), nasty_text)
    playing.start(rules)
    while len(playing.journal) < steps:
        with suppress(Refusal):
            playing.go_on(last=len(playing.journal) == steps - 1)
    return playing.game, playing.journal


class Playing:
    """Does for one game what the engine and its store would, with no event loop."""

    def __init__(self, rng, nasty_text, mover=Mover):
        self.rng = rng
        self.nasty_text = nasty_text
        self.kind_of_mover = mover
        self.now = DAWN
        self.game = UNSTARTED
        self.journal = []
        self.people = set()
        self.before_step = {}

    @property
    def mover(self):
        return self.kind_of_mover(self.rng, self.game, self.people, nasty_text=self.nasty_text)

    def start(self, rules):
        mover = self.mover
        pace = mover.pick(["live", "by-post"])
        self.play(1, Start(player_name=mover.text(), name=mover.text(), rules=rules, pace=pace))

    def go_on(self, *, last):
        mover = self.mover
        self.now += timedelta(seconds=mover.pick(PAUSES))
        if last and mover.chance(0.1):
            self.play(mover.newcomer, EndGame(as_manager=True))
        elif mover.chance(0.001):
            self.game, self.people = portable(self.game), set()
            self.play(mover.newcomer, Resume(player_name=mover.text()))
        else:
            by, action = mover.choose()
            if isinstance(action, Undo) and self.game.undoable:
                action = Undo(before=self.before_step[self.game.undoable[-1].step])
            if not isinstance(action, EndGame):
                self.play(by, action)

    def play(self, by, action):
        before, dice = self.game, partial(random_faces, self.rng)
        self.game, entry = play(before, action, by=by, now=self.now, dice=dice)
        invariants.check(self.game)
        self.journal.append(entry)
        self.before_step[entry.step] = before
        if isinstance(action, Forget):
            self.people.discard(by)
            self.journal = [erased(entry, before.selves(by)) for entry in self.journal]
        elif by:
            self.people.add(by)
