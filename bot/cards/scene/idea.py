"""An idea in words."""

from collections.abc import Sequence

from rules.model.events import Entry
from rules.model.state import Game, Scene


def idea_text(game: Game, scene: Scene, cited: Sequence[Entry]) -> str | None:
    """As markup for a card. `cited` is what `look_ups.cited_by` finds for the scene's idea."""
    return scene.idea.question if scene.idea else None
