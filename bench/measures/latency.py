"""A lone press: against the floor, in an old campaign, and among many stored games."""

import itertools
import time
from collections.abc import Iterator, Mapping
from functools import partial
from statistics import median

from bench.figures import Figures, against
from bench.lab import YOUNG, Lab
from bench.load import at_each, by_turns
from bench.report import Row
from bench.stage import Stage
from tests.party import Party

FEW_GAMES = 100
_WARM_UP = 20


async def quiet(lab: Lab) -> list[Row]:
    runs = await lab.repeat(_quiet)
    ratio = runs.ratio("bot", "floor")
    figures = against(runs, "bot", "floor")
    return [
        Row("a press at a quiet table, p50", figures, "at most 3 times the floor’s", ratio <= 3)
    ]


async def _quiet(lab: Lab) -> Figures:
    async with lab.floor(1) as floor, lab.bot(1) as bot:
        return await _lone_presses(lab, {"floor": floor, "bot": bot})


async def age(lab: Lab) -> list[Row]:
    runs = await lab.repeat(_age)
    subject = f"a press in a campaign of {lab.scale.campaign:,} conflicts, against one of {YOUNG}"
    met = runs.ratio("old", "young") <= 1.2
    return [Row(subject, against(runs, "old", "young"), "at most 1.2 times", met)]


async def _age(lab: Lab) -> Figures:
    async with lab.bot(1, lab.scale.campaign) as old, lab.bot(1) as young:
        return await _lone_presses(lab, {"old": old, "young": young})


async def _lone_presses(lab: Lab, stages: Mapping[str, Stage]) -> Figures:
    sides = {name: stage.tables for name, stage in stages.items()}
    for stage in stages.values():
        await at_each(stage.tables, stage.open_a_conflict)
    await by_turns(sides, _WARM_UP)
    return await by_turns(sides, lab.scale.samples)


async def stored(lab: Lab) -> list[Row]:
    runs = await lab.repeat_long(partial(_stored, itertools.count()))
    among = f"with {lab.scale.stored_games:,} stored games, against {FEW_GAMES}"

    def told(what: str) -> str:
        return against(runs, f"many {what}", f"few {what}")

    def is_flat(what: str) -> bool:
        return runs.ratio(f"many {what}", f"few {what}") <= 1.2

    presses = f"{told('cached')}; a game’s first since start-up {told('first')}"
    starts = f"{told('clean')}; after a crash, which has no target, {told('crash')}"
    target = "at most 1.2 times"
    return [
        Row(f"a press {among}", presses, target, is_flat("cached") and is_flat("first")),
        Row(f"start-up {among}", starts, target, is_flat("clean")),
    ]


async def _stored(runs: Iterator[int], lab: Lab) -> Figures:
    games = lab.scale.stored_games
    # Each run plays other games, since the last one's cards are gone with its Discord.
    apart = games // FEW_GAMES
    played = range(next(runs) % apart, games, apart)
    async with (
        lab.bot_in_place(games, played) as many,
        lab.bot(FEW_GAMES) as few,
    ):
        stages = {"many": many, "few": few}
        for stage in stages.values():
            await at_each(stage.tables, stage.open_a_conflict)
        measured = {
            "crash": await _start_ups(stages, 1, crash=True),
            "clean": await _start_ups(stages, lab.scale.restarts, crash=False),
        }
        # Start-up was timed at the first table, so only the others are yet to be read from disk.
        sides = {name: stage.tables[1:] for name, stage in stages.items()}
        measured["first"] = await by_turns(sides, FEW_GAMES - 1)
        measured["cached"] = await by_turns(sides, lab.scale.samples)
        await at_each(many.tables, Party.withdraw)
    return {f"{name} {what}": each[name] for what, each in measured.items() for name in stages}


async def _start_ups(stages: Mapping[str, Stage], times: int, *, crash: bool) -> Figures:
    """From the spawn to the answer to a vote on a card that the last process left."""
    seconds: dict[str, list[float]] = {name: [] for name in stages}
    for _ in range(times):
        for name, stage in stages.items():
            await (stage.bot.kill() if crash else stage.stop())
            spawned = time.perf_counter()
            await stage.bot.start()
            seconds[name].append((await stage.tables[0].change_a_vote()).answered_at - spawned)
    return {name: median(each) for name, each in seconds.items()}
