"""What one table does with a shared villain costs the same, however many others share it."""

from functools import partial

import pytest

from bench.campaign import ARCH_ENEMY
from bench.fixtures import account_id, game_id, write_shared_villain
from bot.cards.nemesis import saga
from rules.actions.nemeses import CallNemesis, LetEscape
from tests.evening import Evening
from tests.play.test_long_campaigns import work  # noqa: F401 (a fixture)
from tests.play.test_shared_villains import call, forget, seated

BRACKETS = "[(" * 1000


async def host_of_the_first_table(evening):
    ann = evening.person("Ann")
    evening.query("UPDATE games SET server = ?", evening.server.id)
    evening.query("UPDATE games SET channel = ? WHERE id = ?", evening.channel.id, game_id(0))
    evening.query("UPDATE accounts SET account = ? WHERE account = ?", ann.id, account_id(0, 1))
    await evening.restart()
    return ann


def rows_of_other_games(evening, own):
    owned = "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name = 'game'"
    columns = {"games": "id"} | {table: "game" for (table,) in evening.query(owned)}
    return {
        table: evening.query(f"SELECT * FROM {table} WHERE {column} != ?", own)
        for table, column in columns.items()
    }


async def test_defeats_and_undos_cost_no_request_and_no_write_at_the_other_99(tmp_path):
    await write_shared_villain(database := tmp_path / "poolaris.db", 99)
    async with Evening(database) as evening:
        ann = await host_of_the_first_table(evening)
        await call(ann, ARCH_ENEMY)
        await ann.run("session start")
        (eve,) = await seated(evening, "Outside", "Eve")
        await evening.wait(60)
        own = (await evening.table(eve.channel)).id
        rows, since = rows_of_other_games(evening, own), len(evening.env.http_requests)
        shown = [message.raw for message in evening.messages()]

        await eve.run("nemesis adopt", name=ARCH_ENEMY)
        await call(eve, ARCH_ENEMY)
        for _ in range(4):
            assert (await eve.run("nemesis defeat", name=ARCH_ENEMY, text="Again!")).public
            assert (await eve.run("undo")).changed_a_game
        assert (await eve.run("nemesis defeat", name=ARCH_ENEMY, text="At last.")).public
        await evening.wait(60)

        assert {r.path.split("/")[2] for r in evening.requests(since)} <= {str(eve.channel.id)}
        assert [message.raw for message in evening.messages()] == shown
        assert rows_of_other_games(evening, own) == rows


async def cost_of_a_call(database, done, *, gallery):
    """In SQLite's instructions, from the command to the entrance."""
    async with Evening(database) as evening:
        ann, costs = await host_of_the_first_table(evening), []
        await ann.run("game settings", gallery=gallery)

        async def counted(interaction):
            """The evening reads every snapshot around one, which is not the bot's work."""
            done.clear()
            result = await interaction
            costs.append(done["instructions"])
            return result

        command = ann.actor.slash(ann.channel, "poolaris nemesis call", name=ARCH_ENEMY)
        answer = await ann.observe(counted(command))
        if gallery:
            assert "once. So did others. It is +2 now." in answer.refusal
            yes = ann.actor.click(answer.card.handle, custom_id=answer.card.custom_id("Call at +2"))
            answer = await ann.observe(counted(yes))
        assert "appears" in answer.text
        return sum(costs)


@pytest.mark.parametrize(("oath", "gallery"), [("I return.", True), ("", True), ("", False)])
async def test_calling_it_costs_at_most_twice_as_much_with_100_tables_as_with_10(
    tmp_path, request, oath, gallery
):
    few, many = tmp_path / "few.db", tmp_path / "many.db"
    await write_shared_villain(few, 10, oath)
    await write_shared_villain(many, 100, oath)
    cost = partial(cost_of_a_call, done=request.getfixturevalue("work"), gallery=gallery)
    assert 0 < await cost(many) <= 2 * await cost(few)


async def test_forget_me_just_after_ones_villain_fell_leaves_no_link_to_any_game(tmp_path):
    await write_shared_villain(database := tmp_path / "poolaris.db", 21)
    async with Evening(database) as evening:
        ann = await host_of_the_first_table(evening)
        await ann.run("nemesis add", name="Hrim")
        for name in ("Bo", "Cy"):
            (player,) = await seated(evening, f"Table of {name}", name)
            await player.run("nemesis adopt", name="Hrim")
        for name in ("Hrim", ARCH_ENEMY):
            assert (await ann.run("nemesis cross-off", name=name, dice=1)).public

        await forget(ann)
        await evening.restart()
        await evening.wait(60)

        assert evening.query("SELECT game FROM accounts WHERE account = ?", ann.id) == []
        assert "Nothing is kept" in (await ann.run("privacy")).text


async def test_a_saga_of_100_long_tellings_draws_only_the_page_that_is_shown(evening, monkeypatch):
    (ann,), (bo,) = await seated(evening, "North", "Ann"), await seated(evening, "East", "Bo")
    await ann.run("nemesis add", name="Hrim")
    await bo.run("nemesis adopt", name="Hrim")
    engine, east = evening.env.bot.services.engine, await evening.table(bo.channel)
    for _ in range(50):
        await engine.act(east.id, bo.id, CallNemesis(nemesis="Hrim", text=BRACKETS))
        await engine.act(east.id, bo.id, LetEscape(nemesis="Hrim", text=BRACKETS))
    drawn, glimpse = [], saga.glimpse
    monkeypatch.setattr(saga, "glimpse", lambda *given: drawn.append(given) or glimpse(*given))

    page = (await ann.run("nemesis show", name="Hrim")).messages[0]
    for _ in range(3):
        assert 0 < len(drawn) <= 25, "a page, the one before it, and one deed more"
        drawn.clear()
        page = (await ann.press("Next", page)).card
    assert "[([(" in page.text
