from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.character.trait_lines import read_trait_lines, write_trait_lines
from rules.model.refusals import BadText
from rules.model.state import Trait
from rules.model.text import Name


@pytest.mark.parametrize(
    "line",
    [
        "Driven by love +3",
        "Driven by love+3",
        "  Driven  by\tlove + 3 ",
        "Driven by love (+3)",
        "Driven by love [3]",
        "Driven by love: 3",
        "Driven by love: +3.",
        "Driven by love, +3",
        "Driven by love – +3",
        "Driven by love = 3",
        "Driven by love +3 dice",
        "Driven by love ＋３",
        "Driven by love\u00a0+3",
        "+3 Driven by love",
        "(+3) Driven by love",
        "- Driven by love +3",
        "•Driven by love +3",
        "1. Driven by love +3",
        "\ufeffDriven by love +3\r\n\r\n",
    ],
)
def test_a_bonus_as_people_type_it(line):
    assert read_trait_lines(line) == (("Driven by love", 3),)


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Sword +2, Horse +1; Oath", [("Sword", 2), ("Horse", 1), ("Oath", 0)]),
        ("Cold, proud and tired +1", [("Cold, proud and tired", 1)]),
        ("Keeper of Gate 7 +0\n\nBorn in 1066", [("Keeper of Gate 7", 0), ("Born in 1066", 0)]),
        ("Sword (broken)\rWell-read", [("Sword (broken)", 0), ("Well-read", 0)]),
        ("", []),
    ],
)
def test_names_are_left_whole(text, traits):
    assert list(read_trait_lines(text)) == traits


@pytest.mark.parametrize(
    "line",
    [
        "Keeper of Gate 7",
        "Sword -3",
        "Sword (-1)",
        "Sword +2 Horse +1",
        "Sword +1.5",
        "Sword 2+",
        "+2",
    ],
)
def test_a_doubtful_line_is_named_and_never_guessed(line):
    with pytest.raises(BadText, match="line 2"):
        read_trait_lines(f"Fine +1\n{line}")


@given(st.text("ab 12+-(),;:.[]\n\t•＋٣²", max_size=60) | st.text(max_size=200))
def test_any_text_is_read_or_cleanly_refused(text):
    with suppress(BadText):
        for name, bonus in read_trait_lines(text):
            assert name.strip()
            assert 0 <= bonus <= 999


@given(st.text(min_size=1, max_size=80), st.integers(0, 20))
def test_a_form_sent_back_unchanged_changes_nothing(typed, bonus):
    name = Name.maybe(typed, 1) or Name(text="- 1. Odd +2, name", by=1)
    traits = [Trait(id=1, name=name, bonus=bonus)]
    assert read_trait_lines(write_trait_lines(traits), traits) == ((name.text, bonus),)
