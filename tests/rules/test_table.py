import pytest

from rules import Cast, CreateCharacter, Declare, Give, Start, Vote
from rules.actions.characters import Retire
from rules.actions.seats import EndGame, Here, Join, Leave, MarkAway, Remove, SetHost
from rules.actions.settings import ChangeSettings
from rules.model.events import CharacterChanged, GameChanged, SeatChanged, SettingsChanged
from rules.model.refusals import BadText, NoGame, NotAllowed, NotSeated, OutOfRange
from tests.rules.sitting import ANN, BO, CY, DI, EVE, FAY, Sitting


def seats(table):
    return [(event.change, event.player) for event in table.events(SeatChanged)]


def test_whoever_starts_a_game_is_seated_and_hosts():
    table = Sitting(1, bare=True)
    assert (table.game.host, table.game.name.text, table.game.session) == (ANN, "Poolaris", 1)
    assert table.changes(GameChanged) == ["started"]
    assert seats(table) == [("joined", ANN)]
    table.refuses(ANN, Start(player_name="Ann"), NotAllowed, "already started")


@pytest.mark.parametrize(("pace", "wait"), [("live", 120), ("by-post", 86_400)])
def test_the_pace_sets_the_wait(pace, wait):
    game = Sitting(1, pace=pace, name="Long Night").game
    assert (game.settings.wait, game.name.text, game.name.by) == (wait, "Long Night", ANN)


def test_five_seats_until_the_host_sets_more():
    table = Sitting(5, bare=True)
    table.refuses(FAY, Join(player_name="Fay"), OutOfRange, "Every seat")
    table.do(ANN, ChangeSettings(seats=6))
    table.do(FAY, Join(player_name="Fay"))
    table.refuses(FAY, Join(player_name="Fay"), NotAllowed, "already have a seat")


@pytest.mark.parametrize(("nickname", "name"), [("\u200b", "Player 2"), ("x" * 99, "x" * 80)])
def test_no_nickname_costs_a_seat(nickname, name):
    table = Sitting(1)
    table.do(BO, Join(player_name=nickname))
    assert table.game.name_of(BO) == name


def test_an_onlooker_cannot_vote():
    table = Sitting()
    table.do(ANN, Declare())
    table.refuses(DI, Vote(choice="veto"), NotSeated, "Join")


@pytest.mark.parametrize("going", [MarkAway(), Leave()])
def test_going_withdraws_the_intention_and_frees_its_dice(going):
    table = Sitting()
    table.do(BO, Declare(gamble=3), going)
    assert (table.game.conflicts, table.game.free_dice(BO)) == ((), 4)


@pytest.mark.parametrize(("going", "lenders"), [(MarkAway(), [BO, CY]), (Leave(), [CY])])
def test_only_leaving_withdraws_a_vote(going, lenders):
    table = Sitting()
    table.do(ANN, Declare())
    table.do(BO, Vote(choice="lend"))
    table.do(CY, Vote(choice="lend"))
    table.do(BO, going)
    assert table.game.conflicts[0].voted("lend") == lenders


@pytest.mark.parametrize("action", [Here(), Join(player_name="Bo"), Declare()])
def test_any_action_makes_a_player_present(action):
    table = Sitting()
    table.do(BO, MarkAway())
    assert seats(table) == [("away", BO)]
    table.refuses(BO, MarkAway(), NotAllowed, "already")
    table.do(BO, action)
    assert seats(table) == [("back", BO)]
    assert not table.game.seated(BO).away


def test_another_can_be_marked_away_only_after_letting_a_wait_run_out():
    table = Sitting(4)
    table.do(ANN, Declare())
    table.do(DI, Vote(choice="accept"), MarkAway())
    table.wait(119)
    table.refuses(CY, MarkAway(player=BO), NotAllowed, "Only Bo or the host")
    table.wait(1)
    table.do(CY, Here())
    table.refuses(DI, MarkAway(player=CY), NotAllowed, "Only Cy or the host")
    table.refuses(ANN, MarkAway(player=FAY), NotAllowed, "no seat")
    table.do(DI, MarkAway(player=BO))
    assert seats(table) == [("back", DI), ("away", BO)]
    assert not table.game.seated(BO).lapsed


def test_the_host_marks_anyone_away_at_any_time():
    table = Sitting()
    table.do(ANN, MarkAway(player=BO))
    assert seats(table) == [("away", BO)]


def test_a_player_who_joins_again_gets_their_character_back():
    table = Sitting()
    knight = table.sheet(BO)
    table.do(BO, MarkAway(), Leave())
    assert seats(table) == [("left", BO)]
    table.do(BO, Join(player_name="Bodil"))
    assert seats(table) == [("joined", BO)]
    assert [player.id for player in table.game.present] == [ANN, CY, BO]
    assert (table.sheet(BO), table.game.name_of(BO), table.game.departed) == (knight, "Bodil", ())


def test_only_the_latest_twenty_characters_of_those_who_left_are_kept():
    table = Sitting(1)
    for visitor in range(2, 23):
        table.do(visitor, CreateCharacter(name=f"Knight {visitor}"), Leave())
    assert table.changes(CharacterChanged) == ["faded"]
    assert [player.id for player in table.game.departed] == list(range(3, 23))


