"""The numbers of one run, and of several."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

Figures = dict[str, float]

MEBIBYTE = 2**20


@dataclass(frozen=True)
class Runs:
    each: list[Figures]

    def __getitem__(self, name: str) -> float:
        return median(self.of(name))

    def of(self, name: str) -> list[float]:
        return [run[name] for run in self.each]

    def ratio(self, name: str, to: str) -> float:
        """Taken within each run, where both sides met the same noise."""
        return median(run[name] / run[to] for run in self.each)


def percentile(samples: Iterable[float], percent: int) -> float:
    ordered = sorted(samples)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms"


def against(runs: Runs, name: str, other: str) -> str:
    return f"**{runs.ratio(name, other):.2f}** times: {ms(runs[name])} against {ms(runs[other])}"
