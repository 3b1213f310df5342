"""A server's games from any channel: the list, and moving one."""

import math

import pytest

from bot.cards.table.directory import ON_A_PAGE
from tests.truth import check_true

DAY = 24 * 3600


@pytest.fixture
async def lobby(evening):
    return await evening.new_channel("lobby")


@pytest.fixture
def mo(evening, lobby):
    return evening.person("Mo", manager=True, channel=lobby)


async def managed(person, game):
    await person.run("game list")
    return (await person.choose("Export, move", game)).card


async def test_the_list_gives_each_games_facts_in_private(evening, table, lobby):
    _, bo, _ = table
    await bo.run("declare", gamble=1)
    listed = await evening.person("Di", channel=lobby).run("game list")
    facts = (
        f"<#{evening.channel.id}>",
        "host: Ann",
        "2 free seats",
        "session 1",
        "last play <t:",
        "waits for Ann and Cy",
    )
    assert [fact for fact in facts if fact not in listed.refusal] == []
    assert listed.card.menus == {}


async def test_it_shows_only_what_the_caller_may_view_and_their_own(evening, lobby, mo):
    ann, bo, di = (evening.person(name, channel=lobby) for name in ("Ann", "Bo", "Di"))
    secret = await evening.hidden_channel("secret", ann, bo)
    await ann.at(secret).run("start", name="Hush")
    await ann.at(await evening.thread("Whisper", parent=lobby, private=True)).run(
        "start", name="Psst"
    )
    far = evening.env.create_guild("The South").create_text_channel("far")
    await evening.env.settle()
    await evening.person("Zed", channel=far).run("start", name="Abroad")

    async def seen_by(person):
        text = (await person.run("game list")).text
        return [name for name in ("Hush", "Psst", "Abroad") if name in text]

    assert [await seen_by(p) for p in (ann, bo, di, mo)] == [["Hush", "Psst"], ["Hush"], [], []]


async def test_a_game_whose_channel_is_gone_is_exported_and_deleted_from_the_list(
    evening, table, lobby, mo
):
    ann, bo, _ = table
    await ann.run("game settings", gallery=True)
    await ann.run("nemesis add", name="Hrim")
    await evening.delete_channel(evening.channel)

    assert "Winter" not in (await evening.person("Di", channel=lobby).run("game list")).text
    own = await bo.at(lobby).run("game list")
    assert ("its channel is gone" in own.text, own.card.menus) == (True, {})
    (export,) = (
        await ann.at(lobby).press("Export", await managed(ann.at(lobby), "The Last"))
    ).card.files.values()
    assert b"Hrim" in export
    await mo.press("Delete", await managed(mo, "The Last"))
    assert not (await mo.press("Delete game")).public
    assert evening.query("SELECT count(*) FROM games") == [(0,)]
    assert "Hrim" not in (await mo.run("nemesis list", scope="server")).text


async def test_a_game_whose_channel_is_gone_moves_here_after_a_question(evening, table, lobby):
    ann = table[0].at(lobby)
    await evening.delete_channel(evening.channel)
    assert "more people" in (await ann.press("Move here", await managed(ann, "The Last"))).refusal
    await ann.press("Move it")
    assert await ann.pool() == 4


async def test_an_ended_game_that_a_newer_has_replaced_is_reached(evening, table, lobby):
    ann, bo, _ = table
    await ann.roll(want="hold the bridge")
    await ann.run("game end")
    await ann.press("End game")
    await bo.run("start", name="Spring")
    assert (await ann.run("game list")).card.options("Export, move or delete…") == [
        "The Last Winter"
    ]

    await ann.at(lobby).press("Move here", await managed(ann.at(lobby), "The Last"))

    assert "hold the bridge" in await ann.at(lobby).book()
    assert "Spring" in (await ann.run("table")).text


async def test_a_host_who_has_handed_over_can_no_longer_use_their_buttons(evening, table, lobby):
    ann, bo, _ = table
    card = await managed(ann.at(lobby), "The Last")
    await ann.run("game host", player=bo)
    for label in ("Export", "Move here", "Delete"):
        assert "Only its host" in (await ann.at(lobby).press(label, card)).refusal


async def test_five_hundred_games_page_and_only_a_page_of_them_is_read(evening, table, mo):
    evening.query(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 499)"
        " INSERT INTO games (id, server, channel) SELECT i, server, i FROM n, games"
    )
    evening.query(
        "INSERT INTO snapshots SELECT id, format, body FROM games, snapshots WHERE id < 500"
    )
    asked = len(evening.env.http_requests)

    card = (await mo.run("game list")).card

    assert f"Page 1 of {math.ceil(500 / ON_A_PAGE)}" in card.text
    assert len(evening.requests(asked)) < ON_A_PAGE
    assert "Page 2 of" in (await mo.press("Next", card)).text


async def test_one_command_moves_a_game_whole(evening, table, lobby):
    ann, bo, cy = table
    await ann.run("game settings", wait="1 day")
    await ann.roll(1, gamble=1)
    told = (await ann.run("narrate", text="It holds")).card
    old_card = (await bo.run("declare", want="cross the ice", gamble=2)).card
    lend = old_card.custom_id("Lend")
    await ann.press("Lend", old_card)
    await ann.run("nemesis add", name="Hrim")
    await ann.run("nemesis call", name="Hrim")
    await ann.run("nemesis escape", name="Hrim")

    assert "Only the host" in (await bo.run("game move", channel=lobby)).refusal
    await ann.run("game move", channel=lobby)

    assert f"game has moved · Now in <#{lobby.id}>" in evening.messages()[-1].text
    assert [
        message.text
        for message in evening.messages()
        if message.controls and message.buttons != ["Ready-made", "Create a character"]
    ] == []
    assert "It holds" in told.text
    assert f"now in <#{lobby.id}>" in (await cy.press_as_it_was(lend, old_card)).refusal
    assert "no game" in (await cy.run("table")).refusal
    ann, bo, cy = (player.at(lobby) for player in table)
    await ann.run("undo")
    await evening.wait(DAY / 2)
    assert evening.messages(lobby)[-1].pinged == {"Cy"}
    await cy.press("Lend")
    result = (await bo.run("cast")).card.text
    assert all(fact in result for fact in ("cross the ice", "**4 dice**", "⚔️ Hrim"))
    shown = [message.stored.components for message in evening.messages(lobby)]
    check_true(await evening.table(lobby), shown, evening.env.bot.services.emoji)


