"""Chronicles, exports and imports: what they cost, and what they cost the other tables."""

import re
import time
from collections.abc import Awaitable

import psutil

from bench.answers import new_messages, posted, until
from bench.figures import Figures, ms, percentile
from bench.footprint import mebibytes, peak_during
from bench.lab import Lab
from bench.load import at_each, on_schedule
from bench.report import Row
from bench.stage import Stage
from tests.loopback import Interaction, Upload

JOBS = ("chronicle", "export", "import")
SIZED = (*JOBS, "markdown chronicle", "epub chronicle")
OTHER_TABLES = 50


class Errands:
    """Does each job to game 0, as far as its last message. An import takes the last export."""

    _exported: Upload

    async def run(self, job: str, stage: Stage) -> None:
        host = stage.tables[0].players[0]
        if job.endswith("chronicle"):
            asked = host.run("chronicle", format=job.removesuffix("chronicle").strip() or "html")
            await until(asked, lambda: _has_every_part(asked))
        elif job == "export":
            asked = host.run("game export")
            (message,) = await until(asked, lambda: new_messages(asked))
            self._exported = Upload(*message.files.popitem())
        else:
            elsewhere = host.at(stage.discord.add_channel(host.channel.guild))
            await posted(elsewhere.run("game import", file=self._exported))


def _has_every_part(asked: Interaction) -> bool:
    parts = [message for message in new_messages(asked) if message.files]
    numbered = re.search(r"Part \d+ of (\d+)", parts[0].text) if parts else None
    return len(parts) == (int(numbered[1]) if numbered else 1)


async def jobs(lab: Lab) -> list[Row]:
    runs = await lab.repeat_long(_jobs)
    return [
        Row(
            f"presses at other tables during a {lab.scale.campaign:,}-conflict {job}",
            f"p99 **{ms(runs[f'{job} p99'])}**, slowest of all runs "
            f"{ms(max(runs.of(f'{job} slowest')))}; {runs[f'{job} count']:,.0f} presses a run, "
            f"{lab.scale.presses_a_second} a second",
            "p99 under 250 ms",
            runs[f"{job} p99"] < 0.25,
        )
        for job in JOBS
    ]


async def _jobs(lab: Lab) -> Figures:
    figures, errands = {}, Errands()
    async with lab.bot(1 + OTHER_TABLES, lab.scale.campaign) as stage:
        others = stage.tables[1:]
        await at_each(others, stage.open_a_conflict)
        moves = [table.change_a_vote for table in others]
        for job in JOBS:
            samples = await on_schedule(moves, lab.scale.presses_a_second, errands.run(job, stage))
            waits = [sample.wait for sample in samples]
            figures[f"{job} p99"] = percentile(waits, 99)
            figures[f"{job} slowest"] = max(waits)
            figures[f"{job} count"] = len(waits)
    return figures


async def size(lab: Lab) -> list[Row]:
    runs, conflicts = await lab.repeat_long(_size), lab.scale.campaign
    rows = []
    for job in SIZED:
        slower, larger = (runs.ratio(f"large {job} {x}", f"small {job} {x}") for x in ("s", "MiB"))
        figures = (
            f"time **{slower:.1f}** times: {runs[f'large {job} s']:.2f} s against "
            f"{runs[f'small {job} s']:.2f} s; memory **{larger:.1f}** times: a peak of "
            f"{runs[f'large {job} MiB']:.0f} MiB above idle against {runs[f'small {job} MiB']:.0f}"
        )
        subject = f"{job} of {conflicts:,} conflicts, against {conflicts // 10:,}"
        rows.append(Row(subject, figures, "at most 12 times", max(slower, larger) <= 12))
    return rows


async def _size(lab: Lab) -> Figures:
    sizes = {"small": lab.scale.campaign // 10, "large": lab.scale.campaign}
    figures, errands = {}, {name: Errands() for name in sizes}
    for job in SIZED:
        for name, conflicts in sizes.items():
            # A fresh process for each, or a job would reuse the memory that the last one freed.
            async with lab.bot(1 + OTHER_TABLES, conflicts) as stage:
                cost = await _cost(stage.process, errands[name].run(job, stage))
                figures[f"{name} {job} s"], figures[f"{name} {job} MiB"] = cost
    return figures


async def _cost(process: psutil.Process, job: Awaitable[None]) -> tuple[float, float]:
    """A job's seconds, and how far it raised the memory of the bot and its children."""
    idle, began = mebibytes(process), time.perf_counter()
    peak = await peak_during(process, job)
    return time.perf_counter() - began, max(1, peak - idle)
