"""Scenes: whose they are, who sets them, and what the table sees of them."""

import asyncio
import random
import re
from collections import Counter

import pytest

from rules.actions.scenes import NewScene
from rules.actions.seats import Here, MarkAway
from tests.evening import LEND, verb
from tests.play.test_own_words import exported, imported
from tests.play.test_privacy import forget
from tests.truth import check_channel

MINUTE = 60


def whose(scene):
    return re.search(r"🎬 \*\*(.+?)’s scene", scene.text)[1]


def setter(scene):
    return re.search(r"\*\*(\w+)\*\* sets it", scene.text)[1]


async def new_scene(person, on=None):
    return (await person.press("New scene", on)).card


class Voice:
    """People who talk, and so look only at the bottom of the channel."""

    def __init__(self, evening):
        self.evening = evening

    def in_view(self, button):
        last = [card for card in self.evening.messages()[-3:] if card.custom_ids(button)]
        assert last, (button, [card.text for card in self.evening.messages()[-3:]])
        return last[-1]

    async def press(self, person, button):
        return await person.press(button, self.in_view(button))

    async def behind_more(self, person, button):
        for card in reversed(self.evening.messages()[-3:]):
            if card.custom_ids("More") and (more := await person.more(card)).custom_ids(button):
                return await person.press(button, more)
        raise AssertionError(f"{button} is behind no More in view")

    async def conflict(self, roller, others, *, wins, bargain=False):
        await self.evening.wait(12 * MINUTE)
        await roller.submit(await self.press(roller, "New conflict"), want="hold the bridge")
        if bargain:
            await others[0].submit(await self.press(others[0], "Bargain"), terms="it is seen")
            await self.press(roller, "Take offer")
        for voter in others[bargain:]:
            await self.evening.wait(10)
            await self.press(voter, LEND)
        self.evening.dice.will_show(1 if wins else 2)
        await self.press(roller, verb("cast"))


async def test_a_whole_evening_on_voice(evening):
    people = [evening.person(name) for name in ("Ann", "Bo", "Cy", "Di")]
    welcome = (await people[0].run("start")).public[0]
    knights = {}
    for person in people:
        picker = (await person.press(verb("ready_made"), welcome)).card
        name = picker.options(next(iter(picker.menus)))[0]
        await person.choose(verb("view_knight"), name, picker)
        await person.press(next(b for b in picker.buttons if b.startswith("Play")), picker)
        card = evening.messages()[-1]
        await person.press(verb("ready"), card)
        knights[re.search(r"### (.+)", card.text)[1]] = person
    assert card.buttons[0] == "New scene"
    voice, scenes = Voice(evening), Counter()

    for number in range(8):
        scene = (await voice.press(people[number % 3], "New scene")).card
        roller = knights[whose(scene)]
        scenes[whose(scene)] += 1
        others = [person for person in people if person is not roller]
        assert setter(scene) != roller.actor.name
        if number == 4:
            await roller.submit(await voice.behind_more(roller, "Name a Nemesis"), name="Hrim")
            await voice.press(roller, "Call")
        if number % 2:
            await voice.conflict(others[0], [roller, *others[1:]], wins=False, bargain=number == 1)
        await voice.conflict(roller, others, wins=True)
        if number == 4:
            await voice.press(roller, "Defeated")
    question = (await voice.behind_more(people[0], "End session")).card
    ending = (await people[0].press(verb("end_session"), question)).public[0]

    messages = evening.messages()
    assert "8 victories and 4 failures" in ending.text
    assert ending.buttons == ["Write it up", "Chronicle", "Roll call"]
    assert scenes == dict.fromkeys(knights, 2)
    assert not any(message.pinged for message in messages)
    assert len(messages) <= 45
    await check_channel(evening)


