"""Playing alone, or as two, with the bot's companions."""

import json
from collections import Counter

import pytest

from bot.interactions import context
from bot.lore.deck import prompts
from tests.evening import LEND, VETO, verb

NEW_SCENE, NEW_CONFLICT, CAST = verb("new_scene"), verb("declare"), verb("cast")
INVITE, DISMISS = verb("companions"), verb("no_companions")
DAY = 24 * 60 * 60


class Newcomer:
    """Presses only what the latest message offers, and never gets more than five new ones."""

    def __init__(self, person):
        self.person, self.evening, self.presses = person, person.evening, 0

    @property
    def latest(self):
        return self.evening.messages(self.person.channel, self.person)[-1]

    async def counted(self, interaction):
        self.presses += 1
        since = len(self.evening.env.http_requests)
        answer = await interaction
        assert len(answer.messages) <= 5
        assert not [r for r in self.evening.requests(since) if r.method == "POST"]
        return answer

    async def press(self, button):
        return await self.counted(self.person.press(button, self.latest))

    async def declare(self, **typed):
        return await self.counted(self.person.submit(await self.press(NEW_CONFLICT), **typed))

    async def cast(self, *faces):
        self.evening.dice.will_show(*faces)
        return await self.press(CAST)

    async def sit_down(self, **start):
        await self.person.run("start", **start)
        await self.press(INVITE)
        await self.press(verb("ready_made"))
        await self.counted(self.person.choose(verb("view_knight"), 0, self.latest))
        await self.press(verb("pick"))
        await self.press(verb("ready"))

    async def play_a_scene(self, *faces):
        await self.press(NEW_SCENE)
        if self.latest.custom_ids(LEND):
            self.evening.dice.will_show(*faces)
            return await self.press(LEND)
        await self.declare()
        if self.latest.custom_ids(verb("take_offer")):
            await self.press(verb("take_offer"))
        return await self.cast(*faces)


@pytest.fixture
async def ann(evening):
    newcomer = Newcomer(evening.person("Ann"))
    await newcomer.sit_down()
    return newcomer


async def game_of(evening, channel=None):
    return (await evening.table(channel)).game


async def dismiss(person):
    more = await person.more((await person.run("table")).public[0])
    return await person.confirm(DISMISS, more, yes=verb("dismiss_companions"))


async def test_a_lone_newcomer_rolls_a_lent_die_within_ten_presses(evening, ann):
    assert "Riding with you" in ann.latest.text
    assert "Ilvane’s scene" in (await ann.press(NEW_SCENE)).text
    assert "set by Wren (bot)" in ann.latest.text
    await ann.declare()
    await ann.cast(2)
    (result,) = (await game_of(evening)).results
    assert "story" in [handful.source for handful in result.roll.handfuls]
    assert ann.presses <= 10


@pytest.mark.parametrize("face", [1, 2])
@pytest.mark.parametrize("pace", ["live", "by-post"])
async def test_three_scenes_bring_a_vote_a_bargain_and_a_nemesis(evening, face, pace):
    ann = Newcomer(evening.person("Ann"))
    await ann.sit_down(pace=pace)
    told = await ann.play_a_scene(face)
    assert ("Told by Wren (bot)" in told.text) == (face == 2)
    await ann.press(NEW_SCENE)
    assert ann.latest.buttons == ["Lend", "Accept", "Veto", "Bargain", "More"]
    evening.dice.will_show(face)
    await ann.press(LEND)
    assert "appears" in (await ann.press(NEW_SCENE)).card.text
    assert "(bot) offers" in (await ann.declare()).text
    await ann.press(verb("take_offer"))
    await ann.cast(face)
    assert (await game_of(evening)).results[-1].roll.foes
    gone, scene, conflict = (await ann.press(NEW_SCENE)).messages
    assert ("is defeated" if face == 1 else "escapes") in gone.text
    assert (scene.text[0], conflict.buttons[0]) == ("🎬", "Lend")
    assert evening.times_pinged(ann.person) == 0


@pytest.mark.slow
async def test_half_an_hour_repeats_no_line_and_every_other_scene_is_the_persons(evening, ann):
    leads = []
    for scene in range(20):
        await ann.play_a_scene(1 if scene % 3 else 2)
        leads.append((await game_of(evening)).scenes[0].who.player)
    assert leads == [1, 2, 1, 3] * 5
    rows = evening.query("SELECT body FROM journal")
    events = [event for (body,) in rows for event in json.loads(body)["events"]]
    rolls = [event["roll"] for event in events if "roll" in event]
    said = [event.get("narration") or event.get("note") for event in events]
    said += [roll["want"] for roll in rolls] + [b for roll in rolls for b in roll["bargains"]]
    assert max(Counter(text["text"] for text in said if text).values()) == 1


