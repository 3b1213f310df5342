"""Calling a villain that many tables of one server share."""

import shutil
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from bench.answers import posted
from bench.campaign import ARCH_ENEMY
from bench.figures import Figures, against
from bench.fixtures import write_shared_villain
from bench.lab import Lab
from bench.member import outcome
from bench.report import Row
from bench.stage import DATABASE, stage
from tests.loopback import User

FEW, MANY = 10, 100
_MOST_TIMES = 2
_CALLS = 15


async def villains(lab: Lab) -> list[Row]:
    runs, names = await lab.repeat(_villains), (str(MANY), str(FEW))
    subject = f"calling a villain that {MANY} tables share, against {FEW}"
    met = runs.ratio(*names) <= _MOST_TIMES
    return [Row(subject, against(runs, *names), f"at most {_MOST_TIMES} times", met)]


async def _villains(lab: Lab) -> Figures:
    fixtures = {tables: await _fixture(lab, tables) for tables in (FEW, MANY)}
    async with AsyncExitStack() as stack:
        callers: dict[int, User] = {}
        for tables, fixture in fixtures.items():
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=lab.folder)))
            shutil.copy(fixture, folder)
            running = await stack.enter_async_context(stage(folder, [0], journalled=False))
            callers[tables] = running.tables[0].players[0]
        seconds: dict[int, list[float]] = {tables: [] for tables in callers}
        for _ in range(_CALLS):  # The sides alternate, so that noise hits both.
            for tables, caller in callers.items():
                seconds[tables].append(await _seconds_to_call(caller))
    return {str(tables): median(each) for tables, each in seconds.items()}


async def _fixture(lab: Lab, tables: int) -> Path:
    database = lab.folder / f"{tables}-tables-one-villain" / DATABASE
    if not database.exists():
        await write_shared_villain(database, tables)
    return database


async def _seconds_to_call(caller: User) -> float:
    """From the command, through its question, to the entrance. An undo brings the question back."""
    asked = caller.run("nemesis call", name=ARCH_ENEMY)
    question = await outcome(asked)
    answered = caller.click(question, question.labels[0])
    await answered.channel.until(lambda: any("Sworn at" in m.text for m in answered.followups))
    seconds = time.perf_counter() - asked.sent_at
    await posted(caller.run("undo"))
    return seconds
