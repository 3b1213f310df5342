"""A villain's identity across the tables of a server."""

from rules.model.state import Ancestor, Nemesis


def lineage_of(game_id: int, nemesis: Nemesis | Ancestor) -> str:
    return nemesis.lineage or f"{game_id}-{nemesis.id}"


def origin_of(lineage: str) -> tuple[int, int]:
    """The ids of the game that first listed it, and of the Nemesis there."""
    game_id, _dash, nemesis = lineage.partition("-")
    return int(game_id), int(nemesis)
