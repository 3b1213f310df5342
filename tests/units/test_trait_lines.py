import random
import re
from contextlib import suppress
from functools import partial
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.character.parts import traits_in_a_line, traits_of
from bot.cards.character.suggestions import suggested
from bot.cards.character.trait_lines import (
    read_heir,
    read_name_and_bonus,
    read_nemesis_lines,
    read_new_name,
    read_trait_lines,
    write_trait_lines,
)
from bot.locales import language
from bot.lore.knights import knights
from bot.ui.markup import small
from rules.model.names import label
from rules.model.phrases import LanguageCode, speaking
from rules.model.refusals import BadText
from rules.model.state import Character, Trait
from rules.model.text import Name
from tests.chronicle.tables import Table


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
        "Driven by love (3 dice)",
        "Driven by love 3 dice",
        "Driven by love 3d6",
        "Driven by love (3D)",
        "Driven by love: 3d6",
        "Driven by love x3",
        "Driven by love ×3",
        "__Driven by love__ +3",
        "**Driven by love:** +3",
        "**Driven by love +3**",
        "***Driven*** by _love_ `+3`",
        "||Driven by love|| +3",
        "> - [x] Driven by love +3",
        "Driven by love\t3",
        "Trait\tBonus\nDriven by love\t+3",
        "Name | Bonus\nDriven by love | +3",
        "| **Trait** | **Dice** |\n|:--|--:|\n| Driven by love | 3 |",
        "## Traits\n```\nDriven by love +3\n```",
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
        ("Veteran of the 3rd Legion", [("Veteran of the 3rd Legion", 0)]),
        ("3. Legion +1\nMax 2 +0\nR2D2 (+2)", [("3. Legion", 1), ("Max 2", 0), ("R2D2", 2)]),
        ("snake_case_name\n¯\\_(ツ)_/¯ +1", [("snake_case_name", 0), ("¯\\_(ツ)_/¯", 1)]),
        ("Sword · Horse · Bow", [("Sword", 0), ("Horse", 0), ("Bow", 0)]),
        ("**Sword · Horse**\n*Bow", [("Sword", 0), ("Horse", 0), ("Bow", 0)]),
        ("Sword 2d6, Horse x1", [("Sword", 2), ("Horse", 1)]),
        ("Sword +2 | Horse +1", [("Sword", 2), ("Horse", 1)]),
        ("", []),
    ],
)
def test_names_are_left_whole(text, traits):
    assert list(read_trait_lines(text)) == traits


DOUBTFUL = [
    *("Keeper of Gate 7", "Sword -3", "Sword (-1)", "Sword +1.5", "Sword 2+", "Sword2", "2 Sword"),
    *("Sword 2d8", "Sword 2d6+1", "Sword ²", "Sword ●●○", "Sword +two", "Sword 2 (my father’s)"),
    *("Sword +2 Horse +1", "Sword (2) Horse (1)", "Sword 2 Horse: 1", "Sword 2, Horse +1"),
    *("Sword, Horse", "Sword / Horse", "Sword/Horse/Bow", "Sword - Horse - Bow", "Sword | Horse"),
    *("Sword (two dice)", "Sword plus two", "Model X 2", "Sword +2 // old", '"Sword +2"'),
    *("Skill | Rating", "1\tSword\t+2", "~~Sword~~"),
]


@pytest.mark.parametrize("line", DOUBTFUL)
def test_a_doubtful_line_is_refused_with_a_way_to_write_it(line):
    for read in (read_trait_lines, partial(read_name_and_bonus, bonus=None)):
        with pytest.raises(BadText, match="can’t tell") as refused:
            read(line)
    advised = str(refused.value).partition("write: ")[2]
    ((name, bonus),) = read_trait_lines(advised)
    assert f"{name} +{bonus}" == advised


@pytest.mark.parametrize(
    "line",
    [
        *("Pool: 8", "Pool 8", "Pool (8)", "Pool | 8", "**Pool: 8** left of 20", "Dice: 8"),
        *("Name: Vega", "### Vega", "Nemeses:", "Nemesis: Hrim +3", "-# 👁️ Hrim +3"),
    ],
)
def test_the_rest_of_a_sheet_is_no_trait(line):
    with pytest.raises(BadText, match="another part of a sheet"):
        read_trait_lines(f"Fine +1\n{line}")


def test_a_bonus_needs_a_name():
    with pytest.raises(BadText, match="no name"):
        read_trait_lines("Fine +1\n+2")


def test_nemeses_are_read_as_traits_are_but_begin_at_one():
    pasted = "Nemeses:\n-# 👁️ Hrim +3 · The Sun\nRot +0"
    assert read_nemesis_lines(pasted) == (("Hrim", 3), ("The Sun", 1), ("Rot", 0))
    assert read_heir("Hrim, King of Frost") == ("Hrim, King of Frost", None)
    with pytest.raises(BadText, match="one name or several"):
        read_heir("Hrim, Sleet, Slush")


def test_a_bonus_in_its_own_field_explains_a_number_but_not_another_bonus():
    assert read_name_and_bonus("Keeper of Gate 7", 1) == ("Keeper of Gate 7", 1)
    assert read_name_and_bonus("Sword x2", 2) == ("Sword", 2)
    with pytest.raises(BadText, match=r"says \+2, but the Bonus is \+1"):
        read_name_and_bonus("Sword (2 dice)", 1)


WORDS = (
    *("Sword", "of", "the", "Épée", "雪", "אש", "🐎", "❤️", "Winter’s", "well-read", "and,", "so;"),
    *("3rd", "7", "1066", "5:30", "R2D2", "(old)", "-", "/", "&", "#1", "a_b", "C++", "@all", "?"),
)


def test_whatever_the_bot_lists_reads_back_the_same():
    rng, tried = random.Random(20), 0
    for _ in range(400):
        written = [
            f"{rng.choice(WORDS[:8])} {' '.join(rng.sample(WORDS, 3))} +{rng.choice((0, 0, 2, 12))}"
            for _ in range(rng.randint(1, 4))
        ]
        try:
            read = read_trait_lines("\n".join(written))
        except BadText:
            continue
        tried += 1
        traits = [Trait(id=1, name=Name(text=name, by=1), bonus=bonus) for name, bonus in read]
        sheet = Character(id=1, name=traits[0].name, pool=0, traits=traits, suggestions=traits)
        listings = (
            write_trait_lines(traits),
            traits_of(sheet),
            small(traits_in_a_line(sheet)),
            suggested(Table().game, sheet),
            "\n".join(label(trait, trait.bonus) for trait in traits),
            "\n".join(f"+{trait.bonus} {trait.name}" for trait in traits),
        )
        for raw in listings:
            as_shown = re.sub(r"\\(.)|\*\*|^-# ", r"\1", raw)
            assert read_trait_lines(raw) == read_trait_lines(as_shown) == read, raw
    assert tried > 200


@pytest.mark.parametrize("code", get_args(LanguageCode))
def test_what_the_bot_fills_in_reads_back_in_each_language(code):
    with speaking(language(code)):
        for knight in knights():
            assert read_name_and_bonus(knight.nemesis, None, default=1) == (knight.nemesis, 1)
            listed = " · ".join(f"{name} +{bonus}" for name, bonus in knight.traits)
            assert read_trait_lines(listed) == knight.traits


@given(st.text("adx 12+-(),;:.[]\n\t•·|*_\\＋٣²", max_size=60) | st.text(max_size=200))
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
    assert read_new_name(name.text, traits[0]) == name.text
