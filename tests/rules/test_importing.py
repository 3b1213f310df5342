from rules import CreateCharacter, Declare
from rules.actions.characters import EditCharacter
from rules.actions.crossing_off import Pledge
from rules.actions.deaths_door import HoldDeadly, Stake
from rules.actions.erasure import Forget
from rules.actions.importing import Claim, Resume, portable
from rules.actions.nemeses import AddNemesis, AdoptNemesis, CallNemesis
from rules.actions.seats import EndGame, Leave, MarkAway
from rules.actions.settings import ChangeSettings
from rules.actions.traits import RenameTrait
from rules.model.events import Claimed, GameChanged
from rules.model.refusals import AtDeathsDoor, NotAllowed, OutOfDate
from rules.model.state import Game
from rules.model.text import Name
from tests.rules.sitting import ANN, BO, CY, DI, EVE, Sitting


def claim(table, former):
    return Claim(former=former, player_name="Newcomer")


def test_characters_and_nemeses_travel_and_nothing_that_is_open():
    table = Sitting()
    table.win(ANN)
    table.do(BO, Leave())
    table.do(CY, MarkAway())
    adopt = AdoptNemesis(lineage="9:4", name=Name(text="Wolf", by=ANN), about=None, bonus=3)
    table.do(ANN, Declare(), adopt, CallNemesis(nemesis="Wolf"), Pledge(nemesis="Wolf", dice=1))
    game = portable(table.game)
    (wolf,) = game.nemeses
    assert game.players == game.departed == game.conflicts == game.results == game.undoable == ()
    assert (game.host, wolf.lineage, wolf.encounter, wolf.collection) == (None,) * 4
    assert [(p.id, p.away) for p in game.unclaimed] == [(BO, False), (ANN, False), (CY, False)]
    assert portable(game) == game


def test_the_importer_hosts_a_game_that_is_marked_and_out_of_the_gallery():
    table = Sitting()
    table.do(ANN, ChangeSettings(gallery=True), EndGame())
    table.move_house(DI)
    game = table.game
    assert (game.host, game.imported, game.ended, game.settings.gallery) == (DI, True, False, False)
    assert (table.changes(GameChanged), game.name_of(DI)) == (["imported"], "Importer")
    table.refuses(EVE, Resume(player_name="Eve"), NotAllowed)


def test_a_character_is_claimed_once_by_someone_who_has_none():
    table = Sitting()
    knight, claiming = table.sheet(BO), claim(table, BO)
    table.move_house(DI)
    table.do(EVE, claiming)
    (event,) = table.events(Claimed)
    assert (event.who.player, table.sheet(EVE), table.sheet(BO)) == (EVE, knight, None)
    assert table.game.name_of(EVE) == "Newcomer"
    table.refuses(DI, claiming, OutOfDate)
    table.refuses(EVE, claim(table, CY), NotAllowed, "already play")


def test_deaths_door_travels_with_its_character():
    table = Sitting()
    table.do(BO, Stake(door=table.door(ANN), dice=2))
    table.move_house(DI, place=7)
    table.do(DI, claim(table, ANN))
    assert (table.game.door_of(DI).place, table.game.door_of(DI).stakes) == (7, ())
    table.refuses(DI, Declare(), AtDeathsDoor)


def test_a_claimant_who_is_forgotten_takes_their_former_texts_along():
    table = Sitting()
    table.do(ANN, AddNemesis(name="Wolf"))
    table.do(BO, AddNemesis(name="Owl"))
    table.move_house(DI)
    table.do(DI, claim(table, ANN))
    table.move_house(EVE)
    table.do(EVE, claim(table, DI), Forget())
    assert [nemesis.name.text for nemesis in table.game.nemeses] == ["", "Owl"]


def test_an_import_keeps_the_latest_28_characters():
    table = Sitting(1)
    for house in range(2):
        for visitor in range(100, 115):
            table.do(visitor, CreateCharacter(name=f"Knight {house} {visitor}"), Leave())
        table.move_house(DI)
    names = [player.character.name.text for player in table.game.unclaimed]
    assert (len(names), names[0], names[-1]) == (28, "Knight 0 103", "Knight 1 114")


def test_a_file_names_no_place_and_no_lapse():
    table = Sitting()
    table.do(ANN, HoldDeadly(result=table.fail(ANN, place=7)))
    adopt = AdoptNemesis(lineage="9:4", name=Name(text="Wolf", by=BO), about=None, bonus=2)
    table.do(BO, adopt, Pledge(nemesis="Wolf", dice=2))
    assert table.game.seated(CY).lapsed
    game = Game.model_validate_json(portable(table.game).model_dump_json(), strict=True)
    assert (game.doors[0].place, game.fallen[0].lineage) == (0, None)
    assert not any(player.lapsed for player in game.unclaimed)


def test_the_importer_of_a_game_with_a_gm_is_its_gm():
    table = Sitting(rules="pool")
    table.move_house(DI)
    assert table.game.gm == DI
    table.refuses(DI, claim(table, BO), NotAllowed, "GM holds no character")


def test_a_claimant_answers_for_the_texts_that_came_with_the_character():
    table = Sitting()
    table.move_house(DI)
    table.do(DI, claim(table, ANN))
    table.do(EVE, claim(table, BO))
    assert (table.game.selves(DI), table.game.selves(EVE)) == ({DI, ANN}, {EVE, BO})


def test_an_edit_keeps_the_authors_of_what_it_leaves_alone():
    table = Sitting()
    edit = EditCharacter(name="Sir Ann", story="Sworn.", portrait="https://a.org/b.png")
    table.do(ANN, edit)
    knight = table.sheet(ANN)
    table.move_house(DI)
    table.do(DI, claim(table, ANN), edit, RenameTrait(trait="Sword", to="Sword"))
    assert table.sheet(DI) == knight
