"""`game list`, in a server with many games."""

import time
from statistics import median

from bench.answers import BenchFailure
from bench.figures import Figures, ms
from bench.lab import Lab
from bench.member import outcome
from bench.report import Row
from bot.cards.table.directory import ON_A_PAGE
from tests.loopback import User

_TARGET_SECONDS = 3
_REPEATS = 20


async def directory(lab: Lab) -> list[Row]:
    runs = await lab.repeat(_directory)
    subject = f"`game list`, with {lab.scale.listed_games:,} games in one server"
    figures = f"**{ms(runs['first'])}** for the first since start-up; later {ms(runs['later'])}"
    met = max(runs["first"], runs["later"]) < _TARGET_SECONDS
    return [Row(subject, figures, f"under {_TARGET_SECONDS} s", met)]


async def _directory(lab: Lab) -> Figures:
    games = lab.scale.listed_games
    async with lab.bot(games) as stage:
        member = stage.tables[0].players[0]
        first, *later = [await _seconds_to_list(member, games) for _ in range(1 + _REPEATS)]
    return {"first": first, "later": median(later)}


async def _seconds_to_list(member: User, games: int) -> float:
    """Until the list itself is shown, not a placeholder for it."""
    asked = member.run("game list")
    shown = await outcome(asked)
    seconds = time.perf_counter() - asked.sent_at
    if f"Page 1 of {-(-games // ON_A_PAGE)}" not in shown.text:
        raise BenchFailure(f"{asked} was told: {shown.text}")
    return seconds
