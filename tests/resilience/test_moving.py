"""The process is killed with SIGKILL at each moment of `game move`."""

import asyncio
import os
import random

import pytest

from tests.party import Party

SEED = int(os.environ.get("SOAK_SEED", "1"))
CHANCE_KILLS = max(int(os.environ.get("SOAK_KILLS", "0")) // 10, 3)
REQUESTS = {
    "the answer": ("POST", "/{token}/callback$", 1),
    "closing the old cards": ("PATCH", "/messages/", 1),
    "the private answer": ("POST", "/webhooks/.*/{token}$", 1),
    "the table": ("POST", "/channels/{to}/messages$", 1),
    "the open conflict": ("POST", "/channels/{to}/messages$", 2),
}


def wherever_it_is(game):
    """All of a game that a move must leave as it was."""
    return (
        game.players,
        [conflict.but(place=0) for conflict in game.conflicts],
        [nemesis.but(encounter=nemesis.encounter and 0) for nemesis in game.nemeses],
        [undoable.step for undoable in game.undoable],
    )


@pytest.fixture
async def party(discord, bot):
    """In mid-vote, with a Nemesis in the scene and something to undo."""
    party = await Party.seated(discord, bot, size=3)
    await party.take_step()
    await party.take_step()
    for command in ("nemesis add", "nemesis call"):
        await party.ledger.until_played(party.roller.run(command, name="Hrim"))
    await party.until(lambda: "Hrim" in party.card.text)
    await party.posts_recorded()
    return party


async def check_is_whole_in_one_place(party, was, asked, to):
    ledger, origin = party.ledger, party.channel
    ledger.check_intact()
    table = ledger.table(party.game_id)
    assert table.home.channel == (to.id if ledger.has_played(asked) else origin.id)
    assert wherever_it_is(table.game) == was
    assert table.game.conflicts[0].place == table.game.nemeses[0].encounter == table.home.channel

    here, there = (to, origin) if ledger.has_played(asked) else (origin, to)
    party.players, party.channel = [player.at(here) for player in party.players], here
    assert "no game" in (await party.roller.at(there).run("table").reply()).text
    assert "Sir Ann" in (await party.roller.run("table").reply()).text
    await party.until(lambda: party.card and "Lend" in party.card.labels)


async def play_on(party, bot):
    await party.finish_conflict()
    (rolled,) = party.ledger.events(party.game_id, "rolled")
    assert len(rolled.roll.faces) == 3
    party.ledger.check_pools(party.game_id)
    assert '"level": "error"' not in bot.stderr


@pytest.mark.timing(tick=15)
@pytest.mark.parametrize("request_", REQUESTS)
async def test_a_move_is_whole_after_a_kill_during(discord, bot, party, request_):
    origin, to = party.channel, discord.add_channel()
    was = wherever_it_is(party.ledger.table(party.game_id).game)
    method, path, nth = REQUESTS[request_]

    asked = party.roller.run("game move", channel=to)
    path = path.format(token=asked.token, to=to.id)
    discord.faults.delay(method, path, 0, times=nth - 1)
    await discord.faults.hang(method, path).reached()
    await party.ledger.until_played(asked)
    if method == "PATCH":  # It may have caught an edit from before the move.
        await party.posts_recorded()
    await bot.kill()
    discord.faults.lift()
    await bot.start()
    asked.redeliver()

    await origin.wait_for(forwarding := f"This game has moved · Now in <#{to.id}>", 60)
    await to.wait_for(lambda message: "New conflict" in message.labels, 60)
    await check_is_whole_in_one_place(party, was, asked, to)
    await play_on(party, bot)
    await origin.until(lambda: not any("Cast" in m.labels for m in origin.messages), 60)
    assert [e.change for e in party.ledger.events(party.game_id, "game_changed")][1:] == ["moved"]
    assert sum(forwarding in message.text for message in origin.messages) == 1


async def test_a_move_is_all_or_nothing_after_kills_around_its_commit(discord, bot, party):
    chance = random.Random(SEED)
    was = wherever_it_is(party.ledger.table(party.game_id).game)
    for delay in [0, *(chance.uniform(0, 0.03) for _ in range(CHANCE_KILLS))]:
        to = discord.add_channel()
        asked = party.roller.run("game move", channel=to)
        await asyncio.sleep(delay)
        await bot.kill()
        discord.session_start_limit["remaining"] = 1000  # Or the bot would pace its logins.
        await bot.start()
        await check_is_whole_in_one_place(party, was, asked, to)
    await play_on(party, bot)
