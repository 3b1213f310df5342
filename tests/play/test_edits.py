"""What keeping the cards true costs, and how they come true again when an edit fails."""

import pytest

from tests.truth import check_channel

HOUR = 3600


async def play_with_buttons(evening, roller, voters, *, pause=15):
    await roller.fill("New conflict", want="hold the bridge", trait="Driven")
    for voter in voters:
        await evening.wait(pause)
        await voter.press("Lend")
    await evening.wait(pause)
    await roller.choose("Gamble", "Gamble 1")
    evening.dice.will_show(1)
    await roller.press("Cast")
    await roller.fill("Narrate", text="It holds.")
    await evening.wait(30)


@pytest.mark.parametrize(("age", "most"), [(0, 0), (HOUR, 1)])
async def test_a_conflict_costs_at_most_one_channel_request(evening, table, age, most):
    di = evening.person("Di")
    await di.create("Mira")
    players = [*table, di]
    await di.run("table")
    for roller in [*players, *players[:2]]:
        await evening.wait(age)
        before = len(evening.env.http_requests)
        await play_with_buttons(evening, roller, [p for p in players if p is not roller])
        assert len(evening.requests(before)) <= most
        await check_channel(evening)


async def test_a_scene_adds_no_request_to_its_conflicts(evening, table):
    ann, bo, cy = table
    standing = (await ann.run("table")).card
    for _ in range(2):
        await evening.wait(HOUR)
        before = len(evening.env.http_requests)
        scene = (await ann.press("New scene")).card
        await evening.wait(60)
        await bo.fill_behind("Set the scene", scene, text="Snow falls on the bridge.")
        await evening.wait(60)
        await play_with_buttons(evening, ann, [bo, cy])
        assert [request.path.rpartition("/")[2] for request in evening.requests(before)] == [
            str(standing.id)
        ]
        await check_channel(evening)


async def test_an_old_table_card_shows_a_scene_in_which_nobody_rolls(evening, table):
    ann, _, _ = table
    standing = (await ann.run("table")).card
    await evening.wait(HOUR)
    await ann.run("session scene", title="The thaw")
    await evening.wait(240)
    await ann.run("session scene", title="The flood")
    await evening.wait(60 + 15)
    assert "The flood" in standing.text
    assert len(evening.requests()) == 1


async def test_an_old_result_is_edited_if_it_would_mislead(evening, table):
    ann, bo, _ = table
    first = await ann.roll(1, gamble=1)
    await bo.press_behind("End Monologue", first)
    await evening.wait(HOUR)
    await ann.roll(1)
    assert "It takes one more" not in first.text
    assert first.buttons == ["Narrate", "More"]


@pytest.mark.parametrize("is_told", [False, True])
async def test_an_old_result_loses_the_name_of_a_forgotten_narrator(evening, table, is_told):
    ann, _, _ = table
    failure = await ann.roll(gamble=1)
    name = "Bo" if "Bo narrates" in failure.text else "Cy"
    narrator = evening.people[name]
    if is_told:
        await narrator.fill("Narrate", failure, text="The ice breaks.")
    await evening.wait(HOUR)
    await ann.roll(1)
    assert (name in failure.text) == is_told
    await evening.wait(60)
    await narrator.run("privacy")
    await narrator.press("Forget me")
    await narrator.press("Forget me")
    await evening.wait(60)
    assert name not in failure.text


async def test_a_young_card_needs_no_request_when_its_game_has_left_the_cache(
    evening, table, monkeypatch
):
    monkeypatch.setattr("bot.delivery.message_cache.CACHED_GAMES", 1)
    await evening.restart()
    ann, bo, _ = table
    standing = (await ann.run("table")).card
    await evening.wait(30)
    await bo.at(await evening.new_channel("the-sea")).run("start")
    await evening.wait(30)
    await ann.set_pool(9)
    assert "**Vega** · Pool **9**" in standing.text
    assert not evening.requests()


