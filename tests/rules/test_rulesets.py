import pytest

from rules import Cast, CreateCharacter, Declare, Give, Narrate, Vote
from rules.actions.characters import EditCharacter, Ready
from rules.actions.deaths_door import HoldDeadly
from rules.actions.intentions import Revise
from rules.actions.monologues import EndMonologue, TakeDie
from rules.actions.nemeses import AddNemesis
from rules.actions.sessions import EndSession
from rules.actions.settings import ChangeSettings
from rules.actions.traits import AddTrait, LowerTrait
from rules.model.events import ConflictChanged
from rules.model.refusals import BadText, NotAllowed, OutOfDate, OutOfRange, StillWaiting
from tests.rules.sitting import ANN, BO, CY, DI, Sitting

GM = ANN


def words(count):
    return " ".join(["snow"] * count)


@pytest.mark.parametrize(
    ("rules", "face", "pool", "narrator"),
    [("pool", 2, 2, GM), ("pool", 1, 6, BO), ("anti-pool", 2, 7, GM), ("anti-pool", 1, 2, BO)],
)
def test_the_published_example(rules, face, pool, narrator):
    table = Sitting(rules=rules)
    assert table.pools() == [6, 6]
    table.do(BO, Declare(trait="Horse", gamble=4))
    table.do(GM, Give(dice=2))
    assert table.changes(ConflictChanged) == ["given"]
    table.faces = [face]
    table.do(BO, Cast())
    (result,) = table.game.results
    handfuls = [(h.source, h.player, len(h.faces)) for h in result.roll.handfuls]
    assert handfuls == [("trait", BO, 1), ("gm", GM, 2), ("gamble", BO, 4)]
    assert (table.pools(), result.narrator) == ([pool, 6], narrator)


def test_only_in_the_pool_may_a_winner_take_a_die():
    table = Sitting(rules="pool")
    table.do(BO, TakeDie(result=table.win(BO, gamble=4)))
    assert (table.pools(), table.game.results[0].narrator) == ([7, 6], GM)
    table = Sitting(rules="anti-pool")
    table.refuses(BO, TakeDie(result=table.win(BO)), OutOfDate)


def test_the_gm_gives_one_to_three_dice_or_one_by_silence():
    table = Sitting(rules="pool")
    table.do(BO, Declare())
    table.refuses(CY, Vote(choice="lend"), NotAllowed, "no votes")
    table.refuses(GM, Give(dice=0), OutOfRange)
    table.refuses(GM, Give(dice=4), OutOfRange)
    table.do(GM, Give(dice=1), Give(dice=3))
    table.do(BO, Revise(want="Less"))
    table.refuses(BO, Cast(), StillWaiting, r"for Ann\.")
    assert len(table.result(table.cast(BO)).roll.faces) == 1


def test_the_gm_alone_narrates_failures_holds_them_deadly_and_ends_monologues():
    table = Sitting(rules="pool")
    failure, victory = table.fail(BO), table.win(CY)
    table.refuses(CY, Narrate(text="Mine", result=failure), NotAllowed, "Ann narrates")
    table.refuses(CY, HoldDeadly(result=failure), NotAllowed, "GM")
    table.refuses(BO, EndMonologue(result=victory), NotAllowed, "GM")
    table.do(GM, HoldDeadly(result=failure), EndMonologue(result=victory))
    assert [result.turn for result in table.game.results] == ["deadly", "cut_short"]


@pytest.mark.parametrize(("on", "face", "narrator"), [(True, 6, BO), (True, 5, GM), (False, 6, GM)])
def test_a_failure_that_shows_a_six_may_be_a_monologue_of_defeat(on, face, narrator):
    table = Sitting(rules="pool")
    table.do(GM, ChangeSettings(monologue_of_defeat=on))
    table.do(BO, Declare(gamble=2))
    assert table.result(table.cast(BO, face)).narrator == narrator
    assert table.pools() == [4, 6]
    table.refuses(GM if narrator == BO else BO, Narrate(text="Mine"), NotAllowed)


def test_there_are_no_nemeses_and_no_lowering_in_play():
    table = Sitting(rules="anti-pool")
    table.refuses(BO, AddNemesis(name="Wolf"), NotAllowed, "Anti-Pool has no Nemeses")
    table.refuses(BO, LowerTrait(trait="Sword", bonus=1), NotAllowed, "no rule for lowering")
    table.do(BO, LowerTrait(trait="Love", bonus=0))
    table.do(DI, CreateCharacter(name="Damart"), AddTrait(name="Magic", bonus=3))
    table.do(DI, LowerTrait(trait="Magic", bonus=1), Ready())
    assert table.pools() == [6, 6, 14]


def test_a_story_has_fifty_words_besides_the_name():
    table = Sitting(rules="pool", bare=True)
    table.refuses(BO, CreateCharacter(name="Damart", story=words(51)), BadText, "it has 51")
    table.do(BO, CreateCharacter(name="Damart", story=f"DAMART — Damart’s {words(50)}"))
    table.refuses(BO, EditCharacter(name="Damart", story=f"Damartian {words(50)}"), BadText)


def test_a_story_grows_by_fifteen_words_a_session_and_thirty_can_be_saved():
    table = Sitting(rules="pool")
    table.do(BO, EditCharacter(name="Damart", story=words(50)))
    allowed = []
    for _ in range(3):
        table.fail(BO)
        table.do(GM, EndSession())
        allowed.append((table.sheet(BO).story_words, table.sheet(CY).story_words))
    assert allowed == [(65, 50), (80, 50), (80, 50)]
