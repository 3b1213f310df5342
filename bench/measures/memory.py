"""Memory as game after game is played. It is run once, being long and hardly noisy."""

import asyncio
import itertools
import time
from typing import NamedTuple

from bench.figures import MEBIBYTE
from bench.lab import Lab
from bench.load import at_each
from bench.report import Row
from bench.stage import Stage
from tests.party import Party

PRESSES_A_GAME = 10
_CHECKPOINTS = 10
_STEADY = 0.02
_TARGET = 3


class Checkpoint(NamedTuple):
    presses: int
    rss: float


async def memory(lab: Lab) -> list[Row]:
    games, seconds = lab.scale.games_in_turn, lab.scale.memory_seconds
    async with lab.floor(games) as floor_stage, lab.bot(games) as bot_stage:
        # Side by side, since memory does not depend on who else is using the processor.
        floor, bot = await asyncio.gather(_play(floor_stage, seconds), _play(bot_stage, seconds))
    last, half_way, wanted = bot[-1], bot[(len(bot) - 1) // 2], games * PRESSES_A_GAME
    level = min(floor, key=lambda checkpoint: abs(checkpoint.presses - last.presses))
    ratio, growth = last.rss / level.rss, last.rss / half_way.rss - 1
    finished = last.presses == wanted
    cut_short = "" if finished else f"; **cut short** at {seconds:.0f} s"
    against = (
        f"**{ratio:.2f}** times: {last.rss:.0f} MiB after {last.presses:,} presses, against "
        f"{level.rss:.0f} MiB after {level.presses:,}{cut_short}"
    )
    course = (
        f"**{growth:+.1%}** since press {half_way.presses:,}; MiB at the start and every "
        f"{bot[1].presses:,} presses: {', '.join(f'{each.rss:.0f}' for each in bot)}{cut_short}"
    )
    return [
        Row(
            f"memory with {games:,} games played in turn",
            against,
            f"at most {_TARGET} times the floor’s",
            finished and ratio <= _TARGET,
        ),
        Row(
            f"memory after {wanted:,} presses",
            course,
            f"no longer growing: under {_STEADY:.0%} in the second half",
            finished and growth < _STEADY,
        ),
    ]


async def _play(stage: Stage, seconds: float) -> list[Checkpoint]:
    deadline, process, presses = time.perf_counter() + seconds, stage.process, 0

    async def play(table: Party) -> None:
        nonlocal presses
        await stage.open_a_conflict(table)
        for _ in range(PRESSES_A_GAME):
            await table.change_a_vote()
        presses += PRESSES_A_GAME

    def in_time(_: object = None) -> bool:
        return time.perf_counter() < deadline

    def checkpoint() -> Checkpoint:
        return Checkpoint(presses, process.memory_info().rss / MEBIBYTE)

    checkpoints, batch = [checkpoint()], len(stage.tables) // _CHECKPOINTS
    for first in itertools.takewhile(in_time, range(0, len(stage.tables), batch)):
        await at_each(itertools.takewhile(in_time, stage.tables[first : first + batch]), play)
        checkpoints.append(checkpoint())
    return checkpoints
