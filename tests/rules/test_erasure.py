from rules import Declare, Join, Narrate
from rules.actions.characters import EditCharacter
from rules.actions.erasure import Forget, texts_in
from rules.actions.nemeses import AddNemesis, CallNemesis
from rules.actions.seats import EndGame, Here, Leave, SetHost
from rules.engine import Attempt
from rules.model.events import CharacterChanged
from tests.rules.sitting import ANN, BO, CY, DI, Sitting, run


def authors(*models):
    return {text.by for text in texts_in(models) if text.text}


def test_a_forgotten_player_leaves_no_text_and_a_game_that_plays_on():
    table = Sitting()
    table.fail(ANN)
    table.do(BO, Narrate(text="Secret"), AddNemesis(name="Secret"), Declare(want="Secret"))
    table.do(BO, EditCharacter(name="Secret", story="Secret"), Forget())
    assert "Secret" not in table.game.model_dump_json() + table.last.entry.model_dump_json()
    assert authors(table.game, table.last.entry) >= {ANN, CY}
    assert (table.changes(CharacterChanged), table.game.seated(BO)) == (["faded"], None)
    (nemesis,) = table.game.nemeses
    assert (str(nemesis.name), table.game.name_of(BO)) == ("(erased name)", "a former player")
    table.do(ANN, CallNemesis(nemesis=f"(erased name {nemesis.id})"))


def test_asking_in_a_thread_leaves_no_text_either():
    table = Sitting()
    outcome = run(table.engine.attempt(table.id, Attempt(BO, Forget(), thread=("a", "Secret"))))
    assert BO not in authors(outcome.game, outcome.entry)


def test_a_forgotten_player_comes_back_as_someone_new():
    table = Sitting()
    table.do(BO, Leave(), Forget(), Join(player_name="Bo"))
    assert (table.last.table.players[BO], table.game.departed) == (4, ())


def test_one_can_be_forgotten_after_the_end():
    table = Sitting()
    table.do(ANN, EndGame(), Forget())
    assert ANN not in authors(table.game)


def test_nobody_becomes_gm_unasked():
    table = Sitting(rules="pool")
    table.do(ANN, Forget())
    table.do(BO, Here())
    table.do(DI, Join(player_name="Di"))
    assert table.game.gm is None
    assert len(table.result(table.fail(BO)).roll.faces) == 1
    table.do(DI, SetHost())
    assert table.game.gm == DI
