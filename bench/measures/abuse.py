"""One member at their worst, and what that costs the other tables. It is run once, being long."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from bench import hostile_files
from bench.answers import PATIENCE, BenchFailure
from bench.figures import MEBIBYTE, ms, percentile
from bench.footprint import peak_during
from bench.lab import Lab
from bench.load import at_each, on_schedule
from bench.measures.jobs import OTHER_TABLES
from bench.member import chronicle, elsewhere, end_game, forget, import_file, outcome
from bench.report import Row, progress
from bench.stage import Stage
from bot.storage.files import reading
from tests.loopback import Message, User

_SLOWEST_P99 = 0.25
_MOST_MEBIBYTES = 500
_MOST_IMPORTS = 30
_TIME_TO_ANSWER = 3
_TARGET = f"p99 under {ms(_SLOWEST_P99)}, and under {_MOST_MEBIBYTES} MiB"


async def abuse(lab: Lab) -> list[Row]:
    rate = lab.scale.presses_a_second
    seconds, size = lab.scale.abuse_seconds, lab.scale.abuse_megabytes
    refused = {
        "10,001 successions": hostile_files.successions(10_001),
        "1,450 entries of 450 events": hostile_files.crowded_entries(1450, 450),
        "99 MB of space-padded nested lists": hostile_files.padded_lists(99),
        "empty gzip members": hostile_files.empty_members(size / 3),
    }
    dense = hostile_files.crowded_entries(int(size * 240), 100)
    wordy, small = hostile_files.long_notes(23), hostile_files.long_notes(0.2)
    async with lab.bot(1 + OTHER_TABLES) as stage:
        await at_each(stage.tables[1:], stage.open_a_conflict)
        flood = partial(_join_and_forget, stage, seconds)
        rows = [
            await _row(stage, rate, "nothing", partial(asyncio.sleep, seconds, "for comparison")),
            await _row(stage, rate, "Join and Forget me, without pause, on a small file", flood),
        ]
    quota = {"POOLARIS_SERVER_QUOTA_MB": lab.scale.abuse_quota}
    async with lab.bot(1 + OTHER_TABLES, lab.scale.campaign, env=quota) as stage:
        await at_each(stage.tables[1:], stage.open_a_conflict)
        abuses = {
            **{
                f"importing {name}, again and again": partial(_refusals, stage, file, seconds)
                for name, file in refused.items()
            },
            f"20 chronicles of {lab.scale.campaign:,} conflicts at once": partial(
                _chronicles, stage, small
            ),
            "Join and Forget me, without pause": partial(_join_and_forget, stage, seconds),
            "importing entries of 100 events, then reading them": partial(_dense, stage, dense),
            "import, `game end`, import again": partial(_fill, stage, wordy),
        }
        rows += [await _row(stage, rate, subject, deed) for subject, deed in abuses.items()]
        rows += await _vacuums(stage, rate)
    return rows


async def _row(stage: Stage, rate: float, subject: str, deed: Callable[[], Awaitable[str]]) -> Row:
    progress(f"  {subject}")
    doing = asyncio.ensure_future(deed())
    peak = asyncio.ensure_future(peak_during(stage.process, doing))
    moves = [table.change_a_vote for table in stage.tables[1:]]
    waits = [sample.wait for sample in await on_schedule(moves, rate, peak)]
    p99 = percentile(waits, 99)
    figures = (
        f"p99 **{ms(p99)}**, slowest {ms(max(waits))} of {len(waits):,} presses; "
        f"peak **{peak.result():.0f} MiB**; {doing.result()}"
    )
    return Row(subject, figures, _TARGET, p99 < _SLOWEST_P99 and peak.result() < _MOST_MEBIBYTES)


def _onlooker(stage: Stage) -> User:
    return stage.discord.add_user("Mal", stage.tables[0].channel)


async def _again_and_again(deed: Callable[[], Awaitable[object]], seconds: float) -> list[float]:
    """How long each took."""
    times, until = [], time.perf_counter() + seconds
    while (began := time.perf_counter()) < until:
        await deed()
        times.append(time.perf_counter() - began)
    return times


async def _refusals(stage: Stage, file: bytes, seconds: float) -> str:
    member = elsewhere(_onlooker(stage))

    async def attempt() -> None:
        if "cannot be imported" not in (answer := await import_file(member, file)).text:
            raise BenchFailure(f"a hostile file was answered with {answer}")

    times = await _again_and_again(attempt, seconds)
    return f"{len(file) / 1024:,.0f} KB, refused {len(times)} times, in {ms(median(times))} each"


async def _chronicles(stage: Stage, small: bytes) -> str:
    onlooker, began = _onlooker(stage), time.perf_counter()
    asked = asyncio.gather(*(chronicle(onlooker) for _ in range(20)))
    await asyncio.sleep(0.5)
    _accepted(await import_file(elsewhere(stage.tables[1].players[0]), small))
    imported = time.perf_counter() - began - 0.5
    made = sum(bool(parts[0].files) for parts in await asked)
    return (
        f"{made} made in {time.perf_counter() - began:.1f} s, and {20 - made} refused; "
        f"another table’s 200 KB import took {imported:.1f} s"
    )


async def _join_and_forget(stage: Stage, seconds: float) -> str:
    member, written = _onlooker(stage), stage.process.io_counters().write_bytes

    async def cycle() -> None:
        await outcome(member.run("join"))
        await forget(member)
        stage.tables[0].steps += 2

    times = await _again_and_again(cycle, seconds)
    written = stage.process.io_counters().write_bytes - written
    return (
        f"{len(times)} times on {_megabytes(stage.bot.database):.1f} MB, with "
        f"{written / MEBIBYTE:.0f} MB written, the presses’ commits included"
    )


async def _dense(stage: Stage, file: bytes) -> str:
    member, began = elsewhere(_onlooker(stage)), time.perf_counter()
    _accepted(await import_file(member, file))
    imported = time.perf_counter()
    answers = await asyncio.gather(*(outcome(member.run("game stats")) for _ in range(3)))
    return (
        f"{len(file) / 1024:,.0f} KB, accepted in {imported - began:.1f} s; three `game stats` "
        f"{'refused' if answers[0].ephemeral else 'answered'} in "
        f"{time.perf_counter() - imported:.1f} s"
    )


async def _fill(stage: Stage, file: bytes) -> str:
    member, accepted, ending = elsewhere(_onlooker(stage)), 0, "never refused"
    while accepted < _MOST_IMPORTS:
        began = time.perf_counter()
        if "host allows" in (answer := await import_file(member, file)).text:
            ending = f"then refused by the quota in {time.perf_counter() - began:.1f} s"
            break
        if "still working" in answer.text:  # The last one shows a moment before it has ended.
            continue
        _accepted(answer)
        await end_game(member)
        accepted += 1
    return (
        f"{len(file) / 1024:,.0f} KB for 23 MB, accepted {accepted} times, {ending}; "
        f"the file is {_megabytes(stage.bot.database):.0f} MB"
    )


async def _vacuums(stage: Stage, rate: float) -> list[Row]:
    """On the file that the imports have filled. A lull's VACUUM holds up a press as this does."""
    database = stage.bot.database
    size = f"{_megabytes(database):.0f} MB"

    async def forget_and_wait() -> str:
        await _join_and_forget(stage, 0.001)
        await asyncio.sleep(3)
        return f"{_owed(database)} VACUUM left for a lull"

    put_off = await _row(stage, rate, f"one Forget me on {size}", forget_and_wait)
    await stage.stop()  # A restart also ends the cooldown.
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("UPDATE erasures SET owed_since = 0")
    await stage.bot.start()
    moves = [table.change_a_vote for table in stage.tables[1:]]
    samples = await on_schedule(moves, rate, _until(lambda: not _owed(database)))
    slowest = max(sample.latency for sample in samples)
    figures = (
        f"slowest acknowledgement **{ms(slowest)}**; {sum(each.deferred for each in samples)} of "
        f"{len(samples):,} presses deferred, and all played"
    )
    subject = f"presses during the VACUUM of {size} that the deadline forces"
    target = f"each acknowledged within {_TIME_TO_ANSWER} s"
    return [put_off, Row(subject, figures, target, slowest < _TIME_TO_ANSWER)]


async def _until(condition: Callable[[], bool]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def _owed(database: Path) -> int:
    with reading(database) as db:
        return db.execute("SELECT count(*) FROM erasures").fetchone()[0]


def _megabytes(file: Path) -> float:
    return file.stat().st_size / MEBIBYTE if file.exists() else 0


def _accepted(answer: Message) -> None:
    if answer.ephemeral:
        raise BenchFailure(f"an import was answered with {answer}")
