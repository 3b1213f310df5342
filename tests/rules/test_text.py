import pytest

from rules.model.phrases import duration, listed, n_dice
from rules.model.refusals import BadText
from rules.model.text import Line, Name, Narration, Remark, Story


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Vega \n", "Vega"),
        ("Two\r\n lines\u2028here", "Two lines here"),
        ("a\tb", "a b"),
        ("\x00Ve\x7fga\ud800", "Vega"),
        ("\u202eVega\u2066", "Vega"),
        *((same, same) for same in ("@everyone **x", "👩‍👩‍👧", "שלום", "7", "?", "\U0001faff")),
    ],
)
def test_a_name_is_one_printable_line_and_otherwise_as_typed(typed, kept):
    assert Name.write(typed, 3) == Name(text=kept, by=3)


@pytest.mark.parametrize("kind", [Story, Narration])
def test_a_long_text_keeps_its_paragraphs(kind):
    assert kind.write("\nOne \r\n\r\nTwo\n", 1).text == "One\n\nTwo"


@pytest.mark.parametrize("typed", ["", " \n\t", "\u200b", "\u3164\u2800", "\u0301", "\x00"])
def test_a_text_with_nothing_visible_is_blank(typed):
    assert Line.maybe(typed, 1) is None
    with pytest.raises(BadText, match="A name needs at least one visible"):
        Name.write(typed, 1)


@pytest.mark.parametrize(
    ("kind", "limit"), [(Name, 80), (Remark, 100), (Line, 300), (Story, 1500), (Narration, 4000)]
)
def test_the_limits_count_characters(kind, limit):
    assert len(kind.write("𝔸" * limit + " ", 1).text) == limit
    with pytest.raises(BadText, match=f"begins “x+” can be {limit:,} .* this is {limit + 1:,}"):
        kind.write("x" * (limit + 1), 1)


def test_a_text_that_is_left_as_it_stood_keeps_its_author():
    was = Name(text="Vega", by=1)
    assert Name.write("Vega ", 2, was).by == 1
    assert Name.write("Deneb", 2, was).by == 2


def test_counting_and_listing():
    assert [n_dice(0), n_dice(1), n_dice(1500)] == ["0 dice", "1 die", "1,500 dice"]
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]


@pytest.mark.parametrize(
    ("seconds", "told"),
    [(30, "30 seconds"), (5400, "1 hour 30 minutes"), (86_400, "24 hours"), (172_800, "2 days")],
)
def test_a_duration_is_exact(seconds, told):
    assert duration(seconds) == told
