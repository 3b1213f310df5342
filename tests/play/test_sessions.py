"""Sessions, mistakes, and play by post."""

HOUR = 3600


async def end_session(player):
    await player.run("session end")
    return await player.press("End session")


async def test_the_published_top_up(table):
    ann, bo, cy = table
    assert "No roll has been cast" in (await ann.run("session end")).refusal
    await ann.roll(1, gamble=2, want="hold the bridge")
    await ann.run("narrate", text="It holds.")
    await bo.set_pool(9)
    await cy.set_pool(14)
    await ann.run("game away")

    ended = await end_session(bo)

    assert [await player.pool() for player in table] == [9, 9, 14]
    assert "Vega’s Pool: 2 → 9" in ended.public[0].text
    assert "> It holds.\n-# ⭐ Victory · Vega · hold the bridge" in ended.public[1].text


async def test_the_next_night_opens_with_where_things_stand(evening, table):
    ann, bo, _ = table
    await ann.roll(want="hold the bridge")
    stale = (await ann.run("session end")).card
    await end_session(bo)
    assert "not the one being played" in (await ann.press("End session", stale)).refusal
    await evening.restart()

    card = (await bo.run("table")).card
    assert "session 2" in card.text
    assert "**Last session:** 0 victories and 1 failure." in card.text
    assert "hold the bridge" in (await bo.press_behind("Previously…", card)).text
    assert "Previously, in session 1" in (await bo.run("session recap")).public[0].text
    assert "1 to 2" in (await bo.run("session recap", session=3)).refusal


async def test_undo_is_public_and_for_the_author_or_the_host(evening, table):
    ann, bo, cy = table
    await bo.run("trait add", name="Scarred", bonus=2)
    await bo.run("nemesis add", name="Hrim")
    await evening.restart()
    assert "Only Bo or the host" in (await cy.run("undo")).refusal
    assert "Hrim is no longer listed" in (await bo.run("undo")).public[0].text
    undone = await ann.press("Undo", (await ann.run("undo")).card)
    assert "Removed: Scarred +2\nAltair’s Pool: 0 → 4" in undone.public[0].text
    assert "nothing to undo" in (await ann.run("undo")).refusal


async def test_undo_goes_back_ten_steps_and_never_past_a_roll(evening, table):
    ann, _, _ = table
    for pool in range(10, 22):
        await ann.set_pool(pool)
    assert evening.query("SELECT count(*) FROM undo") == [(10,)]
    for _ in range(10):
        await ann.run("undo")
    assert "nothing to undo" in (await ann.run("undo")).refusal
    assert await ann.pool() == 11
    await ann.set_pool(3)
    await ann.roll()
    assert "nothing to undo" in (await ann.run("undo")).refusal
    assert evening.query("SELECT count(*) FROM undo") == [(0,)]


async def test_undoing_a_sessions_end_takes_back_the_top_up(table):
    ann, _, _ = table
    await ann.roll()
    await end_session(ann)
    assert "Session 1 goes on" in (await ann.press("Undo", (await ann.run("undo")).card)).text
    assert await ann.pool() == 5
    assert "topped up" not in (await ann.run("session recap")).text


async def test_adjusting_needs_a_reason_and_respects_what_is_set_aside(table):
    ann, bo, cy = table
    adjusted = await bo.run("game adjust", reason="miscounted", to=6)
    assert "Altair’s Pool: 4 → 6\n**Reason:** miscounted" in adjusted.public[0].text
    assert "for the host" in (await bo.run("game adjust", reason="no", to=0, player=cy)).refusal
    await ann.run("nemesis add", name="Hrim", bonus=5)
    await bo.run("nemesis cross-off", name="hrim", dice=3)
    assert (
        "staked or pledged" in (await ann.run("game adjust", reason="x", to=2, player=bo)).refusal
    )
    assert "pledged" in (await ann.run("game adjust", reason="x", to=3, nemesis="hrim")).refusal
    assert "+5 → +4" in (await ann.run("game adjust", reason="x", to=4, nemesis="hrim")).text


def bells(evening, channel=None):
    """The pings that followed the first, which came with the declaration."""
    return [message.pinged for message in evening.messages(channel) if message.pinged][1:]


async def test_by_post_one_reminder_half_way_then_the_roller_is_called(evening, table):
    ann, bo, _ = table
    await ann.run("game settings", wait="24 hours")
    await ann.run("declare", want="cross")
    await bo.press("Lend")
    await evening.wait(11 * HOUR)
    assert bells(evening) == []
    await evening.restart()
    await evening.wait(2 * HOUR)
    assert bells(evening) == [{"Cy"}]
    await evening.restart()
    await evening.wait(2 * HOUR)
    await evening.wait(10 * HOUR)
    await evening.restart()
    await evening.wait(22 * HOUR)
    assert bells(evening) == [{"Cy"}, {"Ann"}]
    for _ in range(2):
        await evening.wait(100 * HOUR)
        assert bells(evening) == [{"Cy"}, {"Ann"}, {"Ann"}]
        await evening.restart()
    assert "Cast" in (await ann.run("table")).card.buttons


async def test_by_post_the_last_vote_calls_the_roller_once_and_one_reminder_follows(evening, table):
    ann, bo, cy = table
    await ann.run("game settings", wait="24 hours")
    await ann.run("declare", want="cross")
    await bo.press("Lend")
    assert (await cy.press("Accept")).pinged == {"Ann"}
    await cy.press("Lend")
    await evening.wait(23 * HOUR)
    assert bells(evening) == [{"Ann"}]
    for _ in range(2):
        await evening.wait(48 * HOUR)
        assert bells(evening) == [{"Ann"}, {"Ann"}]
    assert "reminder" in evening.messages()[-1].text


async def test_a_live_table_gets_no_reminders(evening, table):
    await table[0].run("declare", want="cross")
    for _ in range(3):
        await evening.wait(60)
    assert bells(evening) == []


async def test_a_reminder_goes_to_its_thread(evening, table):
    ann, _, _ = table
    thread = await evening.thread("the tower")
    await ann.run("game settings", wait="24 hours")
    await ann.at(thread).run("declare", want="climb")
    await evening.wait(13 * HOUR)
    assert bells(evening, thread) == [{"Bo", "Cy"}]
    assert not any(message.pinged for message in evening.messages())


async def test_going_away_and_coming_back_leaves_undo_alone(table):
    ann, bo, _ = table
    card = (await ann.run("table")).card
    await ann.set_pool(7)
    await bo.press_behind("Away", card)
    await bo.press_behind("Here", card)
    assert "7 → 4" in (await ann.run("undo")).text
