"""The campaign behind the sample chronicle. `python -m tests.sample_campaign` writes it again."""

import asyncio
import tempfile
from pathlib import Path

from tests.evening import LEND, Evening, verb

DOCS = Path(__file__).parents[1] / "docs"
SUFFIXES = {"html": "html", "markdown": "md", "epub": "epub"}
WEEK = 7 * 24 * 3600


async def conflict(roller, faces, *, bargain=None, trait=None, **intention):
    """The others lend, one of them for a `bargain`. Returns the result card."""
    others = [p.at(roller.channel) for p in roller.evening.people.values() if p.id != roller.id]
    if trait:
        intention["trait"] = roller.evening.tongue.shows(trait)
    card = (await roller.run("declare", **intention)).card
    if bargain:
        await others.pop().fill(verb("offer"), card, terms=bargain)
        await roller.press(verb("take_offer"), card)
    for other in others:
        await other.press(LEND, card)
    await roller.evening.wait(5)
    roller.evening.dice.will_show(*faces)
    return (await roller.press(verb("cast"), card)).card


async def new_scene(player, setter=None, **setting):
    """From the latest card that offers one."""
    cards = player.evening.messages(player.channel)
    latest = next(card for card in reversed(cards) if card.custom_ids(verb("new_scene")))
    scene = (await player.press(verb("new_scene"), latest)).card
    if setter:
        await setter.fill_behind(verb("set_scene"), scene, **setting)


async def write_up(title, remembered):
    """The first player names the session, and ends it."""
    first = next(iter(remembered))
    for player, words in remembered.items():
        await player.run("session recap", private=True)
        named = {"title": title} if player is first else {}
        await player.fill(verb("edit_write_up"), summary=words, **named)
    await first.run("session end")
    await first.press(verb("end_session"))
    await first.evening.wait(WEEK)


async def gather(evening):
    players = [evening.person(name) for name in ("Ann", "Bo", "Cy")]
    await players[0].run("start", name="The Bell of Ossery")
    for player, knight in zip(players, ("Ilvane", "Torhal", "Senneth"), strict=True):
        await player.press(verb("ready"), (await player.run("character pick", name=knight)).card)
    await players[0].run(
        "nemesis add",
        name="The Alderman Below",
        about="He told Ossery to go back to sleep. He governs it still, under the water.",
        bonus=2,
        party=True,
    )
    return players


async def a_night_in_writing(evening, ann, bo, cy):
    await new_scene(
        ann,
        bo,
        title="Over the drowned city",
        text="Forty pilgrims, nine sledges and an hour of light. The road round the lake takes "
        "three days, and there is bread for one.",
    )
    post = await cy.say(
        "The ice is clear here. *Roofs*, forty feet down, and every chimney smoking."
    )
    result = await conflict(
        ann,
        (4, 1, 3, 6, 5, 2),
        want="lead the sledges across before dark",
        avoid="waking what lives in the belfry",
        trait="Knows rotten ice by the sound",
        gamble=2,
        bargain="the last sledge hears its own name called",
    )
    await ann.fill(
        verb("narrate"),
        result,
        text="She walks ahead, tapping with the clapper, and says the households as she passes "
        "over them.\n\n> Harn the cooper. The widow Tace. The twins.\n\nUnder her boots the "
        "lamps come on, **street by street**.",
    )
    await cy.use_post("Add to chronicle", post)

    belfry = await evening.thread("In the belfry")
    ann, bo, cy = (player.at(belfry) for player in (ann, bo, cy))
    await bo.run("nemesis call", name="The Alderman")
    await conflict(
        bo,
        (3, 5, 6, 4, 2),
        want="refuse the Alderman’s summons, politely",
        trait="Ruinously good manners",
        gamble=1,
    )
    telling = (
        "He bows, beautifully, to an empty chair, and the chair enters him in the rolls. ||He is "
        "now a citizen of Ossery.||"
    )
    await ann.use_post("Use as narration", await ann.say(telling))
    result = await conflict(
        cy, (1, 2, 2, 5, 3, 6), want="cut the bell rope", avoid="one more stroke", gamble=3
    )
    await cy.fill(
        verb("narrate"),
        result,
        text="The rope parts without a sound. For the first time in sixty years, Ossery is *late*.",
    )
    await cy.run("nemesis defeat", name="The Alderman")
    remembered = {
        ann: "Three knights took forty pilgrims over a city that had not quite finished drowning. "
        "All of them reached the far shore, on paper.",
        bo: "I only meant to be polite to a chair.",
        cy: "The quiet after the rope parted. Nobody posted for an hour.",
    }
    await write_up("Thin ice", remembered)


