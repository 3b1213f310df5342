"""A campaign of any length, played by the real rules with seeded dice."""

import random
from datetime import UTC, datetime, timedelta

from bot.chronicle.loose_ends import loose_ends
from bot.lore.knights import knights
from rules import Cast, CreateCharacter, Declare, Gamble, Narrate, Start, Vote
from rules.actions.crossing_off import Pledge
from rules.actions.nemeses import AddNemesis, CallNemesis, DefeatNemesis, LetEscape
from rules.actions.sessions import EndSession
from rules.actions.step import Action
from rules.actions.story import AddNote, TieOff
from rules.actions.votes import MakeOffer, TakeOffer
from rules.model import limits
from rules.model.events import Entry
from rules.play import UNSTARTED, play

NAMES = ("Ann", "Bo", "Cy", "Di")
PLAYERS = range(1, len(NAMES) + 1)
CONFLICTS_A_SESSION = 10
SESSIONS_A_NEMESIS = 3
ARCH_ENEMY = "The Long Night"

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
        self._after_the_votes(roller)
        spare = self.game.free_dice(roller) - limits.GAMBLE
        # Pools stay full enough for every gamble, so that cards are one size at every age.
        self._play(roller, Gamble(dice=max(min(3, spare), 0)))
        self._play(roller, Cast())
        self._after_the_cast()

    def _after_the_votes(self, roller: int) -> None:
        pass

    def _after_the_cast(self) -> None:
        self._play(self.game.results[-1].narrator, Narrate(text=prose(self._chance, 60)))

    def _play(self, player: int, action: Action) -> None:
        self._now += timedelta(seconds=10)
        self.game, entry = play(self.game, action, by=player, now=self._now, dice=self._dice)
        self.latest.append(entry)

    def _dice(self, count: int) -> list[int]:
        return self._chance.choices(range(1, 7), k=count)


def nemesis_name(session: int) -> str:
    """The Nemesis that an `EventfulCampaign` faces in that session."""
    return f"Frost King {(session - 1) // SESSIONS_A_NEMESIS + 1:03}"


class EventfulCampaign(Campaign):
    """Each session calls and defeats a Nemesis, and opens four loose ends, of which two stay.

    A Nemesis is crossed off after a few sessions. The first session's results are left untold.
    `ARCH_ENEMY` appears and escapes in every session.
    """

    def _after_the_votes(self, roller: int) -> None:
        if self._conflicts % (CONFLICTS_A_SESSION // 2) == 0:
            self._play(roller % len(PLAYERS) + 1, MakeOffer(terms=prose(self._chance, 6)))
            self._play(roller, TakeOffer(offer=self.game.conflicts[0].offers[0].id))

    def _after_the_cast(self) -> None:
        host, name, chance = PLAYERS[0], nemesis_name(self.game.session), self._chance
        if self.game.session > 1:
            super()._after_the_cast()
        match self._conflicts % CONFLICTS_A_SESSION:
            case 1 if (self.game.session - 1) % SESSIONS_A_NEMESIS == 0:
                if self.game.session == 1:
                    self._play(host, AddNemesis(name=ARCH_ENEMY, party=True))
                for old in self.game.nemeses[1:]:
                    richest = max(PLAYERS, key=self.game.pool_of)
                    self._play(richest, Pledge(nemesis=old.id, dice=old.bonus))
                self._play(host, AddNemesis(name=name, about=prose(chance, 12), party=True))
            case 2:
                self._play(host, CallNemesis(nemesis=name, text=prose(chance, 40)))
            case 3:
                self._play(host, CallNemesis(nemesis=ARCH_ENEMY, text=prose(chance, 40)))
                self._play(host, LetEscape(nemesis=ARCH_ENEMY, text=prose(chance, 40)))
            case 5 | 7:
                self._play(host, AddNote(text=prose(chance, 15), is_loose=True))
                for end in loose_ends(self.latest)[:1]:
                    self._play(host, TieOff(key=end.key, text=end.text))
            case 8:
                self._play(host, DefeatNemesis(nemesis=name, text=prose(chance, 40)))
