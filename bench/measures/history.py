"""What it costs to look back, as a campaign grows."""

import shutil
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from bench.answers import BenchFailure, posted, until
from bench.campaign import ARCH_ENEMY, CONFLICTS_A_SESSION, EventfulCampaign, nemesis_name
from bench.figures import Figures, against
from bench.fixtures import write_database
from bench.lab import Lab
from bench.member import outcome
from bench.report import Row, progress
from bench.stage import DATABASE, Stage, stage
from bot.chronicle.recall import tellables_in
from bot.storage import journal
from bot.storage.files import reading
from tests.party import Party

NEW, YOUNG, OLD = 3, 30, 300
_MOST_TIMES = 2


async def history(lab: Lab) -> list[Row]:
    runs = await lab.repeat(_history)

    def row(deed: str, more: int, fewer: int) -> Row:
        names = (f"{deed} {more}", f"{deed} {fewer}")
        return Row(
            f"{deed} at {more} sessions, against {fewer}",
            against(runs, *names),
            f"at most {_MOST_TIMES} times, with no process",
            runs.ratio(*names) <= _MOST_TIMES,
        )

    return [row("`session start`", YOUNG, NEW), *(row(deed, OLD, YOUNG) for deed in _DEEDS)]


async def _history(lab: Lab) -> Figures:
    fixtures = {sessions: _fixture(lab, sessions) for sessions in (NEW, YOUNG, OLD)}
    async with AsyncExitStack() as stack:
        stages: dict[int, Stage] = {}
        for sessions, fixture in fixtures.items():
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=lab.folder)))
            shutil.copy(fixture, folder)
            stages[sessions] = await stack.enter_async_context(
                stage(folder, [0], None, journalled=False)
            )
        figures = {}
        for name, deed in _DEEDS.items():
            seconds: dict[int, list[float]] = {sessions: [] for sessions in stages}
            for _ in range(CONFLICTS_A_SESSION):  # The sides alternate, so that noise hits all.
                for sessions, running in stages.items():
                    seconds[sessions].append(await deed(running.tables[0], sessions))
            figures |= {f"{name} {sessions}": median(each) for sessions, each in seconds.items()}
        # multiprocessing keeps a helper once it has started a process.
        if any(running.process.children() for running in stages.values()):
            raise BenchFailure("looking back started a process")
    return figures


def _fixture(lab: Lab, sessions: int) -> Path:
    database = lab.folder / f"{sessions}-sessions" / DATABASE
    if not database.exists():
        progress(f"  writing a campaign of {sessions} sessions")
        write_database(database, 1, sessions * CONFLICTS_A_SESSION, EventfulCampaign)
    return database


async def _start_a_session(table: Party, _sessions: int) -> float:
    """From the answer that the session goes on, since these campaigns stop in the middle of one."""
    question = await outcome(table.players[0].run("session start"))
    stay = next(label for label in question.labels if label.startswith("Stay"))
    asked = table.players[0].click(question, stay)
    await until(asked, lambda: any("who is here" in each.text for each in asked.followups))
    return time.perf_counter() - asked.sent_at


async def _show(table: Party, name: str) -> float:
    asked = table.players[0].run("nemesis show", name=name)
    await posted(asked)
    return time.perf_counter() - asked.sent_at


async def _tell_the_oldest(table: Party, _sessions: int) -> float:
    """From choosing the oldest untold result until its telling is shown, through its form."""
    with reading(table.ledger.database) as db:
        results = tellables_in(journal.entries(db, table.game_id, journal.Topic.SESSION, 1))
    oldest = next(result for result in results if result.is_untold)
    teller = table.players[oldest.narrator - 1]
    recap = await posted(teller.run("session recap", session=1))
    listing = await outcome(teller.submit(await teller.click(recap, "Write it up")))
    chosen = teller.choose(listing, str(oldest.id))
    card = await outcome(chosen)
    form = await teller.click(card, card.labels[0])
    await posted(teller.submit(form, {"text": "It was long ago."}))
    return time.perf_counter() - chosen.sent_at


_DEEDS: dict[str, Callable[[Party, int], Awaitable[float]]] = {
    "`session start`": _start_a_session,
    "a living Nemesis’s saga": lambda table, sessions: _show(table, nemesis_name(sessions)),
    "the saga of one met in every session": lambda table, _: _show(table, ARCH_ENEMY),
    "the saga of the first to be crossed off": lambda table, _: _show(table, nemesis_name(1)),
    "telling the oldest result": _tell_the_oldest,
}
