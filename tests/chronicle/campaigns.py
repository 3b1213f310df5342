"""Whole campaigns for the book's tests."""

from datetime import timedelta

from bot.lore.knights import knights
from rules.actions.characters import Retire
from rules.actions.crossing_off import Pledge, SplitNemesis
from rules.actions.endings import WriteUp
from rules.actions.mistakes import Adjust
from rules.actions.narration import Narrate
from rules.actions.nemeses import AddNemesis, CallNemesis, DefeatNemesis
from rules.actions.scenes import OpenScene
from rules.actions.sessions import EndSession
from rules.actions.story import AddPost
from rules.actions.traits import AddTrait
from rules.model import limits
from tests.chronicle.tables import ANA, BO, CY, Table
from tests.rules.sitting import DAWN

HOSTILE = [
    "<script>alert(1)</script><img src=//example.invalid/a>",
    "</title></style></bdi>\"'><h1>x",
    "**bold** _it_ `code` ~~gone~~ \\ | $x$ ==y== :smile:",
    "[link](https://example.invalid) ![i](a.png) [ref]: x",
    "https://example.invalid www.example.com a@example.com //localhost <a@b.c>",
    "&amp; &#60; &copy; {{ 7 * 7 }} {% raw %}",
    "# heading #",
    "- item",
    "+ item",
    "12. item",
    "1) item",
    "> quote",
    "---",
    "===",
    "```",
    "trailing\\",
    "W" * 80,
    "שלום עולם!",
    "مرحبا 12 abc",
]


def winter():
    """Three sessions, with a death, a retirement and three generations of Nemeses."""
    table = Table()
    ilvane, torhal, _, odrec, *_ = knights()
    table.do(ANA, AddNemesis(name=ilvane.nemesis, about=ilvane.nemesis_about, bonus=4, party=True))
    table.do(BO, AddNemesis(name=torhal.nemesis, about=torhal.nemesis_about))
    table.do(BO, CallNemesis(nemesis=ilvane.nemesis))
    table.roll(
        ANA,
        (4, 1, 3, 6, 5, 2, 5),
        want="Lead the sledges over the drowned city before dark",
        avoid="Waking what lives in the belfry",
        trait="Knows",
        gamble=3,
        bargain="The last sledge hears its own name called",
    )
    told = "She walks ahead, tapping.\n\nUnder her boots the lamps come on, street by street."
    table.do(ANA, Narrate(text=told))
    table.do(ANA, DefeatNemesis(nemesis=ilvane.nemesis))
    table.roll(BO, (3, 5, 6, 4), want="Pass the yearly examination", trait="Ruin", gamble=1)
    table.do(CY, Narrate(text="He bows, beautifully, to an empty chair."))
    table.do(
        CY,
        AddPost(key="1", posted_at=DAWN, text="Senneth sets out two bowls, and eats from neither."),
    )
    table.do(ANA, EndSession())
    table.now += timedelta(days=7)
    table.do(CY, Pledge(nemesis=ilvane.nemesis, dice=5))
    table.do(CY, SplitNemesis(nemesis="The A", first="The Clerk", first_bonus=3, second="Silt"))
    door = table.open_door(BO, want="Hold the stair", avoid="Wick seeing it", gamble=2)
    table.final_roll(BO, door, {BO: 5, ANA: 2}, (6, 3, 4, 4, 2, 5, 3))
    table.do(BO, Narrate(text="“Keep humming,” he says. “I should like to know the room.”"))
    table.enter(BO, odrec.name, odrec.story, odrec.traits)
    table.do(ANA, EndSession())
    table.now += timedelta(days=7)
    table.do(ANA, AddTrait(name="Guardian to Wick", bonus=1))
    table.do(BO, Pledge(nemesis="The Clerk", dice=3))
    table.do(BO, SplitNemesis(nemesis="The Clerk", first="Ledger", first_bonus=2, second="Blot"))
    table.roll(CY, (1, 1, 5), want="Take the road that he took", trait="Walks", gamble=6)
    table.do(CY, Retire())
    return table


def hostile(text, prose="Prose"):
    """A game in which every text that is shown as typed is `text`, and all prose is `prose`."""
    table = Table(name=text, seated=False)
    table.enter(ANA, "Plain")
    table.enter(BO, text, prose[: limits.STORY], ((text, 1), ("B", 1), ("C", 1)), called=text)
    table.do(BO, AddNemesis(name=text, about=text))
    table.roll(BO, (1,), want=text, avoid=text, trait=text, gamble=1, bargain=text)
    table.do(BO, Narrate(text=prose))
    table.do(BO, OpenScene(title=text))
    table.do(BO, AddPost(key="1", posted_at=DAWN, text=prose, persona=text))
    table.do(BO, AddTrait(name="D", why=text))
    table.do(BO, WriteUp(session=1, title=text, summary=prose))
    table.do(BO, Adjust(to=3, reason=text))
    table.roll(ANA)
    table.do(BO, EndSession())
    return table


def long_war(conflicts):
    """One player's numbered conflicts, a hundred to a session."""
    table = Table(seated=False)
    table.enter(ANA, "Alone")
    for number in range(conflicts):
        gamble = min(9, table.game.character_of(ANA).pool)
        table.roll(ANA, (1,) if number % 7 == 0 else (), want=f"Deed {number} é", gamble=gamble)
        if number % 100 == 99:
            table.do(ANA, EndSession())
    return table


def dynasty(generations):
    """A line of Nemeses, each the heir of the last."""
    table = Table()
    table.do(ANA, AddNemesis(name="Heir 0"))
    for number in range(generations):
        elder, cousin = f"Heir {number}", f"Cousin {number}"
        table.do(ANA, Adjust(to=3, reason="Dice"))
        table.do(ANA, Adjust(nemesis=elder, to=2, reason="Grown"))
        table.do(ANA, Pledge(nemesis=elder, dice=2))
        table.do(
            ANA,
            SplitNemesis(nemesis=elder, first=f"Heir {number + 1}", first_bonus=1, second=cousin),
        )
        table.do(ANA, Pledge(nemesis=cousin, dice=1))
    return table
