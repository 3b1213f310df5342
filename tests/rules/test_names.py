import pytest

from rules.actions.characters import OWN_TRAIT
from rules.model.names import label, match, suggest
from rules.model.refusals import NotFound, OutOfDate
from rules.model.state import Trait
from rules.model.text import Name


def named(*names):
    return [Trait(id=number, name=Name(text=name, by=1)) for number, name in enumerate(names, 1)]


TRAITS = named("Winter's oath", "Swordplay", "Sword", "Café", "Straße", "Twin (+2)", "Twin")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("winter’s  OATH", "Winter's oath"),
        (" winter'soath\u200b", "Winter's oath"),
        ("CAFE\u0301", "Café"),
        ("STRASSE", "Straße"),
        ("Ｓword", "Sword"),
        ("sword", "Sword"),
        ("swordp", "Swordplay"),
        ("w", "Winter's oath"),
        ("Sword (+12) ", "Sword"),
        ("Twin (+2)", "Twin (+2)"),
        (4, "Café"),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, meant):
    assert match(TRAITS, typed, OWN_TRAIT).name.text == meant


@pytest.mark.parametrize("trait", named("Sword", "Twin (+2)", "x" * 80, ""))
def test_a_label_works_as_well_as_a_name(trait):
    assert match([*named("x" * 79), trait], label(trait, 20), OWN_TRAIT) is trait


@pytest.mark.parametrize(
    ("things", "typed", "saying"),
    [
        (TRAITS, "swo", "could be “Swordplay” or “Sword”"),
        (TRAITS, "wintre's oath", "Did you mean “Winter's oath”"),
        (TRAITS, "zzz", "Choose from “Winter's oath”, .*“Straße” or 2 more"),
        (TRAITS[:5], "zzz", r"“Café” or “Straße”\."),
        (TRAITS[:1], " ", "Choose from"),
        ([], "Sword", "No Trait of yours is called “Sword”. There are none"),
    ],
)
def test_a_miss_says_what_could_be_meant(things, typed, saying):
    with pytest.raises(NotFound, match=saying):
        match(things, typed, OWN_TRAIT)


def test_an_id_that_is_gone_is_out_of_date():
    with pytest.raises(OutOfDate):
        match(TRAITS, 99, OWN_TRAIT)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", ["Old sword", "Swordplay", "Sword", "Horse"]),
        ("SWORD (+1)", ["Sword", "Swordplay", "Old sword"]),
        ("hrose", ["Horse"]),
        ("zzz", []),
    ],
)
def test_suggestions_come_best_first(typed, offered):
    traits = named("Old sword", "Swordplay", "Sword", "Horse")
    assert [trait.name.text for trait in suggest(traits, typed)] == offered
