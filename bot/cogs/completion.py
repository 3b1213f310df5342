"""Autocomplete. A choice's label and its value both match the thing that it stands for."""

from collections.abc import Callable, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.app_commands.transformers import IdentityTransformer

from bot.cards.nemesis.calling import likeliest_first
from bot.interactions.context import Context
from bot.ui.card import MOST_OPTIONS
from rules.model.names import label, suggest, title
from rules.model.state import Foe, Game, Nemesis, Trait

Choices = list[app_commands.Choice[str]]


def choices(labels_and_values: Sequence[tuple[str, str]]) -> Choices:
    best = labels_and_values[:MOST_OPTIONS]
    return [app_commands.Choice(name=str(name), value=str(value)) for name, value in best]


def named_among(things: Sequence[Trait | Nemesis | Foe], typed: str) -> Choices:
    return choices([(label(each, each.bonus), title(each)) for each in suggest(things, typed)])


class _NameAmong(IdentityTransformer[discord.Client]):
    def __init__(self, among: Callable[[Game, int | None], Sequence[Trait | Nemesis]]) -> None:
        super().__init__(discord.AppCommandOptionType.string)
        self._among = among

    async def autocomplete(self, interaction: discord.Interaction, typed: Any, /) -> Any:  # noqa: ANN401
        table = Context.of(interaction).table_if_any
        things = self._among(table.game, table.players.get(interaction.user.id)) if table else ()
        return named_among(things, typed)


def _traits(game: Game, player: int | None) -> Sequence[Trait]:
    character = game.character_of(player)
    return character.traits if character else ()


OwnTrait = Transform[str, _NameAmong(_traits)]
LivingNemesis = Transform[
    str, _NameAmong(lambda game, _: sorted(game.nemeses, key=likeliest_first))
]
EncounteredNemesis = Transform[
    str, _NameAmong(lambda game, _: [n for n in game.nemeses if n.encounter is not None])
]
FallenNemesis = Transform[str, _NameAmong(lambda game, _: game.fallen)]