async def test_one_whose_wait_runs_out_costs_that_one_and_its_ping(evening, table):
    ann, bo, _ = table
    await ann.run("table")
    await ann.roll(1, gamble=1)
    await evening.wait(HOUR)
    before = len(evening.env.http_requests)
    await ann.fill("New conflict", want="hold the bridge", trait="Driven")
    await bo.press("Lend")
    await evening.wait(120)
    await evening.wait(30)
    assert "Cy let the wait run out" in (await ann.press("Cast")).text
    await evening.wait(60)
    methods = sorted(request.method for request in evening.requests(before))
    assert methods == ["DELETE", "PATCH", "POST"]
    await check_channel(evening)


async def test_an_old_table_card_says_so_when_a_roller_does_not_cast(evening, table):
    ann, _, _ = table
    standing = (await ann.run("table")).card
    await evening.wait(HOUR)
    await ann.fill("New conflict", want="hold the bridge", trait="Driven")
    await evening.wait(120 + 60 + 15)
    assert "Ann can cast Vega’s conflict now" in standing.text


async def test_an_old_table_card_shows_each_cast_while_conflicts_overlap(evening, table):
    ann, bo, cy = table
    standing = (await ann.run("table")).card
    await evening.wait(HOUR)
    await cy.run("declare", gamble=1)
    await ann.roll(gamble=1)
    assert "**Vega** · Pool **5**" in standing.text
    await evening.wait(100)
    await bo.run("declare", gamble=1)
    await evening.wait(50)
    await evening.wait(50)
    assert "Cy can cast" in standing.text


async def test_no_edit_repeats_what_is_shown(evening, table, monkeypatch):
    ann, bo, cy = table
    backend, repeats = evening.env.backend, []
    edit = backend.edit_message

    def watched(channel, message, fields):
        before = backend.get_message(channel, message).components
        edited = edit(channel, message, fields)
        repeats.append("components" in fields and edited.components == before)
        return edited

    monkeypatch.setattr(backend, "edit_message", watched)
    await ann.run("table")
    await ann.run("nemesis add", name="Hrim")
    for _ in range(2):
        await ann.run("declare", want="cross")
        for _ in range(2):
            await bo.press("Lend")
            await cy.run("vote", choice="accept")
        await bo.press("Cast")
        await evening.restart()
        await ann.press("Cast")
        await bo.run("narrate", text="The ice breaks.")
        await evening.wait(HOUR)
    assert len(repeats) > 10
    assert not any(repeats)


@pytest.mark.parametrize("status", [500, 403])
@pytest.mark.parametrize("restarts", [False, True])
async def test_failed_edits_are_made_up_with_no_press(evening, table, status, restarts):
    ann, _, _ = table
    standing = (await ann.run("table")).card
    first = await ann.roll(4, gamble=1, want="cross the ice")
    evening.fail(status=status)
    await ann.roll(gamble=1)
    await evening.wait(60)
    assert "New conflict" in first.buttons
    assert "**Vega** · Pool **5**" in standing.text
    if restarts:
        await evening.restart()

    evening.recover()
    await evening.wait(120)

    assert "**Vega** · Pool **6**" in standing.text
    assert first.buttons == ["Narrate", "More"]
    assert "cross the ice" in first.text
    assert ":gambled_die_4:" in first.text
    await check_channel(evening)


async def test_a_refused_edit_is_asked_for_ever_less_often(evening, table):
    ann, _, _ = table
    await ann.run("table")
    evening.fail(status=403, code=50001)
    await ann.set_pool(9)
    before = len(evening.env.http_requests)
    await evening.env.advance_time(HOUR)
    assert 3 < len(evening.requests(before)) < 12


async def test_a_deleted_card_is_not_edited_again(evening, table):
    ann, _, _ = table
    standing = (await ann.run("table")).card
    evening.env.backend.delete_message(evening.channel.id, standing.id)
    for pool in (7, 8):
        await ann.set_pool(pool)
        await evening.wait(60)
    assert len(evening.requests()) == 1