async def test_by_post_over_two_threads_the_table_says_what_is_next_and_whose(evening, table):
    ann, bo, cy = table
    await ann.run("game settings", wait="24 hours")
    north, south = await evening.thread("North"), await evening.thread("South")
    card = (await ann.run("table")).public[0]

    async def after_an_hour_it_says(*expected):
        await evening.wait(3600)
        said = [re.sub(r"-# |\*\*| \[Go\].*", "", line) for line in card.text.splitlines()[5:]]
        said = [re.sub(r" Deadline.*", "", line) for line in said if line]
        assert said == [e.format(n=f"<#{north.id}>", s=f"<#{south.id}>") for e in expected]

    await after_an_hour_it_says("🎬 The next scene is Vega’s, and Bo sets it.")
    opened = await ann.at(north).press("New scene", (await ann.at(north).run("help")).card)
    assert opened.pinged == {"Bo"}
    await after_an_hour_it_says("🎬 Vega’s scene · in {n} · Bo sets it")
    assert "Set Vega’s scene" in (await bo.run("help")).text

    second = await ann.at(south).press("New scene", (await ann.at(south).run("help")).card)
    assert second.pinged == {"Cy"}
    altairs = "🎬 Altair’s scene · in {s} · Cy sets it"
    await after_an_hour_it_says("🎬 Vega’s scene · in {n} · Bo sets it", altairs)

    conflict = (await ann.at(north).run("declare", want="cross")).card
    vegas = "🎬 Vega’s scene · in {n} · under way"
    await after_an_hour_it_says(vegas, altairs, "⏳ Vega’s conflict waits for Bo and Cy.")
    for voter in (bo, cy):
        await voter.at(north).press(LEND, conflict)
    await after_an_hour_it_says(vegas, altairs, "🎲 Ann can cast Vega’s conflict now.")
    await ann.at(north).press(verb("cast"), conflict)
    await after_an_hour_it_says(vegas, altairs, "📖 Bo is to narrate Vega’s roll.")
    await bo.at(north).run("narrate", text="The ice gives.")
    await after_an_hour_it_says(vegas, altairs)

    await evening.wait(3 * 24 * 3600)
    assert [m.pinged for m in evening.messages(south) if m.pinged] == [{"Cy"}]
    await cy.at(south).fill("Set the scene", title="The gate", text="It is *shut*.")
    await after_an_hour_it_says(
        vegas,
        "🎬 The gate · Altair’s scene · in {s} · under way",
        "The next scene is Deneb’s, and Ann sets it.",
    )
    assert not any(m.custom_ids("Set the scene") for m in evening.messages(south))


async def test_two_presses_at_once_open_one_scene(evening, table):
    ann, bo, _ = table
    card = evening.messages()[-1]
    services, game = evening.env.bot.services, await evening.table()
    async with services.engine.paused(game.id):
        pressing = asyncio.create_task(ann.press("New scene", card))
        rival = asyncio.create_task(services.engine.act(game.id, bo.id, NewScene(after=0)))
        await services.database.read("SELECT 1")
    await asyncio.gather(pressing, rival, return_exceptions=True)
    assert evening.query("SELECT count(*) FROM event_index WHERE kind = 'scene'") == [(1,)]


async def test_a_card_that_is_older_than_the_open_scene_shows_it(evening, table):
    ann, bo, _ = table
    character, result = evening.messages()[-1], await bo.roll()
    await ann.run("nemesis add", name="Hrim")
    entrance = (await ann.run("nemesis call", name="Hrim")).public[0]
    assert entrance.buttons == ["Narrate", "New conflict", "New scene"]
    scene = await new_scene(ann, result)
    for older in (character, result, entrance):
        assert (await bo.press("New scene", older)).refusal == scene.text


async def test_a_roll_that_was_declared_before_the_scene_leads_to_the_next(evening, table):
    ann, bo, cy = table
    character, conflict = evening.messages()[-1], (await ann.run("declare", want="cross")).card
    await new_scene(bo, character)
    for voter in (bo, cy):
        await voter.press(LEND, conflict)
    assert whose(await new_scene(bo, (await ann.press("Cast")).card)) == "Altair"


