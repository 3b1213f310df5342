"""Every measure, by the name that selects it."""

from bench.measures.abuse import abuse
from bench.measures.directory import directory
from bench.measures.evening import evening
from bench.measures.fairness import fairness
from bench.measures.history import history
from bench.measures.jobs import jobs, size
from bench.measures.latency import age, quiet, stored
from bench.measures.memory import memory
from bench.measures.throughput import conflicts, votes
from bench.measures.uncached import uncached
from bench.measures.villains import villains

MEASURES = {
    measure.__name__: measure
    for measure in (
        votes,
        conflicts,
        uncached,
        evening,
        quiet,
        age,
        history,
        stored,
        directory,
        villains,
        memory,
        jobs,
        size,
        abuse,
        fairness,
    )
}
