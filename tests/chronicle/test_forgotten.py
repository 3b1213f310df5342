"""After a Forget me, the friends' book, recaps and statistics still read well."""

import re

import pytest

from bot.cards.story.chronicle import stats_card
from bot.cards.story.recap import recap_card
from bot.chronicle.loose_ends import OpenEnds, loose_ends
from rules.actions.characters import CreateCharacter
from rules.actions.endings import WriteUp
from rules.actions.erasure import Forget, erased
from rules.actions.mistakes import Adjust
from rules.actions.narration import Narrate
from rules.actions.nemeses import AddNemesis
from rules.actions.scenes import OpenScene
from rules.actions.story import AddPost
from rules.actions.traits import AddTrait
from rules.model.events import Noted, TiedOff
from rules.model.text import Narration
from rules.store import Table as Seated
from tests.chronicle.any_prose import rendered, seen
from tests.chronicle.campaigns import hostile, winter
from tests.chronicle.tables import ANA, BO, CY, Table
from tests.chronicle.test_book import whole
from tests.chronicle.test_epub import files_in, volumes
from tests.rules.sitting import DAWN


def forgetting(table, *players):
    for player in players:
        table.do(player, Forget())
    table.entries = [erased(entry, players) for entry in table.entries]
    return table


def books(table):
    [(_, volume)] = volumes(table)
    epub = "\n".join(text for name, text in files_in(volume).items() if name.endswith("html"))
    page = whole(table, "html").partition("<body>")[2]
    return [seen(each) for each in (page, epub, rendered(whole(table, "markdown")))]


def text_of(card):
    return "\n".join((card.head, *card.body)).replace("\\", "")


def recap(table, session):
    ends = loose_ends(table.entries)
    given = OpenEnds(ends, len(ends)), "", Seated(1, table.game, {}), table.session(session)
    pages = (text_of(recap_card(session, number, None, *given)) for number in range(1, 6))
    return "\n".join(dict.fromkeys(pages))


def stats(table):
    return text_of(stats_card(Seated(1, table.game, {}), table.entries))


@pytest.mark.parametrize("players", [(ANA,), (BO,), (CY,), (ANA, BO, CY)], ids=str)
@pytest.mark.parametrize("campaign", [winter, lambda: hostile("Words")], ids=["winter", "all"])
def test_nothing_is_shown_as_erased_or_empty(campaign, players):
    table = forgetting(campaign(), *players)
    for text in (*books(table), *(recap(table, session) for session in (1, 2, 3)), stats(table)):
        assert not re.search(r"\(erased|“”|\(\)", text)
        assert not re.search(r"(?m)^[-#◇*> ]*(a (second )?forgotten|a former|an untitled)", text)
        assert not re.search(r"(by|of|to|with|and|from) An? (second|forgotten|former|unt)", text)


def test_a_forgotten_knight_keeps_their_deeds_and_friends_keep_their_words():
    table = forgetting(winter(), BO)
    for book in books(table):
        for wanted in (
            "forgotten knight and Senneth enter the story",
            "A forgotten knight is dead.",
            "A second forgotten knight enters the story",
            "The arc of a forgotten knight",
            "Lent by a former player",
            "A forgotten Nemesis is named a Nemesis",
            "He bows, beautifully, to an empty chair.",
        ):
            assert wanted in book
        assert "Hold the stair" not in book
        assert "Last Monologue" not in book
        assert "forgotten Trait" not in book
    assert "A forgotten knight is dead." in recap(table, 2)


def test_a_draft_that_never_entered_is_not_counted():
    table = Table(seated=False)
    table.do(BO, CreateCharacter(name="Unready", player_name="Bo"))
    table.enter(ANA, "Vega")
    assert all("A forgotten knight enters" in book for book in books(forgetting(table, ANA, BO)))


def test_a_game_with_a_gm_has_no_knights():
    table = Table("pool")
    table.roll(ANA)
    for text in (*books(forgetting(table, ANA)), recap(table, 1)):
        assert "A forgotten character" in text
        assert "forgotten knight" not in text


def test_two_former_players_have_a_line_of_statistics_each():
    card = stats(forgetting(winter(), ANA, BO))
    assert "The dice of an untitled game" in card
    assert re.findall(r"\*\*(.+)\*\* won", card) == [
        "Cy",
        "A former player",
        "A second former player",
    ]


def test_a_correction_stands_without_its_reason():
    table = Table()
    table.do(BO, AddNemesis(name="Rust"))
    table.do(ANA, Adjust(nemesis="Rust", to=2, reason="A miscount"))
    assert all(
        re.search(r"Rust’s Bonus is adjusted from \+\d to \+2\.", b)
        for b in books(forgetting(table, ANA))
    )


def test_what_is_blank_leaves_no_trace():
    def played(with_words):
        table = Table()
        result = table.roll(ANA, (1,), gamble=1)
        if with_words:
            since, blank = len(table.entries), Narration(text="", by=ANA)
            table.do(ANA, Narrate(text="A telling"))
            table.do(ANA, OpenScene(title="A scene"))
            table.do(ANA, AddPost(key="1", posted_at=DAWN, text="A post", persona="A persona"))
            table.do(ANA, WriteUp(session=1, title="A title", summary="A summary"))
            notes = (
                Noted(key="2", result=result, note=blank),
                Noted(key="3", note=blank, is_loose=True),
                TiedOff(key="4", text=blank),
            )
            table.entries.append(table.entries[-1].but(events=notes))
            table.entries[since:] = [erased(entry, {ANA}) for entry in table.entries[since:]]
        return whole(table, "markdown"), whole(table, "html"), recap(table, 1)

    assert played(with_words=True) == played(with_words=False)


def test_a_trait_with_no_name_is_left_out():
    table = Table()
    table.do(ANA, AddTrait(name="Secret", why="Hush"))
    assert not any("Trait" in book for book in books(forgetting(table, ANA)))


async def test_the_book_after_forget_me(table):
    ann, bo, _ = table
    for face in (1, 2, 1, 2, 1):
        await ann.roll(face, gamble=1, want="To cross the ice")
    card = (await ann.run("privacy")).card
    for _ in range(2):
        await ann.press("Forget me", card)
    recap_shown = await bo.every_page((await bo.run("session recap")).card)
    for text in (await bo.book(), await bo.book("html"), str(recap_shown)):
        assert "A forgotten knight" in text
        assert "erased" not in text