async def test_whoever_has_rolled_least_goes_first_and_a_monologue_sets_nothing(table):
    ann, bo, cy = table
    await ann.roll()
    scene = await new_scene(ann, await cy.roll(1, gamble=1))
    assert (whose(scene), setter(scene)) == ("Altair", "Ann")
    following = await new_scene(bo, scene)
    assert whose(following) == "Vega"
    assert (scene.text, scene.buttons) == ("-# 🎬 Altair’s scene", [])


async def test_alone_a_player_sets_their_own_scene(evening):
    ann = evening.person("Ann")
    await ann.run("start")
    scene = await new_scene(ann, await ann.create("Vega"))
    assert (whose(scene), setter(scene)) == ("Vega", "Ann")


async def test_a_scene_is_dealt_again_passed_on_and_given_to_another_in_place(evening, table):
    ann, bo, cy = table
    scene = await new_scene(ann)
    first, posted = scene.text, len(evening.messages())
    await cy.press("Another idea", scene)
    assert scene.text != first
    assert whose(scene) == "Vega"
    await bo.choose("Pass it on to", "Cy", (await bo.press_behind("Pass it on", scene)).card)
    assert setter(scene) == "Cy"
    await ann.choose_behind("Make it the scene of", "Deneb", scene)
    assert (whose(scene), setter(scene)) == ("Deneb", "Ann")
    assert len(evening.messages()) == posted
    assert whose(await new_scene(ann, scene)) == "Vega"


async def test_a_setter_who_goes_away_hands_the_scene_on(table):
    ann, bo, _ = table
    scene = await new_scene(ann)
    await bo.run("game away")
    assert setter(scene) == "Cy"


async def test_an_opening_is_its_authors_on_the_card_and_in_the_book(evening, table):
    ann, bo, cy = table
    scene = await new_scene(ann)
    await bo.fill_behind("Set the scene", scene, title="The gate", text="SECRET snow.")
    assert list((await cy.press_behind("Set the scene", scene)).form) == ["title"]
    await ann.roll()
    await new_scene(ann, scene)
    await evening.wait(60)
    assert scene.text == "-# 🎬 The gate\nSECRET snow."

    await bo.fill("Edit", (await bo.run("session note")).card, text="SECRET sleet.")
    assert scene.text == "-# 🎬 The gate\nSECRET sleet."
    book = await ann.book()
    assert book.index("The gate") < book.index("SECRET sleet.")
    assert "snow" not in await exported(ann)

    await evening.wait(60)
    await forget(bo)
    await evening.wait(60)
    assert scene.text == "-# 🎬 Vega’s scene"


async def test_the_book_has_only_the_scenes_in_which_something_happened(table):
    ann, bo, _ = table
    empty = await new_scene(ann)
    await bo.run("trait add", name="Sly")
    played = await new_scene(ann, empty)
    idea = played.text.splitlines()[1]
    await bo.roll(want="cross")
    await new_scene(ann, played)
    book = await ann.book()
    assert re.findall(r"(\w+)’s scene", book) == ["Altair"]
    assert "Sly" in book
    assert idea not in book


async def test_a_scene_by_its_title_is_nobodys_turn(table):
    ann, _, _ = table
    scene = (await ann.run("session scene", title="The thaw")).card
    assert (scene.text, scene.buttons) == ("🎬 **The thaw**", ["New conflict", "New scene", "More"])
    assert whose(await new_scene(ann, scene)) == "Vega"


async def test_begin_opens_a_scene_among_those_who_answered(table):
    _, bo, cy = table
    await bo.run("session start")
    await cy.press(verb("here"))
    scene = (await bo.press("Begin")).card
    assert (whose(scene), setter(scene)) == ("Altair", "Cy")
    assert "away" in (await cy.run("table")).text


