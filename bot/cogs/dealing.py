"""Dealing an idea from what the game and its journal hold."""

import random

from bot.interactions.context import Context
from bot.lore.inspire import deal
from bot.storage.topics import past_of
from rules.model.state import Game, Idea, Who

shuffler = random.Random()


async def idea_for(context: Context, game: Game, player: int) -> Idea | None:
    """For a scene of this player's character, in the game as it is about to be."""
    if (who := who_plays(game, player)) is None:
        return None
    return deal(game, who, await context.look_up(past_of, character=who.character), shuffler)


def who_plays(game: Game, player: int) -> Who | None:
    character = game.character_of(player)
    return Who(player=player, character=character.id, name=character.name) if character else None
