"""What a vote costs when more games are playing than the engine caches."""

from bench.figures import Figures, against
from bench.lab import Lab
from bench.load import at_each, cpu_seconds
from bench.report import Row
from bench.stage import Stage
from rules.engine import CACHED_GAMES
from tests.party import Party

FITTING, TOO_MANY = CACHED_GAMES, 2 * CACHED_GAMES


async def uncached(lab: Lab) -> list[Row]:
    runs = await lab.repeat_long(_uncached)
    subject = f"a vote’s processor time, {TOO_MANY:,} tables voting in turn, against {FITTING}"
    return [Row(subject, against(runs, "uncached", "cached"), "none", None)]


async def _uncached(lab: Lab) -> Figures:
    async with lab.bot(FITTING) as fitting, lab.bot(TOO_MANY) as too_many:
        stages = {"cached": fitting, "uncached": too_many}
        for stage in stages.values():
            await at_each(stage.tables, stage.open_a_conflict)
        costs, rounds = dict.fromkeys(stages, 0.0), lab.scale.voting_rounds
        for _ in range(rounds):  # The sides alternate, so that noise hits both.
            for name, stage in stages.items():
                costs[name] += await _cost_of_a_vote(stage) / rounds
        return costs


async def _cost_of_a_vote(stage: Stage) -> float:
    before = cpu_seconds(stage.process)
    await at_each(stage.tables, Party.change_a_vote)
    return (cpu_seconds(stage.process) - before) / len(stage.tables)