async def test_a_session_ends_its_scene_and_undo_brings_it_back(evening, table):
    ann, _, _ = table
    scene = await new_scene(ann)
    await ann.roll()
    await ann.press(verb("end_session"), (await ann.press_behind("End session", scene)).card)
    await evening.wait(60)
    assert scene.buttons == []
    await ann.run("undo")
    await ann.press(verb("surely_undo", (await evening.table()).game.undoable[-1].step))
    assert "New scene" in scene.buttons


@pytest.mark.parametrize(("answer", "session"), [("End session", 2), ("Stay in session 1", 1)])
async def test_starting_a_session_first_offers_to_end_the_last(table, answer, session):
    ann, _, _ = table
    await ann.roll()
    assert "never ended" in (await ann.run("session start")).refusal
    said = await ann.press(answer)
    said = await ann.press("Roll call") if session == 2 else said
    assert f"Session {session}: who is here?" in said.text


async def test_with_a_gm_the_scene_is_public_and_its_idea_is_private(evening):
    gm, bo = evening.person("Gil"), evening.person("Bo")
    await gm.run("start", rules="pool")
    assert "New scene" not in (await bo.create("Rook", "Quick +1")).buttons
    card = (await gm.run("table")).public[0]
    assert "New scene" not in card.buttons + (await bo.more(card)).buttons

    answer = await gm.press_behind("New scene", card)

    (scene,), idea = answer.public, evening.messages(viewer=gm)[-2]
    assert (whose(scene), setter(scene), scene.buttons) == ("Rook", "Gil", ["New conflict", "More"])
    assert idea.private
    first = idea.text.splitlines()[1]
    assert first not in scene.text
    await gm.press("Another idea", idea)
    assert first not in idea.text
    assert "Set the scene" not in (await bo.more(scene)).buttons


async def test_an_open_scene_travels_and_moves(evening, table):
    ann, _, _ = table
    await new_scene(ann)
    assert (
        "Vega’s scene"
        in (await (await imported(evening, "Di", await exported(ann))).run("table")).text
    )
    await ann.run("game move", channel=(camp := await evening.new_channel("camp")))
    assert any(m.custom_ids("Another idea") for m in evening.messages(camp))


@pytest.mark.parametrize("seed", range(3))
async def test_among_those_who_stay_nobody_has_two_scenes_more_than_another(evening, table, seed):
    rng, (*stayers, drifter) = random.Random(seed), [*table, evening.person("Di")]
    await drifter.create("Mira")
    engine, game = evening.env.bot.services.engine, (await evening.table()).id
    places, had = [evening.channel, await evening.thread("North")], Counter()
    for _ in range(25):
        person = rng.choice(stayers).at(rng.choice(places))
        if rng.random() < 0.3:
            is_away = (await engine.table(game)).game.players[-1].away
            await engine.act(game, drifter.id, Here() if is_away else MarkAway())
        elif rng.random() < 0.2:
            await engine.act(game, drifter.id, Here())
            await person.roll(rng.choice((1, 2)))
            if rng.random() < 0.5:
                await person.end_session()
        else:
            had[whose(await new_scene(person, (await person.run("table")).public[0]))] += 1
            counts = [had[name] for name in ("Vega", "Altair", "Deneb")]
            assert max(counts) - min(counts) <= 1
    assert had.total() > 8


async def test_tell_it_and_the_bonuses_are_in_view_on_a_draft_that_needs_them(evening, table):
    di = evening.person("Di")
    draft = await di.create("Mira", "", story="She walks on ice.", ready=False)
    assert draft.buttons[0] == "Tell it"
    await di.submit(await di.press("Edit", draft), traits="One\nTwo\nThree")
    assert (draft.buttons[0], "Tell it" in draft.buttons) == ("Bonuses", False)
    await di.choose("Set a Bonus", "+2 One", (await di.press("Bonuses", draft)).card)
    assert "Bonuses" not in draft.buttons


