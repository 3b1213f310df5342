"""How much of everything the benchmark does."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    runs: int
    long_runs: int
    vote_seconds: float
    conflict_tables: int
    conflict_seconds: float
    voting_rounds: int
    evening_conflicts: int
    samples: int
    restarts: int
    campaign: int
    stored_games: int
    listed_games: int
    games_in_turn: int
    memory_seconds: float
    abuse_seconds: float
    abuse_megabytes: float
    abuse_quota: int
    presses_a_second: float
    nemeses: int
    refusals: int


FULL = Scale(
    runs=3,
    long_runs=1,
    vote_seconds=8,
    conflict_tables=500,
    conflict_seconds=20,
    voting_rounds=4,
    evening_conflicts=30,
    samples=200,
    restarts=3,
    campaign=10_000,
    stored_games=100_000,
    listed_games=500,
    games_in_turn=2000,
    memory_seconds=3600,
    abuse_seconds=4,
    abuse_megabytes=28,
    abuse_quota=200,
    presses_a_second=100,
    nemeses=100,
    refusals=1000,
)
QUICK = Scale(
    runs=1,
    long_runs=1,
    vote_seconds=1,
    conflict_tables=50,
    conflict_seconds=2,
    voting_rounds=1,
    evening_conflicts=5,
    samples=40,
    restarts=1,
    campaign=500,
    stored_games=1000,
    listed_games=50,
    games_in_turn=100,
    memory_seconds=10,
    abuse_seconds=1,
    abuse_megabytes=2,
    abuse_quota=60,
    presses_a_second=20,
    nemeses=30,
    refusals=100,
)