async def a_night_on_voice(evening, ann, bo, cy):
    await new_scene(ann)
    result = await conflict(
        cy,
        (2, 6, 1, 4),
        want="learn who paid the ferryman",
        trait="Walks roads that are gone",
        gamble=1,
    )
    await ann.fill_behind(verb("note"), result, text="It was paid in Ossery coin, still wet.")
    await cy.run(
        "session note", text="Who has been **ringing** a bell with no rope?", loose_end=True
    )
    await bo.run(
        "trait add", name="Citizen of Ossery", bonus=1, why="The water no longer feels cold to him."
    )

    await new_scene(ann, cy, title="The stair")
    await ann.run("nemesis call", name="The Alderman")
    failure = await conflict(
        bo,
        (5, 5, 3, 2, 6),
        want="hold the stair until the pilgrims are up",
        avoid="going down it",
        gamble=2,
    )
    door = await bo.go_to_the_door(failure)
    for player, dice in ((ann, 2), (cy, 1), (bo, 3)):
        await player.choose(verb("stake"), dice, door)
    evening.dice.will_show(6, 3, 4, 4, 2, 5)
    death = (await bo.press(verb("final_roll"), door)).card
    webhook = evening.server.create_webhook(evening.channel)
    last_words = "“Go on up,” he says. “I am expected. It would be *rude* to keep them.”"
    post = await webhook.send(evening.tongue.type(last_words), username="Torhal")
    await bo.use_post("Use as narration", post)
    await bo.press(verb("keep_post"))
    assert evening.tongue.shows("Told by {player}").format(player="Bo") in death.text
    await ann.run("nemesis escape", name="The Alderman")
    remembered = {
        cy: "Torhal answered his summons.",
        ann: "Six dice, and not one star.",
        bo: "Wick stopped humming.",
    }
    await write_up("A seat on the council", remembered)


async def a_last_night(evening, ann, bo, cy):
    await bo.press(verb("ready"), (await bo.run("character pick", name="Maerith")).card)
    await new_scene(ann, cy, title="The flood bell")
    result = await conflict(
        ann,
        (1, 1, 4, 2, 6, 3, 5),
        want="ring Ossery awake at last",
        avoid="being right, and alone",
        trait="The clapper of the flood bell",
        gamble=3,
    )
    await ann.press_behind(verb("ask_pass_on"), result)
    await ann.choose(verb("pass_on"), "Bo")
    await bo.fill(
        verb("narrate"),
        result,
        text=(
            "The clapper goes home. Doors open all over the lake bed, and the first one up the "
            "stair, holding it for the others, is a man who bows."
        ),
    )
    await cy.run("session recap", private=True)
    ends = (await cy.press(verb("loose_ends"), await cy.last_page())).card
    await cy.observe(cy.actor.click(ends.handle, custom_id=ends.controls[0]))
    for player, dice in ((ann, 2), (cy, 1)):
        await player.run("nemesis cross-off", name="The Alderman", dice=dice)
    await ann.run(
        "nemesis split",
        name="The Alderman",
        first="The Clerk of the Rolls",
        first_bonus=2,
        second="Silt",
    )
    remembered = {
        bo: "Ilvane rang the bell again, and this time they believed her.",
        ann: "He held the door. Of course he held the door.",
    }
    await write_up("Morning", remembered)


async def play(evening):
    players = await gather(evening)
    for night in (a_night_in_writing, a_night_on_voice, a_last_night):
        await night(evening, *players)


async def finish(evening):
    """End the game with an epilogue from each player, and return its books."""
    ann, bo, cy = evening.people.values()
    await ann.run("game end")
    ending = (await ann.press(verb("end_game"))).public[0]
    epilogues = {
        ann: "They hung a new bell at Ossery and asked her to ring it. She said that she had "
        "been right once, and that it was enough. She lives on the far shore, and sleeps late.",
        bo: "Maerith never did spend the last of the light. Wick has the spear now, and uses it "
        "to read by.",
        cy: "One very cold night Senneth set out along a road that is on none of her maps. She "
        "took supplies for two. In spring, *both* bowls came back washed.",
    }
    for player, words in epilogues.items():
        await player.fill(verb("edit_epilogue"), ending, text=words)
    return {form: await ann.book(form) for form in SUFFIXES}


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with Evening(Path(folder, "sample.db")) as evening:
            await play(evening)
            books = await finish(evening)
    for form, book in books.items():
        content = book if isinstance(book, bytes) else book.encode()
        (DOCS / f"sample-chronicle.{SUFFIXES[form]}").write_bytes(content)


if __name__ == "__main__":
    asyncio.run(main())
