"""The ideas on scene cards: what they draw on, and what they never show."""

import random
import re
from itertools import pairwise

import pytest

from bot.cogs.dealing import shuffler
from bot.lore.deck import prompts
from tests.evening import verb
from tests.play.test_privacy import forget
from tests.play.test_recaps import bargained

SETTING = re.compile(
    r"\b(knights?|ice|Order|stars?|demons?|Mistake|snow|thaw|sledges?|doubters?)\b"
)
OATH = "He sinks, still smiling. “I will light my hall with your children.”"


def idea_on(scene):
    return " ".join(scene.text.splitlines()[1:-1]).removeprefix("-# ")


async def ideas(person, scene, count):
    shown = [idea_on(scene)]
    while len(shown) < count:
        await person.press(verb("another_idea"), scene)
        shown.append(idea_on(scene))
    return shown


async def deal_until(words, person, scene):
    for _ in range(60):
        if words in scene.text:
            return
        await person.press(verb("another_idea"), scene)
    raise AssertionError(f"no idea had {words}")


async def new_scene(person):
    return (await person.press("New scene", (await person.run("table")).public[0])).card


async def swear(person, name, telling):
    await person.run("nemesis add", name=name, party=True)
    await person.run("nemesis call", name=name)
    defeat = (await person.run("nemesis defeat", name=name)).card
    await person.fill(verb("narrate"), defeat, text=telling)


async def correct_note(person, text):
    await person.fill("Edit", (await person.run("session note")).card, text=text)


async def test_at_least_half_of_twenty_ideas_draw_on_the_campaign(evening, table):
    ann, bo, cy = table
    await swear(bo, "Hrim", OATH)
    await cy.run("session note", text="Who paid the *gatekeeper*?", loose_end=True)
    for player in table:
        await player.roll(want="hold the bridge", trait="Starlight sword")

    shown = await ideas(ann, await new_scene(ann), 20)

    own = ("Hrim", "A loose end: “Who paid the *gatekeeper*?”", "failed: “hold the bridge”")
    assert sum(any(words in idea for words in own) for idea in shown) >= 10
    assert all(words in "\n".join(shown) for words in own)
    assert "Hrim swore: “I will light my hall with your children.”" in "\n".join(shown)
    assert len(set(shown)) == 20
    assert not any("Starlight sword" in idea for idea in shown)
    dealt = (await evening.table()).game.dealt
    assert all(one.source != other.source for one, other in pairwise(dealt))


async def test_the_dead_and_a_failure_that_was_only_spoken_are_remembered(evening, table):
    ann, bo, _ = table
    await ann.roll()
    door = await bo.go_to_the_door(await bo.roll())
    await bo.confirm(verb("accept_death"), door, yes="Accept death")
    scene = await new_scene(ann)
    await ann.choose_behind(verb("give_scene"), "Vega", scene)
    await deal_until("Think back to Vega’s last failure.", ann, scene)
    await deal_until("Altair", ann, scene)


async def test_an_open_card_follows_the_note_that_it_quotes(evening, table):
    ann, bo, _ = table
    await bo.run("session note", text="The FIRST key is lost", loose_end=True)
    scene = await new_scene(ann)
    question = idea_on(scene).removeprefix("A loose end: “The FIRST key is lost”")

    await correct_note(bo, "The second key is lost")
    assert idea_on(scene) == "A loose end: “The second key is lost”" + question

    await correct_note(bo, "The ||third|| key is lost")
    stand_in = idea_on(scene)
    assert stand_in in {prompt.template for prompt in prompts("scene")}
    await correct_note(bo, "")
    await evening.restart()
    await ann.run("session note", text="Nothing to do with it")
    assert idea_on(scene) == stand_in


async def test_a_loose_end_that_is_tied_off_is_not_dealt_again(table):
    ann, bo, _ = table
    await bargained(ann, bo, "the mare is lost")
    scene = await new_scene(ann)
    await deal_until("Vega’s bargain: “the mare is lost”", ann, scene)
    await bo.press("Loose ends", (await bo.run("session recap", private=True)).card)
    await bo.press("Resolve")
    assert "is lost" not in "\n".join(await ideas(ann, scene, 8))


@pytest.mark.parametrize("seed", range(4))
async def test_no_idea_holds_a_spoiler_an_erased_text_or_a_placeholder(evening, table, seed):
    ann, bo, cy = table
    rng = random.Random(seed)
    shuffler.seed(seed)

    def hidden():
        return rng.choice(("||HIDDEN||", "a ||HIDDEN|| b", "**||HIDDEN**||", "“x ||HIDDEN|| y”"))

    await swear(cy, "Sleet", "and so " * rng.randrange(80) + hidden())
    await cy.run("session note", text=hidden(), loose_end=True)
    await bargained(ann, cy, hidden())
    await ann.roll(want=hidden())
    await swear(bo, "Bo’s GONE Duke", "“All is GONE, and I shall return.”")
    await bo.run("session note", text="It is GONE " * rng.randrange(1, 25), loose_end=True)
    await bargained(ann, bo, "the mare is GONE")
    scene = await new_scene(ann)
    if seed:  # Otherwise it is the scene of the player who is forgotten.
        await ann.choose_behind(verb("give_scene"), "Vega", scene)
    shown = await ideas(ann, scene, 12)
    await deal_until(("It is GONE", "mare is GONE", "All is GONE", "GONE Duke")[seed], ann, scene)

    await forget(bo)
    if not seed:
        assert not re.search("GONE|Altair", scene.text)
        await ann.choose_behind(verb("give_scene"), "Vega", scene)
    after = await ideas(ann, scene, 8)

    assert not re.search("GONE|Altair", "\n".join(after))
    assert not re.search(r"HIDDEN|\|\||[{}]|erased|“”", "\n".join(shown + after))
    assert [idea for idea in shown + after if not idea.endswith("?") or len(idea) > 180] == []


async def test_the_gms_ideas_have_nothing_from_the_setting(evening):
    gm, bo, cy = (evening.person(name) for name in ("Gil", "Bo", "Cy"))
    await gm.run("start", rules="pool")
    await bo.create("Rook", "Quick +1")
    await cy.create("Wren", "Loud +1")
    await gm.press_behind("New scene", (await gm.run("table")).public[0])
    private = next(card for card in evening.messages(viewer=gm) if "An idea for" in card.text)

    shown = await ideas(gm, private, 25)

    assert len(set(shown)) == 25
    assert not SETTING.search("\n".join(shown))
    neutral = [p for p in prompts("scene") + prompts("complication") if not p.is_poolaris]
    assert not [prompt.template for prompt in neutral if SETTING.search(prompt.template)]
