"""Autocomplete. A choice's label and its value both match the thing that it stands for."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.cards.nemesis.calling import likeliest_first
from bot.interactions.context import Context
from bot.ui.card import MOST_OPTIONS
from rules.model.names import label, suggest, title
from rules.model.state import Game, Nemesis, Trait

Choices = list[app_commands.Choice[str]]
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]


def choices(labels_and_values: Sequence[tuple[str, str]]) -> Choices:
    best = labels_and_values[:MOST_OPTIONS]
    return [app_commands.Choice(name=str(name), value=str(value)) for name, value in best]


def _completing(among: Callable[[Game, int | None], Sequence[Trait | Nemesis]]) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        table = Context.of(interaction).table_if_any
        things = among(table.game, table.players.get(interaction.user.id)) if table else ()
        return choices(
            [(label(thing, thing.bonus), title(thing)) for thing in suggest(things, typed)]
        )

    return complete


def _traits(game: Game, player: int | None) -> Sequence[Trait]:
    character = game.character_of(player)
    return character.traits if character else ()


own_traits = _completing(_traits)
living_nemeses = _completing(lambda game, _: sorted(game.nemeses, key=likeliest_first))
encountered_nemeses = _completing(
    lambda game, _: [n for n in game.nemeses if n.encounter is not None]
)
fallen_nemeses = _completing(lambda game, _: game.fallen)
