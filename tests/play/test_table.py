"""Seats, the host, being away, settings and help."""

import pytest

from bot.cards.help.topics import Topic


async def test_the_welcome_card_follows_who_has_joined(evening):
    ann, bo, cy = (evening.person(name) for name in ("Ann", "Bo", "Cy"))
    assert "no game in this channel" in (await bo.run("join")).refusal
    welcome = (await ann.run("start", name="The Last Winter")).card
    assert {"Join", "Create a character", "Ready-made"} <= set(welcome.buttons)
    await bo.press("Join")
    assert "Cy joins" in (await cy.run("join")).public[0].text
    assert "Ann (host), Bo and Cy" in welcome.text
    assert "already have a seat" in (await bo.press("Join")).refusal
    assert "already has a game" in (await bo.run("start")).refusal


async def test_seats_are_limited_by_a_setting(evening, table):
    ann, bo, _ = table
    assert "Only the host (Ann)" in (await bo.run("game settings", seats=3)).refusal
    assert "3 to 8" in (await ann.run("game settings", seats=2)).refusal
    assert "`seats`: 5 → 3" in (await ann.run("game settings", seats=3)).public[0].text
    assert "Every seat is taken" in (await evening.person("Di").run("join")).refusal
    assert "`seats`: **3**" in (await bo.run("game settings")).text


async def test_join_is_offered_only_while_a_seat_is_free(evening):
    ann, bo, cy = (evening.person(name) for name in ("Ann", "Bo", "Cy"))
    welcome = (await ann.run("start")).card
    await ann.run("game settings", seats=2)
    await bo.press("Join")
    assert "Join" not in welcome.buttons
    assert "Join" not in (await cy.run("help")).card.buttons

    await ann.run("game settings", seats=3)
    assert "Join" in welcome.buttons
    assert "Join" in (await cy.run("help")).card.buttons


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("90s", "1 minute 30 seconds"),
        ("1h 30m", "1 hour 30 minutes"),
        ("A week", "7 days"),
        ("by post", "24 hours"),
    ],
)
async def test_the_wait_is_typed_in_words(table, typed, shown):
    assert f"2 minutes → {shown}" in (await table[0].run("game settings", wait=typed)).text


@pytest.mark.parametrize(
    ("typed", "cause"), [("90", "unit"), ("5 months", "unit"), ("8 days", "7 days")]
)
async def test_a_doubtful_wait_is_refused(table, typed, cause):
    assert cause in (await table[0].run("game settings", wait=typed)).refusal


async def test_a_wait_is_fixed_when_it_begins(evening, table):
    ann, _, _ = table
    await ann.run("declare", want="cross")
    await ann.run("game settings", wait="30s")
    await evening.wait(31)
    assert "Still waiting" in (await ann.run("cast")).refusal


async def test_leaving_withdraws_votes_and_joining_brings_the_character_back(table):
    ann, bo, _ = table
    await bo.run("trait lower", name="winter", bonus=1)
    anns = (await ann.run("declare", want="cross")).card
    bos = (await bo.run("declare", want="follow", gamble=2)).card
    await bo.press("Lend", anns)
    await bo.run("leave")
    assert "Bo" not in anns.text
    assert "is withdrawn" in bos.text
    assert "is back, with **Altair**" in (await bo.run("join")).text
    assert await bo.pool() == 6


async def test_an_away_player_is_not_waited_for_until_they_act(table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    await bo.press("Lend")
    await cy.run("game away")
    assert "can cast now" in card.text
    await cy.press("Veto", card)
    assert "away" not in (await ann.run("table")).public[0].text


async def test_the_table_card_has_here_and_away(table):
    ann, bo, _ = table
    card = (await ann.run("table")).card
    assert "**Altair** · Pool **4** · Bo" in card.text
    await bo.press_behind("Away", card)
    assert "Bo (away)" in card.text
    await bo.press_behind("Here", card)
    assert "away" not in card.text
    await ann.run("declare", want="cross")
    assert "Vega’s conflict waits for votes" in card.text


async def test_only_someone_who_let_a_wait_run_out_is_marked_away(evening, table):
    ann, bo, cy = table
    await ann.run("declare", want="cross")
    await bo.press("Accept")
    assert "let a wait run out" in (await bo.run("game away", player=cy)).refusal
    await evening.wait(120)
    result = (await ann.press("Cast")).card
    assert "Cy let the wait run out" in result.text
    assert "Bo marks Cy away" in (await bo.press_behind("Mark away", result)).text
    assert "Mark away" not in (await bo.more(result)).buttons


async def test_the_host_hands_over_is_taken_over_and_is_succeeded(table):
    ann, bo, cy = table
    assert "Only the host" in (await bo.run("game host")).refusal
    assert "Cy is now the host" in (await ann.run("game host", player=cy)).text
    await cy.run("game away")
    assert "Bo is now the host" in (await bo.run("game host")).text
    assert "Ann is now the host" in (await bo.run("leave")).text
    assert "host" not in (await ann.run("leave")).text
    assert "Cy is now the host" in (await cy.run("declare", want="go on alone")).text


async def test_a_manager_keeps_house_without_a_seat(evening, table):
    _, bo, cy = table
    manager = evening.person("Mo", manager=True)
    assert "Only the host" in (await bo.run("game remove", player=cy)).refusal
    assert "Cy is removed" in (await manager.run("game remove", player=cy)).text
    assert "no seat" in (await manager.run("game remove", player=evening.person("Di"))).refusal


async def test_ending_a_game_asks_first_and_frees_the_channel(table):
    ann, bo, _ = table
    card = (await bo.run("declare", want="cross")).card
    assert "Only the host" in (await bo.run("game end")).refusal
    assert "End The Last Winter" in (await ann.run("game end")).refusal
    assert "has ended" in (await ann.press("End game")).public[0].text
    assert card.buttons == []
    assert "has ended" in (await bo.run("declare", want="more")).refusal
    assert "Second Winter" in (await bo.run("start", name="Second Winter")).public[0].text


async def test_help_opens_on_what_this_person_can_do_now(evening):
    ann, bo = evening.person("Ann"), evening.person("Bo")
    assert "no game here yet" in (await ann.run("help")).refusal
    await ann.press("Start a game")
    assert "You are watching" in (await bo.run("help")).refusal
    assert "need a character" in (await ann.run("help")).refusal
    await ann.create("Vega")
    await bo.press("Join")
    await ann.run("declare", want="cross")
    assert "Vote on Vega’s conflict" in (await bo.run("help")).refusal
    assert "**This bot’s ruling:**" in (await bo.choose("Topics", "Death’s door")).refusal


@pytest.mark.parametrize("rules", ["poolaris", "pool", "anti-pool", "questing-beast"])
async def test_every_help_topic_can_be_read(evening, rules):
    ann = evening.person("Ann")
    await ann.run("start", rules=rules)
    pages = {(await ann.run("help", topic=topic)).refusal for topic in Topic.__args__}
    assert len(pages) == len(Topic.__args__)
