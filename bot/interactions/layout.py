"""A card as Discord's components.

They are written as plain JSON, since building `discord.ui` items only to turn them into that JSON
is a large part of what a press costs.
"""

from collections.abc import Iterator
from typing import Any

import discord
from discord import ComponentType

from bot.ui.card import Caption, Card, Menu, Option, Row
from bot.ui.controls import Control, Press
from bot.ui.paging import body_text

Component = dict[str, Any]

_LONGEST_OPTION = 100
_MOST_BLOCKS = 5  # More would not leave a draft's menus room within 40 components.


class CardView(discord.ui.LayoutView):
    """It has no items, so discord.py never keeps it in memory. The router takes its presses."""

    def __init__(self, card: Card, game_id: int) -> None:
        super().__init__(timeout=None)
        self._container = _part(
            ComponentType.container,
            accent_color=card.tone.value,
            components=list(_contents(card, game_id)),
        )

    def to_components(self) -> list[Component]:
        return [self._container]

    def has_components_v2(self) -> bool:
        return True


def option_of(option: Option) -> Component:
    return {
        "label": option.label[:_LONGEST_OPTION],
        "value": str(option.value),
        "description": option.description[:_LONGEST_OPTION] or None,
        "default": option.chosen,
    }


def _contents(card: Card, game_id: int) -> Iterator[Component]:
    if card.portrait:
        portrait = _part(ComponentType.thumbnail, media={"url": card.portrait})
        yield _part(ComponentType.section, components=[_text(card.head)], accessory=portrait)
    else:
        yield _text(card.head)
    blocks = card.body if len(card.body) <= _MOST_BLOCKS else (body_text(card),)
    for number, block in enumerate(blocks):
        yield _part(ComponentType.separator, divider=number == 0)
        yield _text(block)
    if card.foot:
        yield _text(card.foot)
    if card.file:
        yield _part(ComponentType.file, file={"url": f"attachment://{card.file.name}"})
    for control in card.controls:
        if isinstance(control, Caption):
            yield _text(control.text)
        else:
            yield _part(
                ComponentType.action_row, components=_row(control, game_id, str(card.address or ""))
            )


def _row(row: Row | Menu, game_id: int, address: str) -> list[Component]:
    def control(kind: ComponentType, does: Control, **fields: object) -> Component:
        return _part(kind, custom_id=Press(game_id, address, does).encode(), **fields)

    if isinstance(row, Menu):
        options = [option_of(option) for option in row.options]
        return [
            control(ComponentType.select, row.control, placeholder=row.placeholder, options=options)
        ]
    return [
        control(ComponentType.button, does, label=label, style=discord.ButtonStyle[style].value)
        for label, does, style in row.buttons
    ]


def _text(content: str) -> Component:
    return _part(ComponentType.text_display, content=content)


def _part(kind: ComponentType, **fields: object) -> Component:
    return {"type": kind.value, **fields}
