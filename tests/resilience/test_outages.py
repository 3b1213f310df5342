"""The real process, while the gateway is dead or a server is unavailable."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bench.fixtures import SERVER, channel_id, game_id, write_database
from rules import Declare
from rules.model.dice import fair_dice
from rules.play import play
from tests.ledger import PATIENCE, Ledger, eventually
from tests.loopback import BotProcess
from tests.party import Party

pytestmark = pytest.mark.timing(late_after=1.5)

DEADLINE = 600


async def three_steps_to_undo(party):
    for bonus in range(3):
        await party.roller.run("nemesis add", name=f"Frost {bonus} +1").reply()


def seen_to_fail(discord, interaction):
    discord.answer_deadline = DEADLINE
    interaction.sent_at -= DEADLINE
    return interaction


async def until_given_up(bot, count):
    await eventually(lambda: bot.stderr.count("came too late") >= count)


@pytest.mark.parametrize("clock_ahead", [0, -3600])
async def test_commands_that_failed_while_the_gateway_was_dead_are_not_played(
    discord, bot, clock_ahead
):
    discord.clock_ahead = clock_ahead
    party = await Party.seated(discord, bot)
    await three_steps_to_undo(party)
    discord.gateway.fall_silent()
    for _ in range(3):
        seen_to_fail(discord, party.roller.run("undo"))
    in_time = party.roller.run("nemesis add", name="Hrim")

    await discord.gateway.disconnect()

    await in_time.reply(PATIENCE)
    await until_given_up(bot, 3)
    assert discord.gateway.resumes == 1
    assert not party.ledger.events(party.game_id, "undone")
    assert len(party.ledger.table(party.game_id).game.nemeses) == 4


@pytest.mark.parametrize("clock_ahead", [0, 20])
async def test_nor_is_one_that_is_merely_slow_to_arrive(discord, bot, clock_ahead):
    """Where Discord's clock is ahead by as much as the delay, the host's calls it punctual."""
    discord.clock_ahead = clock_ahead
    party = await Party.seated(discord, bot)
    await three_steps_to_undo(party)
    discord.clock_ahead -= 20
    seen_to_fail(discord, party.roller.run("undo"))
    await until_given_up(bot, 1)
    assert not party.ledger.events(party.game_id, "undone")


def games_due_a_reminder(discord, database, count):
    server = discord.add_guild(SERVER)
    write_database(database, games=count + 1, conflicts=1)
    game = Ledger(database).table(game_id(1)).game
    game = game.but(settings=game.settings.but(wait=24 * 3600))
    began = datetime.now(UTC) - timedelta(hours=13)
    game, _ = play(game, Declare(), by=1, now=began, dice=fair_dice)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(
            "UPDATE snapshots SET body = ? WHERE game > ?", (game.model_dump_json(), game_id(0))
        )
        db.execute("UPDATE games SET next_reminder = 0")
    return [discord.add_channel(server, channel_id=channel_id(n + 1)) for n in range(count)]


async def test_reminders_wait_for_a_server_that_is_unavailable(discord, tmp_path):
    bot = BotProcess.brisk(discord, tmp_path, requests_a_second=1000)
    channels = games_due_a_reminder(discord, bot.database, 5)
    discord.remove_guild(channels[0].guild, outage=True)
    async with bot:
        await eventually(lambda: Ledger(bot.database).events(game_id(5), "called"))
        assert not any(channel.messages for channel in channels)
        discord.restore_guild(channels[0].guild)
        for channel in channels:
            await channel.wait_for("A reminder", PATIENCE)
        await bot.terminate()
    assert [len(channel.messages) for channel in channels] == [1] * 5


@pytest.mark.usefixtures("crowded")
async def test_six_hundred_reminders_go_out_in_one_run(discord, tmp_path):
    bot = BotProcess.brisk(discord, tmp_path, requests_a_second=1000)
    channels = games_due_a_reminder(discord, bot.database, 600)
    async with bot:
        for channel in channels:
            await channel.wait_for("A reminder", PATIENCE)
        await bot.terminate()
    assert [len(channel.messages) for channel in channels] == [1] * 600
