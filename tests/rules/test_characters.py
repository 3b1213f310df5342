import pytest

from rules import CreateCharacter, Declare
from rules.actions.characters import (
    EditCharacter,
    Ready,
    Retire,
    SetDraftBonus,
    is_https,
    words_used,
)
from rules.actions.suggestions import SuggestTrait, TakeSuggestion
from rules.actions.traits import AddTrait, LowerTrait, RaiseTrait
from rules.model.events import CharacterChanged, DraftChanged
from rules.model.refusals import BadText, NoCharacter, NotAllowed, OutOfDate, OutOfRange
from tests.rules.sitting import ANN, BO, CY, DI, TRAITS, Sitting


@pytest.fixture
def table():
    """Ann has a draft, with a Pool of 4."""
    table = Sitting(bare=True)
    table.do(ANN, CreateCharacter(name="Altair", story="Sworn\nand sorry.", traits=TRAITS))
    return table


def free_traits(count):
    return tuple((f"Trait {number}", 0) for number in range(count))


def test_a_bonus_costs_twice_its_size(table):
    sheet = table.sheet(ANN)
    assert (sheet.pool, sheet.draft, sheet.story.text) == (4, True, "Sworn\nand sorry.")
    assert table.changes(CharacterChanged) == ["drafted"]


def test_creating_a_character_takes_a_seat(table):
    table.do(DI, CreateCharacter(name="Vega", player_name="Di"))
    assert (table.game.name_of(DI), table.sheet(DI).pool) == ("Di", 20)
    table.refuses(DI, CreateCharacter(name="Deneb"), NotAllowed, "already play Vega")


def test_a_draft_may_spend_every_die_and_have_25_traits(table):
    table.do(BO, CreateCharacter(name="Vega", traits=(("All", 10), *free_traits(24))))
    assert table.sheet(BO).pool == 0


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"name": "ALTAIR"}, BadText),
        ({"name": " "}, BadText),
        ({"story": "x" * 1501}, BadText),
        ({"traits": (("Sword", 11),)}, OutOfRange),
        ({"traits": (("Sword", -1),)}, OutOfRange),
        ({"traits": (("Sword", 1), ("sword", 1))}, BadText),
        ({"traits": free_traits(26)}, OutOfRange),
    ],
)
def test_a_character_that_cannot_be(table, fields, refusal):
    table.refuses(BO, CreateCharacter(**{"name": "Vega", **fields}), refusal)


def test_a_drafts_pool_follows_its_traits_as_they_stand(table):
    sword, horse, *_ = table.sheet(ANN).traits
    for action, pool in [
        (LowerTrait(trait="Love", bonus=1), 8),
        (RaiseTrait(trait="Love", bonus=2), 6),
        (AddTrait(name="Song", bonus=1), 4),
        (SetDraftBonus(trait=sword.id, bonus=0), 8),
        (SetDraftBonus(trait=horse.id, bonus=None), 10),
        (EditCharacter(name="Altair"), 10),
        (EditCharacter(name="Altair", traits=(("Song", 3),)), 14),
    ]:
        table.do(ANN, action)
        assert table.sheet(ANN).pool == pool
        assert len(table.events(DraftChanged)) == 1


def test_a_drafts_bonus_cannot_be_negative(table):
    sword = table.sheet(ANN).traits[0].id
    table.refuses(ANN, SetDraftBonus(trait=sword, bonus=-1), OutOfRange)


def test_a_suggestion_that_is_taken_keeps_its_author(table):
    draft = table.sheet(ANN).id
    table.do(BO, *(SuggestTrait(character=draft, name=name) for name in ("Song", "Scar", "Owl")))
    song = table.sheet(ANN).suggestions[0]
    table.do(ANN, TakeSuggestion(suggestion=song.id))
    assert table.sheet(ANN).traits[-1] == song
    table.do(ANN, EditCharacter(name="Altair", traits=(("Song", 1), ("Scar", 0), ("Mine", 0))))
    assert [trait.name.by for trait in table.sheet(ANN).traits] == [BO, BO, ANN]
    assert [trait.name.text for trait in table.sheet(ANN).suggestions] == ["Owl"]
    table.do(ANN, Ready())
    assert table.sheet(ANN).suggestions == ()


def test_suggestions_are_new_ones_from_the_others_and_seventy_five_at_most(table):
    draft = table.sheet(ANN).id
    table.refuses(ANN, SuggestTrait(character=draft, name="Song"), NotAllowed, "the others")
    table.refuses(BO, SuggestTrait(character=draft, name="sword"), BadText)
    table.do(BO, *(SuggestTrait(character=draft, name=name) for name, _ in free_traits(75)))
    table.refuses(CY, SuggestTrait(character=draft, name="Song"), OutOfRange)


@pytest.mark.parametrize("entering", [Ready(), Declare()])
def test_a_draft_enters_play_with_three_or_four_traits(table, entering):
    for count in (2, 5):
        table.do(ANN, EditCharacter(name="Altair", traits=free_traits(count)))
        table.refuses(ANN, entering, NotAllowed, "3 or 4 Traits")
    table.do(ANN, EditCharacter(name="Altair", traits=free_traits(3)), entering)
    assert table.changes(CharacterChanged) == ["entered"]
    assert not table.sheet(ANN).draft


def test_free_changes_end_in_play(table):
    table.do(ANN, Ready())
    sheet = table.sheet(ANN)
    table.refuses(ANN, Ready(), OutOfDate)
    table.refuses(ANN, SetDraftBonus(trait=sheet.traits[0].id, bonus=0), OutOfDate)
    table.refuses(BO, SuggestTrait(character=sheet.id, name="Song"), OutOfDate)
    table.refuses(ANN, EditCharacter(name="Altair", traits=()), NotAllowed, "one at a time")


def test_name_story_and_portrait_can_always_be_edited(table):
    table.knight(BO)
    table.do(ANN, Ready(), EditCharacter(name="Vega", story="New", portrait="https://a.org/b.png"))
    sheet = table.sheet(ANN)
    assert (sheet.name.text, sheet.story.text) == ("Vega", "New")
    assert sheet.portrait.text == "https://a.org/b.png"
    assert table.changes(CharacterChanged) == ["edited"]
    table.refuses(ANN, EditCharacter(name="sir bo"), BadText, "already")
    table.refuses(ANN, EditCharacter(name="Vega", portrait="http://a.org"), BadText, "https")


@pytest.mark.parametrize(
    "address", ["http://a.org", "https://", "https://a", "https://a.org/b c", "https://u@a.org"]
)
def test_a_portrait_address_is_plain_https(address):
    assert not is_https(address)


def test_a_button_acts_only_on_the_character_that_it_was_made_for(table):
    draft = table.sheet(ANN).id
    table.refuses(BO, Ready(character=draft), NotAllowed, "Ann’s character")
    table.do(ANN, Retire(character=draft), CreateCharacter(name="Vega"))
    table.refuses(ANN, Retire(character=draft), OutOfDate)


def test_retiring_ends_the_intention_and_keeps_the_seat(table):
    table.do(ANN, Declare(gamble=2), Retire())
    assert table.changes(CharacterChanged) == ["retired"]
    assert table.game.conflicts == ()
    table.refuses(ANN, Declare(), NoCharacter)


def test_no_story_has_no_words_and_an_erased_name_hides_none():
    table = Sitting(rules="pool")
    assert words_used(table.sheet(BO)) == 0
    table.do(BO, EditCharacter(name="Orrin", story="one,,two - three"))
    told = table.sheet(BO)
    assert words_used(told.but(name=told.name.but(text=""))) == words_used(told) == 2
