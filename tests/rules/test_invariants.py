import pytest

from rules import CreateCharacter, Declare, Vote
from rules.actions.crossing_off import Pledge
from rules.actions.deaths_door import Stake
from rules.actions.nemeses import AddNemesis
from rules.actions.scenes import NewScene
from rules.model import invariants
from rules.model.base import put
from rules.model.state import Ballot, Player, Share, Thread, Trait, Undoable
from rules.play import UNSTARTED
from tests.rules.sitting import ANN, BO, CY, DI, Sitting


@pytest.fixture(scope="module")
def game():
    """Ann has declared, Bo has voted and pledged, Cy is at the door, and Di has a draft."""
    table = Sitting()
    table.do(CY, Stake(door=table.door(CY), dice=1))
    table.do(DI, CreateCharacter(name="Draft", player_name="Di"))
    table.do(ANN, Declare(trait="Sword", gamble=2))
    table.do(ANN, *(AddNemesis(name=name, bonus=3) for name in ("Wolf", "Owl", "Eel")))
    table.do(BO, Vote(choice="lend"), Pledge(nemesis="Wolf", dice=2), NewScene())
    return table.game


def player(game, who, **changes):
    return game.but(players=put(game.players, game.seated(who).but(**changes)))


def sheet(game, who, **changes):
    return player(game, who, character=game.character_of(who).but(**changes))


def trait(game, **changes):
    traits = game.character_of(BO).traits
    return sheet(game, BO, traits=(traits[0].but(**changes), *traits[1:]))


def first(game, field, **changes):
    item, *rest = getattr(game, field)
    return game.but(**{field: (item.but(**changes), *rest)})


def twice(game, field):
    items = getattr(game, field)
    return game.but(**{field: (*items, items[0].but(id=0))})


def in_thread(game, key):
    return first(game, "scenes", thread=Thread(key=key, name=game.name))


def strangers(game, field, count):
    players = tuple(Player(id=100 + number, name=game.name) for number in range(count))
    return game.but(**{field: players}, last_player=999)


FAULTS = [
    ("listed twice", lambda g: g.but(departed=(Player(id=BO, name=g.name),))),
    ("listed twice", lambda g: g.but(departed=(Player(id=0, name=g.name),))),
    ("never given out", lambda g: g.but(last_player=CY)),
    ("more players than seats", lambda g: g.but(settings=g.settings.but(seats=3))),
    ("host has no seat", lambda g: g.but(host=9)),
    ("GM holds a character", lambda g: g.but(rules="pool")),
    ("too many characters", lambda g: strangers(g, "departed", 21)),
    ("too many characters", lambda g: strangers(g, "unclaimed", 57)),
    ("too many steps", lambda g: g.but(undoable=(Undoable(step=1, by=ANN),) * 11)),
    ("two characters share", lambda g: sheet(g, BO, name=g.character_of(ANN).name)),
    ("two Nemeses share", lambda g: first(g, "nemeses", name=g.nemeses[1].name)),
    ("two Traits share", lambda g: sheet(g, BO, suggestions=g.character_of(ANN).traits)),
    ("Pool is out of range", lambda g: sheet(g, BO, pool=-1)),
    ("Pool is out of range", lambda g: sheet(g, BO, pool=1000)),
    ("too many Traits", lambda g: sheet(g, BO, traits=(Trait(id=1, name=g.name),) * 26)),
    ("Trait’s Bonus", lambda g: trait(g, bonus=-1)),
    ("Trait’s Bonus", lambda g: trait(g, bonus=21)),
    ("draft’s Pool", lambda g: sheet(g, DI, pool=19)),
    ("no roller", lambda g: player(g, ANN, away=True)),
    ("no roller", lambda g: first(g, "conflicts", player=DI)),
    ("two conflicts", lambda g: twice(g, "conflicts")),
    ("declares at death’s door", lambda g: first(g, "conflicts", player=CY)),
    ("gamble is out of range", lambda g: first(g, "conflicts", gamble=10)),
    ("Trait is missing", lambda g: first(g, "conflicts", trait=0)),
    ("no voter", lambda g: first(g, "conflicts", ballots=(Ballot(player=ANN, choice="lend"),))),
    ("no voter", lambda g: first(g, "conflicts", ballots=g.conflicts[0].ballots * 2)),
    ("nobody is at", lambda g: first(g, "doors", player=DI)),
    ("two doors", lambda g: twice(g, "doors")),
    ("wait does not follow", lambda g: first(g, "doors", wait=None)),
    ("holds stakes", lambda g: first(player(g, CY, away=True), "doors", wait=None)),
    ("has no Nemeses", lambda g: sheet(g, DI, pool=15).but(rules="pool", host=None)),
    ("too many Nemeses", lambda g: g.but(fallen=g.nemeses[:1] * 101)),
    ("a Bonus is out of range", lambda g: first(g, "nemeses", bonus=2)),
    ("a Bonus is out of range", lambda g: first(g, "nemeses", bonus=100)),
    ("holder is missing", lambda g: first(g, "nemeses", holders=(0,))),
    ("holder is missing", lambda g: first(g, "nemeses", holders=g.nemeses[0].holders * 2)),
    ("too large", lambda g: g.but(nemeses=tuple(n.but(encounter=0) for n in g.nemeses))),
    ("negative", lambda g: first(g, "doors", stakes=(Share(player=BO, dice=1).but(dice=-1),))),
    ("nobody owns", lambda g: first(g, "doors", stakes=(Share(player=BO, dice=3),))),
    ("nobody owns", lambda g: first(g, "doors", stakes=(Share(player=DI, dice=1),))),
    ("nobody owns", lambda g: player(g, BO, away=True)),
    ("id is used twice", lambda g: trait(g, id=g.doors[0].id)),
    ("id is used twice", lambda g: g.but(last_id=3)),
    ("id is used twice", lambda g: first(g, "scenes", id=g.last_id + 1)),
    ("id is used twice", lambda g: first(g, "scenes", id=g.doors[0].id)),
    ("id is used twice", lambda g: g.but(scenes=in_thread(g, "a").scenes + g.scenes)),
    ("two scenes", lambda g: twice(g, "scenes")),
    ("two scenes", lambda g: twice(in_thread(g, "a"), "scenes")),
]


@pytest.mark.parametrize(("fault", "damage"), FAULTS, ids=[fault for fault, _ in FAULTS])
def test_each_invariant_can_fail(game, fault, damage):
    invariants.check(game)
    with pytest.raises(invariants.BrokenGame, match=fault):
        invariants.check(damage(game))


def test_the_bounds_themselves_are_allowed(game):
    for sound in (UNSTARTED, trait(game, bonus=20), strangers(game, "unclaimed", 56)):
        assert invariants.check(sound) is None