async def test_a_move_is_refused_where_it_could_not_be_played(evening, table, lobby, mo):
    ann, _, _ = table
    await mo.run("start")
    causes = {
        "already has a game": lobby,
        "there already": evening.channel,
        "able to play in both": await evening.muted_channel(ann),
        "I may not post there": await evening.muted_channel(),
    }
    for cause, channel in causes.items():
        assert cause in (await ann.run("game move", channel=channel)).refusal


async def test_a_move_asks_first_only_if_more_people_would_see_the_game(evening, lobby):
    ann, bo = evening.person("Ann"), evening.person("Bo")
    both, one = (
        await evening.hidden_channel("both", ann, bo),
        await evening.hidden_channel("one", ann),
    )
    await ann.run("start")
    assert (await ann.run("game move", channel=both)).changed_a_game
    assert (await ann.at(both).run("game move", channel=one)).changed_a_game
    for wider in (both, lobby):
        assert "more people" in (await ann.at(one).run("game move", channel=wider)).refusal
    assert (await ann.at(one).press("Move it")).changed_a_game


async def test_the_forwarding_line_and_the_table_arrive_after_an_outage_and_a_restart(
    evening, table, lobby
):
    evening.fail("POST", "/channels/*", status=503)
    await table[0].run("game move", channel=lobby)
    await evening.restart()
    evening.recover()
    await evening.wait(60)
    assert sum("game has moved" in message.text for message in evening.messages()) == 1
    assert ["The Last Winter" in message.text for message in evening.messages(lobby)] == [True]


@pytest.mark.parametrize("is_past", [False, True])
async def test_nothing_written_after_a_move_shows_in_the_place_that_it_left(
    evening, table, is_past
):
    ann, bo, cy = table
    await ann.run("nemesis add", name="Hrim")
    await ann.run("nemesis call", name="Hrim", text="It comes")
    await bo.roll(1, gamble=1)
    untouched = (await bo.fill("Narrate", text="It stands")).card
    await ann.roll(1, gamble=1)
    await ann.fill("Narrate", text="It holds")
    if is_past:
        await ann.end_session()
    hidden = await evening.hidden_channel("hidden", ann, bo, cy)
    await ann.run("game move", channel=hidden)
    await evening.wait(60)
    await evening.restart()

    ann = ann.at(hidden)
    await ann.run("game settings", name="Secret name")
    for which in (0, -1):
        question = (await ann.run("narrate", text="Secret telling")).card
        ((menu, _),) = question.menus.items()
        await ann.choose(menu, question.options(menu)[which], question)
        await ann.press("Replace")
    await ann.run("session note", text="Secret note")
    await evening.wait(60)

    assert (await ann.book()).count("Secret telling") >= 2
    edits = evening.requests(to=f"/channels/{evening.channel.id}/")
    assert [edit.json for edit in edits if "Secret" in str(edit.json)] == []
    assert any("Secret telling" in message.text for message in evening.messages(hidden))
    assert "It stands" in untouched.text


async def test_a_game_that_moves_out_of_sight_is_listed_only_for_its_players(
    evening, table, lobby, mo
):
    ann, bo, _ = table
    card = await managed(mo, "The Last")
    await ann.run("game move", channel=await evening.hidden_channel("hidden", ann))

    assert "Winter" in (await bo.at(lobby).run("game list")).text
    assert "Winter" not in (await mo.run("game list")).text
    for label in ("Export", "Move here", "Delete"):
        assert "Only its host" in (await mo.press(label, card)).refusal


async def test_the_export_of_a_moved_game_names_no_channel(evening, table, lobby):
    ann, _, _ = table
    await ann.run("nemesis add", name="Hrim")
    await ann.run("nemesis call", name="Hrim")
    await ann.run("declare", gamble=1)
    await ann.run("game move", channel=lobby)
    (export,) = (await ann.at(lobby).run("game export")).card.files.values()
    assert [c for c in (lobby, evening.channel) if str(c.id).encode() in export] == []


async def test_an_unreadable_game_is_deleted_from_the_list(evening, table, lobby):
    evening.query("UPDATE snapshots SET body = body || '!'")
    await evening.restart()
    ann = table[0].at(lobby)
    card = await managed(ann, "A game that cannot be read")
    assert card.buttons == ["Delete", "Back to the list"]
    await ann.press("Delete", card)
    await ann.press("Delete game")
    assert evening.query("SELECT count(*) FROM games") == [(0,)]


async def test_a_game_moves_into_a_private_thread_from_the_list_and_out_of_it_by_command(
    evening, table, lobby
):
    thread = await evening.thread("Whisper", private=True)
    ann = table[0].at(thread)
    assert (await ann.press("Move here", await managed(ann, "The Last"))).changed_a_game
    assert "more people" in (await ann.run("game move", channel=lobby)).refusal
    await ann.press("Move it")
    assert await ann.at(lobby).pool() == 4
