"""Games played through the real rules, with scripted dice."""

from datetime import UTC, datetime, timedelta

from bot.lore.knights import knights
from rules.actions.casting import Cast
from rules.actions.characters import CreateCharacter, Ready
from rules.actions.deaths_door import FinalRoll, HoldDeadly, Stake
from rules.actions.importing import Resume, portable
from rules.actions.intentions import Declare
from rules.actions.mistakes import Undo
from rules.actions.seats import Start
from rules.actions.votes import Give, MakeOffer, TakeOffer, Vote
from rules.play import UNSTARTED, play

ANA, BO, CY, GM = 1, 2, 3, 4
PLAYERS = {ANA: "Ana", BO: "Bo", CY: "Cy"}


class Table:
    """Ana, Bo and Cy play Ilvane, Torhal and Senneth. Gil is the GM, if the rules have one."""

    def __init__(self, rules="poolaris", name="The Last Winter", seated=True):
        self.game, self.entries, self.before = UNSTARTED, [], {}
        self.now = datetime(2031, 1, 5, 19, tzinfo=UTC)
        host, called = (ANA, "Ana") if rules == "poolaris" else (GM, "Gil")
        self.do(host, Start(player_name=called, name=name, rules=rules))
        for player, knight in zip(PLAYERS if seated else (), knights(), strict=False):
            self.enter(player, knight.name, knight.story, knight.traits)

    def do(self, by, action, faces=()):
        """Play an action. Any dice beyond `faces` show 2."""
        self.now += timedelta(seconds=1)
        before = self.game
        self.game, entry = play(
            before, action, by=by, now=self.now, dice=lambda count: [*faces, *[2] * count][:count]
        )
        self.before[entry.step] = before
        self.entries.append(entry)

    def enter(self, player, name, story="", traits=(("A", 1), ("B", 1), ("C", 1)), called=None):
        called = called or PLAYERS[player]
        self.do(player, CreateCharacter(name=name, story=story, traits=traits, player_name=called))
        self.do(player, Ready())

    def others(self, roller):
        return [player.id for player in self.game.present if player.id != roller]

    def roll(self, roller, faces=(), *, bargain=None, **intention):
        """Play a conflict in which everyone lends, or the GM gives two, and return its id."""
        self.do(roller, Declare(**intention))
        if bargain:
            self.do(self.others(roller)[0], MakeOffer(terms=bargain))
            self.do(roller, TakeOffer(offer=self.game.conflict_of(roller).offers[0].id))
        if self.game.gm:
            self.do(self.game.gm, Give(dice=2))
        else:
            for other in self.others(roller):
                self.do(other, Vote(choice="lend"))
        self.do(roller, Cast(), faces)
        return self.game.results[-1].id

    def open_door(self, roller, **intention):
        self.do(roller, HoldDeadly(result=self.roll(roller, **intention)))
        return self.game.door_of(roller).id

    def final_roll(self, roller, door, stakes, faces=()):
        for player in self.game.present:
            self.do(player.id, Stake(door=door, dice=stakes.get(player.id, 0)))
        self.do(roller, FinalRoll(door=door), faces)

    def undo(self):
        latest = self.game.undoable[-1]
        self.do(latest.by, Undo(before=self.before[latest.step]))

    def move_house(self, importer, name):
        self.game = portable(self.game)
        self.do(importer, Resume(player_name=name))

    def session(self, number):
        return [entry for entry in self.entries if entry.session == number]