@pytest.mark.parametrize("going", ["game away", "leave", "character retire", "forget"])
async def test_nobody_is_asked_to_set_the_scene_of_a_character_who_has_gone(evening, table, going):
    ann, bo, cy = table
    await ann.run("game settings", wait="24 hours")
    scene, overview = await new_scene(cy), (await cy.run("help")).card
    assert "Bo sets it" in overview.text
    answer = await (forget(ann) if going == "forget" else ann.run(going))
    if going != "forget" and not answer.changed_a_game:
        await ann.press(answer.card.buttons[0], answer.card)
    await evening.wait(60)

    assert scene.text.endswith("scene**\n-# Its character is away, or has left the story.")
    assert scene.buttons == ["New conflict", "New scene", "More"]
    assert not any(message.custom_ids("Set the scene") for message in evening.messages())
    assert "Waiting for you" not in (await bo.run("help")).text
    assert "The next scene is Altair’s" in (await bo.run("table")).text


async def test_a_scene_waits_for_its_character_and_is_no_turn_if_they_missed_it(table):
    ann, _, cy = table
    scene = await new_scene(cy)
    asked = scene.text
    await ann.run("game away")
    await ann.press_behind("Here", (await cy.run("table")).public[0])
    scene = (await cy.run("table")).public[-1]
    assert scene.text == asked
    await ann.run("game away")
    following = await new_scene(cy, scene)
    await ann.press("Another idea", following)
    assert whose(await new_scene(cy, following)) == "Vega"


async def test_a_scene_that_is_under_way_asks_nobody_to_set_it(table):
    ann, bo, _ = table
    scene = await new_scene(ann)
    await ann.roll()
    assert "sets it" not in scene.text
    assert "Pass it on" not in (await bo.more(scene)).buttons


async def test_a_conflict_left_open_from_the_last_scene_does_not_set_the_next(evening, table):
    ann, _, cy = table
    await ann.run("game settings", wait="24 hours")
    character = next(m for m in evening.messages() if m.custom_ids("New scene"))
    await cy.run("declare", want="cross")
    opened = await ann.press("New scene", character)
    assert (setter(opened.card), opened.pinged) == ("Bo", {"Bo"})


async def test_the_scene_of_a_deleted_thread_is_ended_from_its_card(evening, table):
    ann, _, _ = table
    north = await evening.thread("North")
    await new_scene(ann.at(north), (await ann.at(north).run("help")).card)
    await new_scene(ann, (await ann.run("help")).card)
    await evening.delete_channel(north)
    stranded = next(m for m in (await ann.run("table")).public if m.text.startswith("🎬 **Vega"))
    assert whose(await new_scene(ann, stranded)) == "Deneb"
    assert "Vega’s scene" not in (await ann.run("table")).text


async def test_help_opens_a_gms_scene_and_a_new_gm_takes_it_over(evening):
    gil, bo, di = (evening.person(name) for name in ("Gil", "Bo", "Di"))
    await gil.run("start", rules="pool")
    await bo.create("Rook", "Quick +1")
    advice = (await gil.run("help")).card
    assert "The next scene is Rook’s." in advice.text
    (scene,) = (await gil.press("New scene", advice)).public
    await di.run("join")
    await gil.run("game host", player=di)
    assert setter(scene) == "Di"
    assert "Set Rook’s scene" not in (await gil.run("help")).text


async def test_an_imported_scene_is_set_once_its_character_is_claimed(evening, table):
    ann, _, _ = table
    await new_scene(ann)
    di = await imported(evening, "Di", await exported(ann))
    await di.claim("Vega")
    assert "Vega’s scene** · Di sets it" in (await di.run("table")).text


async def test_an_opening_that_is_written_after_a_roll_still_opens_its_scene(evening, table):
    ann, bo, _ = table
    scene = await new_scene(ann)
    await ann.roll(want="cross the ice")
    await evening.wait(60)
    await bo.fill_behind("Set the scene", scene, text="Snow falls.")
    chapter = (await ann.book()).partition("Vega’s scene")[2]
    assert chapter.index("Snow falls.") < chapter.index("cross the ice")
