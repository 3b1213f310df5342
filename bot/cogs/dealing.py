"""Dealing an idea from what the game and its journal hold."""

from bot.interactions.context import Context
from rules.model.state import Game, Idea


async def idea_for(context: Context, game: Game, player: int) -> Idea | None:
    """For a scene of this player's character, in the game as it is about to be."""
    return Idea(source="setting", question=f"q{len(game.dealt)}")