@pytest.mark.parametrize("pace", ["live", "by-post"])
async def test_a_game_that_is_left_alone_makes_no_request_and_no_step(evening, pace):
    ann = Newcomer(evening.person("Ann"))
    await ann.sit_down(pace=pace)
    for step in (ann.declare, ann.cast, *[lambda: ann.press(NEW_SCENE)] * 2):
        await step()
        before, since = await game_of(evening), len(evening.env.http_requests)
        await evening.wait(DAY)
        await evening.wait(DAY)
        assert evening.env.http_requests[since:] == []
        assert await game_of(evening) == before
    assert "Pool" in (await ann.press(LEND)).text, "the companion has waited for her vote"


async def test_they_go_on_after_a_restart_in_mid_turn(evening, ann, monkeypatch):
    async def stopped(*_):
        return []

    with monkeypatch.context() as killed:
        killed.setattr(context, "answers_to", stopped)
        await ann.declare()
    assert "to vote" in ann.latest.text
    await evening.restart()
    await evening.wait(30)
    assert "Ann can cast now" in ann.latest.text
    assert evening.query("SELECT next_reminder FROM games") == [(None,)]


async def test_one_persons_veto_is_enough_and_their_offer_is_taken(evening, ann):
    await ann.play_a_scene()
    await ann.press(NEW_SCENE)
    await ann.press(VETO)
    assert "withdrawn" in ann.latest.text
    await ann.play_a_scene()
    await ann.press(NEW_SCENE)
    await ann.person.fill(verb("offer"), ann.latest, terms="the sledge is lost")
    assert "the sledge is lost" in ann.latest.text
    assert not (await game_of(evening)).conflicts


async def test_stock_lines_stay_out_of_the_book_and_give_way_to_a_persons(evening, ann):
    await ann.play_a_scene(2)
    game = await game_of(evening)
    stock = [game.scenes[0].opening.text, game.results[0].narration.text]
    assert stock[1] in ann.latest.text
    told = await ann.person.book() + (await ann.person.run("session recap")).text
    assert not [line for line in stock if line in told]
    form = await ann.person.press(verb("narrate"))
    assert not form.form["text"].get("value")
    await ann.person.submit(form, text="The rope parts.")
    scene = next(m for m in evening.messages() if "Ilvane’s scene" in m.text)
    await ann.person.fill_behind(verb("set_scene"), scene, text="On the ice.")
    book = await ann.person.book()
    assert "The rope parts." in book
    assert "On the ice." in book
    assert not [line for line in stock for m in evening.messages() if line in m.text]


async def test_they_stake_at_the_door_and_one_who_dies_takes_another_knight(evening, ann):
    await ann.play_a_scene(2)
    door = await ann.person.go_to_the_door(ann.latest)
    assert [stake.dice for stake in (await game_of(evening)).doors[0].stakes] == [2, 2]
    await ann.person.choose(verb("stake"), 0, door)
    evening.dice.will_show(1)
    await ann.person.press(verb("final_roll"), door)
    await ann.play_a_scene(2)
    was = (await game_of(evening)).players[1].character
    await ann.person.confirm(verb("deadly"), await ann.person.more(ann.latest), verb("court_death"))
    await ann.counted(ann.person.choose(verb("stake"), 0))
    now = (await game_of(evening)).players[1].in_play
    assert now.name != was.name
    assert ann.latest.custom_ids(NEW_SCENE)


async def test_dismissed_in_mid_conflict_they_leave_an_ordinary_game(evening, ann):
    await ann.play_a_scene()
    await ann.press(NEW_SCENE)
    await ann.person.run("declare", gamble=1)
    assert "Wren (bot) and Moss (bot) leave" in (await dismiss(ann.person)).text
    game = await game_of(evening)
    assert (len(game.everyone), [c.ballots for c in game.conflicts]) == (1, [()])
    assert "Ann narrates" in (await ann.person.press(CAST)).text


async def test_a_person_takes_a_companions_seat_and_the_last_to_leave_takes_them_along(
    evening, ann
):
    await ann.person.run("game settings", seats=3)
    bo = evening.person("Bo")
    assert "Moss (bot) leaves" in (await bo.press(verb("join"), evening.messages()[0])).text
    await ann.person.run("leave")
    assert (await game_of(evening)).seated((await game_of(evening)).host).name.text == "Bo"
    assert "Wren (bot) leaves" in (await bo.run("leave")).text
    assert not (await game_of(evening)).players


