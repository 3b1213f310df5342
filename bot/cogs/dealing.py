"""Dealing an idea from what the game and its journal hold."""

import random

from bot.interactions.context import Context
from bot.lore.inspire import deal
from bot.lore.topics import Past
from bot.storage.topics import past_of
from rules.model.state import Game, Idea, Who

shuffler = random.Random()


async def idea_for(context: Context, game: Game, player: int) -> Idea | None:
    """An idea for a scene of this player's character. `game` is the state after the step."""
    who = who_plays(game, player)
    return deal(game, who, await past_for(context, who), shuffler)


async def past_for(context: Context, who: Who | None) -> Past:
    return await context.look_up(past_of, character=who.character) if who else Past()


def who_plays(game: Game, player: int) -> Who | None:
    character = game.character_of(player)
    return Who(player=player, character=character.id, name=character.name) if character else None