def test_a_leaving_host_passes_to_the_longest_seated_present_player():
    table = Sitting(4)
    table.do(BO, MarkAway())
    table.do(ANN, Leave())
    assert seats(table) == [("left", ANN), ("hosts", CY)]


def test_with_nobody_present_the_next_to_play_hosts():
    table = Sitting(2)
    table.do(BO, MarkAway())
    table.do(ANN, Leave())
    assert table.game.host is None
    table.do(BO, Here())
    assert table.game.host == BO


def test_the_host_hands_over_or_is_replaced_while_away():
    table = Sitting()
    table.refuses(BO, SetHost(), NotAllowed, r"Only the host \(Ann\)")
    table.refuses(ANN, SetHost(), NotAllowed, "already the host")
    table.do(ANN, SetHost(player=BO))
    table.do(BO, MarkAway())
    table.refuses(CY, SetHost(player=ANN), NotAllowed, "Only the host")
    table.do(CY, SetHost())
    assert table.game.host == CY


def test_an_away_host_who_asks_to_host_is_simply_back():
    table = Sitting()
    table.do(ANN, MarkAway(), SetHost())
    assert seats(table) == [("back", ANN)]


@pytest.mark.parametrize(
    "action", [Remove(player=CY), EndGame(), ChangeSettings(seats=4), SetHost(player=CY)]
)
def test_housekeeping_is_for_the_host_or_a_manager(action):
    table = Sitting()
    table.refuses(BO, action, NotAllowed, "Only the host")
    table.do(DI, action.but(as_manager=True))
    assert not table.game.seated(DI)


def test_a_removed_player_keeps_their_character():
    table = Sitting()
    table.do(ANN, Remove(player=BO))
    assert seats(table) == [("removed", BO)]
    assert table.game.departed[0].character.name.text == "Sir Bo"


def test_an_ended_game_has_nothing_open_and_takes_no_more_steps():
    table = Sitting()
    table.door(CY)
    table.do(BO, Declare())
    table.do(ANN, EndGame())
    assert table.changes(GameChanged) == ["ended"]
    assert (table.game.conflicts, table.game.doors, table.game.results) == ((), (), ())
    table.refuses(BO, Cast(), NoGame, "ended")


def test_settings_change_only_what_is_given():
    table = Sitting()
    before = table.game.settings
    table.do(ANN, ChangeSettings(wait=30, seats=3), ChangeSettings(gallery=True))
    assert table.game.settings == before.but(wait=30, seats=3, gallery=True)
    assert table.game.name.text == "Poolaris"
    table.do(ANN, ChangeSettings(name="Thaw", wait=604_800, seats=8))
    (event,) = table.events(SettingsChanged)
    assert (event.before.wait, event.after.wait) == (30, 604_800)
    assert event.renamed == table.game.name
    assert table.game.name.text == "Thaw"


@pytest.mark.parametrize(
    ("rules", "change", "refusal"),
    [
        ("poolaris", {"seats": 2}, OutOfRange),
        ("poolaris", {"seats": 9}, OutOfRange),
        ("poolaris", {"wait": 29}, OutOfRange),
        ("poolaris", {"wait": 604_801}, OutOfRange),
        ("poolaris", {"name": " "}, BadText),
        ("poolaris", {"monologue_of_defeat": True}, NotAllowed),
        ("pool", {"trade_monologue": True}, NotAllowed),
        ("pool", {"gallery": True}, NotAllowed),
    ],
)
def test_a_setting_that_cannot_be(rules, change, refusal):
    Sitting(rules=rules, bare=True).refuses(ANN, ChangeSettings(**change), refusal)


def test_a_player_who_is_alone_may_keep_the_table_to_one_seat():
    table = Sitting(1)
    table.do(ANN, ChangeSettings(seats=1))
    table.refuses(BO, Join(player_name="Bo"), OutOfRange)


def test_the_gm_uses_up_no_seat_holds_no_character_and_cannot_leave():
    table = Sitting(6, rules="pool", bare=True)
    assert (table.game.gm, table.game.seats_taken) == (ANN, 5)
    table.refuses(ANN, CreateCharacter(name="Mine"), NotAllowed, "GM holds no character")
    table.refuses(ANN, Leave(), NotAllowed, "cannot leave")
    table.refuses(EVE, Remove(player=ANN, as_manager=True), NotAllowed, "cannot be removed")


def test_the_gm_hands_over_only_to_someone_with_no_character():
    table = Sitting(rules="pool")
    table.refuses(ANN, SetHost(player=BO), NotAllowed, "must retire")
    table.do(BO, Retire())
    table.do(ANN, SetHost(player=BO))
    table.do(CY, Declare())
    table.refuses(ANN, Give(dice=2), NotAllowed, "Only a GM")
    table.do(BO, Give(dice=2))


def test_a_player_who_lapsed_and_left_comes_back_with_a_clean_slate():
    table = Sitting()
    table.fail(ANN)
    table.do(ANN, Remove(player=BO))
    table.wait(24 * 60 * 60)
    table.do(BO, Join(player_name="Bo"))
    assert not table.game.seated(BO).lapsed


def test_an_empty_pool_can_gamble_only_nothing():
    table = Sitting()
    table.set_pools(0, 4, 4)
    table.refuses(ANN, Declare(gamble=1), OutOfRange, "only 0")