async def test_dismissed_at_the_door_they_take_their_stakes(evening, ann):
    await ann.play_a_scene(2)
    door = await ann.person.go_to_the_door(ann.latest)
    await dismiss(ann.person)
    assert (await game_of(evening)).doors[0].stakes == ()
    assert "(bot)" not in door.text


async def test_they_do_nothing_while_the_person_is_away(evening, ann):
    await ann.play_a_scene()
    await ann.press(NEW_SCENE)
    await ann.person.run("game away")
    await evening.wait(DAY)
    assert (await game_of(evening)).tally.rolls == 1
    await ann.person.press(LEND)
    assert (await game_of(evening)).tally.rolls == 2


@pytest.mark.parametrize("pace", ["live", "by-post"])
async def test_with_two_people_they_cast_after_the_wait_if_one_has_voted(evening, pace):
    ann, bo = Newcomer(evening.person("Ann")), evening.person("Bo")
    await ann.sit_down(pace=pace)
    await bo.create("Altair")
    for _ in range(3):
        await ann.counted(ann.person.press(NEW_SCENE))
    assert "appears" in "".join(message.text for message in evening.messages())
    await ann.person.press(LEND)
    assert (await game_of(evening)).conflicts
    await evening.wait(2 * DAY)
    await evening.wait(30)
    game = await game_of(evening)
    assert (game.tally.rolls, game.conflicts) == (1, ())
    await evening.wait(2 * DAY)
    assert evening.query("SELECT next_reminder FROM games") == [(None,)]


async def test_they_speak_the_games_language(evening):
    ann = Newcomer(evening.person("Ann"))
    await ann.sit_down(language="de")
    await ann.play_a_scene(2)
    told = (await game_of(evening)).results[0].narration.text
    assert told not in [
        each.template.replace("{character}", "Ilvane") for each in prompts("complication")
    ]


async def test_another_table_can_adopt_their_villain(evening, ann):
    for _ in range(4):
        await ann.play_a_scene(1)
    await ann.person.run("game settings", gallery=True)
    name = (await game_of(evening)).nemeses[0].name.text
    zed = evening.person("Zed", channel=await evening.new_channel("south"))
    await zed.run("start")
    await zed.create("Altair")
    assert name in (await zed.run("nemesis adopt", name=name)).public[0].text


async def test_three_people_or_a_gm_are_offered_none(evening, table):
    ann = table[0]
    assert not (await ann.more((await ann.run("table")).card)).custom_ids(INVITE)
    gm = ann.at(await evening.new_channel("south"))
    assert not (await gm.run("start", rules="pool")).card.custom_ids(INVITE)


async def test_a_person_can_undo_their_own_steps(evening, ann):
    await ann.play_a_scene()
    await ann.press(NEW_SCENE)
    await ann.person.set_pool(1)
    await ann.person.run("undo")
    await ann.person.end_session()
    await ann.person.press("Undo", (await ann.person.run("undo")).card)
    game = await game_of(evening)
    assert (game.session, game.pool_of(1) > 1) == (1, True)


async def test_a_roll_call_does_not_wait_for_them(evening, ann):
    assert "to answer" not in (await ann.person.run("session start")).text
    await ann.press(verb("begin"))
    assert len((await game_of(evening)).present) == 3
    assert ann.latest.custom_ids(NEW_CONFLICT)


async def test_in_a_thread_they_answer_there(evening, ann):
    aside = Newcomer(ann.person.at(await evening.thread("The crypt")))
    await aside.person.run("table")
    before = len(evening.messages())
    for _ in range(3):
        await aside.play_a_scene()
    assert len(evening.messages()) == before
    assert {result.thread.name.by for result in (await game_of(evening)).results} == {1}


async def test_they_travel_with_an_export_and_cannot_be_claimed(evening, ann):
    await dismiss(ann.person)
    await ann.person.press(INVITE)
    await ann.play_a_scene()
    (file,) = (await ann.person.run("game export")).card.files.values()
    there = ann.person.at(await evening.new_channel("south"))
    answer = await there.run("game import", file=("game.json", file))
    welcome = answer.public[-1]
    assert welcome.options("Claim your character or seat") == ["Ilvane"]
    await there.claim("Ilvane")
    assert "(bot) lend" in (await there.run("declare", gamble=1)).text
