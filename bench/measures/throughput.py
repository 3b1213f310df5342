"""Many tables at once: the top rate of votes, and whole conflicts at half of it."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Mapping
from contextlib import AsyncExitStack
from functools import partial

from bench.figures import Figures, ms, percentile
from bench.footprint import mebibytes
from bench.lab import Lab
from bench.load import at_each, cpu_shares, flat_out, on_schedule
from bench.report import Row, progress
from bench.stage import Stage
from tests.party import Party

TABLES = 50
INTERACTIONS_A_CONFLICT = 8
_WARM_UP, _TURN = 0.5, 1.0
_RELEASE, _GAIN = "94dff45", 1.25
_TARGET = f"at least {_GAIN} times release {_RELEASE}"


async def votes(lab: Lab) -> list[Row]:
    runs = await lab.repeat(_votes)
    lab.top_rate = runs["bot rate"]

    def side(name: str) -> str:
        cpu = f"CPU {runs[f'{name} cpu']:.0%}, driver {runs[f'{name} driver']:.0%}"
        deferred = sum(runs.of(f"{name} deferred"))
        return f"{runs[f'{name} rate']:,.0f} ({cpu}, {deferred:.0f} deferred)"

    def on_the_floor(name: str) -> str:
        share = runs.ratio(f"{name} rate", "floor rate")
        return f"**{share:.2f}** of the floor: {side(name)} against {side('floor')}"

    subject = f"votes a second, {TABLES} tables pressing without pause"
    if not lab.against:
        return [Row(subject, on_the_floor("bot"), f"{_TARGET}: give it as `--against`", None)]
    gain, other = runs.ratio("bot rate", "other rate"), lab.against.name
    pairs = zip(runs.of("bot rate"), runs.of("other rate"), strict=True)
    gains = f"**{gain:.2f}** times; by run {', '.join(f'{a / b:.2f}' for a, b in pairs)}"
    met = gain >= _GAIN if other.startswith(_RELEASE) else None
    return [
        Row(subject, on_the_floor("bot"), "none", None),
        Row(f"the same, at {other}", on_the_floor("other"), "none", None),
        Row(f"this checkout against {other}", gains, _TARGET, met),
    ]


async def _votes(lab: Lab) -> Figures:
    sides = {"floor": lab.floor(TABLES), "bot": lab.bot(TABLES, profiled=True)}
    if lab.against:
        sides["other"] = lab.bot_of(lab.against, TABLES)
    async with AsyncExitStack() as running:
        stages = {name: await running.enter_async_context(side) for name, side in sides.items()}
        for name, stage in stages.items():
            progress(f"  the {name} is process {stage.bot.pid}")
        return await _top_rates(stages, lab.scale.vote_seconds)


async def _top_rates(stages: Mapping[str, Stage], seconds: float) -> Figures:
    """The sides are pressed by turns, so that a machine whose speed drifts favours none."""
    for stage in stages.values():
        await at_each(stage.tables, stage.open_a_conflict)
        await flat_out(stage.tables, _WARM_UP)
    turns, figures = math.ceil(seconds / _TURN), defaultdict[str, float](float)
    for name, stage in list(stages.items()) * turns:
        with cpu_shares(stage) as shares:
            measured = await flat_out(stage.tables, _TURN)
        figures[f"{name} deferred"] += measured.pop("deferred")
        for key, value in (measured | shares).items():
            figures[f"{name} {key}"] += value / turns
    return figures


async def conflicts(lab: Lab) -> list[Row]:
    if lab.top_rate is None:
        async with lab.bot(TABLES) as stage:
            lab.top_rate = (await _top_rates({"bot": stage}, lab.scale.vote_seconds))["bot rate"]
    rate = lab.top_rate / 2
    runs = await lab.repeat_long(partial(_conflicts, rate))
    slowest = max(runs.of("slowest"))
    figures = (
        f"slowest of all runs **{ms(slowest)}**; p50 {ms(runs['p50'])}, p99 {ms(runs['p99'])}, "
        f"at {rate:,.0f} interactions a second (CPU {runs['cpu']:.0%}, driver "
        f"{runs['driver']:.0%}); {sum(runs.of('deferred')):,.0f} of {sum(runs.of('count')):,.0f} "
        f"deferred; {runs['memory']:.0f} MiB"
    )
    subject = f"whole conflicts at {lab.scale.conflict_tables} tables, at half the top rate"
    return [Row(subject, figures, "no answer later than 3 s", slowest <= 3)]


async def _conflicts(rate: float, lab: Lab) -> Figures:
    async with lab.bot(lab.scale.conflict_tables) as stage:
        moves = {table: partial(anext, table.interactions()) for table in stage.tables}

        async def get_ahead(table: Party) -> None:
            """Or every table would declare at once, and later cast at once."""
            await stage.show_table_card(table)
            for _ in range(table.game_id % INTERACTIONS_A_CONFLICT):
                await moves[table]()

        await at_each(stage.tables, get_ahead)
        with cpu_shares(stage) as shares:
            end = asyncio.sleep(lab.scale.conflict_seconds)
            samples = await on_schedule(list(moves.values()), rate, end)
        memory = mebibytes(stage.process)
    waits = [sample.wait for sample in samples]
    return shares | {
        "p50": percentile(waits, 50),
        "p99": percentile(waits, 99),
        "slowest": max(waits),
        "memory": memory,
        "count": len(samples),
        "deferred": sum(sample.deferred for sample in samples),
    }
