"""A very long campaign's chronicle, from the real process."""

import psutil
import pytest

from bench.fixtures import SERVER, channel_id, write_database
from tests.ledger import eventually
from tests.loopback import BotProcess, Loopback
from tests.resilience.test_fair_use import worker_of

CONFLICTS = 5000
FILE_LIMIT = 1_000_000


@pytest.mark.slow
async def test_it_is_built_in_another_process_and_arrives_in_parts(tmp_path):
    async with Loopback(answer_deadline=None) as discord:
        discord.filesize_limit = FILE_LIMIT
        channel = discord.add_channel(discord.add_guild(SERVER), channel_id=channel_id(0))
        reader = discord.add_user("Ada", channel)
        bot = BotProcess.unhurried(discord, tmp_path)
        write_database(bot.database, games=1, conflicts=CONFLICTS)

        async with bot:
            await reader.run("chronicle", format="markdown")
            worker = await eventually(lambda: worker_of(bot))
            worker.suspend()
            try:
                assert "16.67%" in (await reader.run("odds", dice=1).reply()).text
            finally:
                worker.resume()
            first = await channel.wait_for("Part 1 of", timeout=120)
            count = int(first.text.split("Part 1 of ")[1].split(".")[0])
            await channel.wait_for(f"Part {count} of {count}")
            # The worker has gone, but multiprocessing keeps a helper once it has spawned one.
            assert psutil.Process(bot.pid).children()

    parts = [content for message in channel.messages for content in message.files.values()]
    assert len(parts) == count > 1
    assert all(len(part) <= FILE_LIMIT for part in parts)
    assert sum(part.count(b"Would avoid") for part in parts) == CONFLICTS
