"""What one table's evening costs, and so how many tables one process serves."""

import asyncio
import sys
from collections import Counter
from collections.abc import AsyncIterator
from functools import partial

from bench.answers import PATIENCE
from bench.figures import Figures, Runs, ms
from bench.game_night import SECONDS_A_CONFLICT, game_night
from bench.lab import Lab
from bench.load import cpu_seconds
from bench.report import Row
from bench.stage import Stage
from bench.stepped_bot import CLOCK
from bot.timing import Timing
from bot.ui.controls import Press
from rules.engine import CACHED_GAMES
from tests.ledger import eventually
from tests.limits import BUTTON

TABLES = 20
_AT_ONCE = 5
_TOO_FEW = 8
"""Games cached, so that as at thousands of tables, each is evicted between two of its presses."""
_GOAL = 10_000
_CARD = "card: "


async def evening(lab: Lab) -> list[Row]:
    cached = await lab.repeat_long(partial(_evening, CACHED_GAMES))
    uncached = await lab.repeat_long(partial(_evening, _TOO_FEW))
    limits = {
        "the rate limit": Timing.requests_a_second * SECONDS_A_CONFLICT / uncached["requests"],
        "one core": SECONDS_A_CONFLICT / uncached["cpu"],
    }
    binding = min(limits, key=limits.__getitem__)
    served = (
        f"**{limits[binding]:,.0f}**, bound by {binding}: "
        + ", ".join(f"{tables:,.0f} by {limit}" for limit, tables in limits.items())
        + f"; memory is bounded by the cache of {CACHED_GAMES} games, and sets no limit"
    )
    return [
        Row("a conflict of an evening, with its game cached", _costs(cached), "none", None),
        Row("the same, with its game never cached", _costs(uncached), "none", None),
        Row("tables that one process serves", served, f"{_GOAL:,}", limits[binding] >= _GOAL),
    ]


def _costs(runs: Runs) -> str:
    kinds = sorted(name for name in runs.each[0] if name.startswith(_CARD))
    by_kind = ", ".join(f"{kind.removeprefix(_CARD)} {runs[kind]:.2f}" for kind in kinds)
    return (
        f"**{runs['requests']:.2f}** channel requests ({by_kind}); **{ms(runs['cpu'])}** of "
        f"processor time, for {runs['interactions']:.1f} interactions and the ticks"
    )


async def _evening(cached_games: int, lab: Lab) -> Figures:
    command = [sys.executable, "-m", "bench.stepped_bot", str(cached_games)]
    conflicts = lab.scale.evening_conflicts
    async with lab.bot(TABLES, command=command, journalled=False) as stage:
        await eventually((port := stage.bot.directory / CLOCK).exists)
        passed, clock = await asyncio.open_connection("127.0.0.1", int(port.read_text()))
        nights = [game_night(table, conflicts) for table in stage.tables]
        stage.discord.requests.clear()
        before = cpu_seconds(stage.process)

        async def wait(seconds: int) -> None:
            clock.write(b"%d\n" % seconds)
            await asyncio.wait_for(passed.readline(), PATIENCE)

        kinds: dict[str, str] = {}
        while (pause := await _press_at_each(nights)) is not None:
            await wait(pause)
            _note_kinds(stage, kinds)
        totals = {"cpu": cpu_seconds(stage.process) - before, **_requests(stage, kinds)}
        clock.close()
    return {name: total / (TABLES * conflicts) for name, total in totals.items()}


async def _press_at_each(nights: list[AsyncIterator[int]]) -> int | None:
    """Return the seconds until the next press, or None once the evening is over."""
    for first in range(0, len(nights), _AT_ONCE):
        pressing = (anext(night, None) for night in nights[first : first + _AT_ONCE])
        pause, *_others = await asyncio.gather(*pressing)
    return pause


def _note_kinds(stage: Stage, kinds: dict[str, str]) -> None:
    """By each message's id, while it still has a button that names its card."""
    for message in (m for table in stage.tables for m in table.channel.messages[-3:]):
        if str(message.id) not in kinds and (buttons := message.find(BUTTON)):
            kinds[str(message.id)] = Press.decode(buttons[0]["custom_id"]).address.split("-")[0]


def _requests(stage: Stage, kinds: dict[str, str]) -> Figures:
    paths = [path for _method, path in stage.discord.requests]
    counted = [path.rpartition("/")[2] for path in paths if path.startswith("/channels/")]
    return Counter(_CARD + kinds.get(message, "other") for message in counted) | Counter(
        requests=len(counted), interactions=sum(path.endswith("/callback") for path in paths)
    )
