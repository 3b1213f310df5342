"""A campaign of any length, played by the real rules with seeded dice."""

import random
from datetime import UTC, datetime, timedelta

from bot.lore.knights import knights
from rules import Cast, CreateCharacter, Declare, Gamble, Narrate, Start, Vote
from rules.actions.sessions import EndSession
from rules.actions.step import Action
from rules.model import limits
from rules.model.events import Entry
from rules.play import UNSTARTED, play

NAMES = ("Ann", "Bo", "Cy", "Di")
PLAYERS = range(1, len(NAMES) + 1)
CONFLICTS_A_SESSION = 10

_WORDS = " ".join(knight.story for knight in knights()).split()


def prose(chance: random.Random, words: int) -> str:
    """Never the same twice, since a repeated text would gzip to nothing."""
    return " ".join(chance.choices(_WORDS, k=words))


class Campaign:
    """Four knights. `latest` holds the entries of the last thing played."""

    def __init__(self) -> None:
        self.game = UNSTARTED
        self.latest: list[Entry] = []
        self._conflicts = 0
        self._chance = random.Random(0)
        self._now = datetime(2025, 1, 1, tzinfo=UTC)
        self._play(PLAYERS[0], Start(player_name=NAMES[0]))
        for player, name, knight in zip(PLAYERS, NAMES, knights(), strict=False):
            sheet = {"name": knight.name, "story": knight.story, "traits": knight.traits[:3]}
            self._play(player, CreateCharacter(player_name=name, **sheet))

    def play_conflict(self) -> None:
        self.latest, chance = [], self._chance
        if self._conflicts and self._conflicts % CONFLICTS_A_SESSION == 0:
            self._play(PLAYERS[0], EndSession())
        roller = PLAYERS[self._conflicts % len(PLAYERS)]
        self._conflicts += 1
        trait = chance.choice(self.game.character_of(roller).traits).id
        self._play(roller, Declare(want=prose(chance, 8), avoid=prose(chance, 6), trait=trait))
        for voter in PLAYERS:
            if voter != roller:
                self._play(voter, Vote(choice=chance.choice(("lend", "accept"))))
        # Pools stay full enough for every gamble, so that cards are one size at every age.
        self._play(roller, Gamble(dice=min(3, self.game.free_dice(roller) - limits.GAMBLE)))
        self._play(roller, Cast())
        self._play(self.game.results[-1].narrator, Narrate(text=prose(chance, 60)))

    def _play(self, player: int, action: Action) -> None:
        self._now += timedelta(seconds=10)
        self.game, entry = play(self.game, action, by=player, now=self._now, dice=self._dice)
        self.latest.append(entry)

    def _dice(self, count: int) -> list[int]:
        return self._chance.choices(range(1, 7), k=count)
