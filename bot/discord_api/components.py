"""A card as Discord's components.

They are written as plain JSON, since building `discord.ui` items only to turn them into that JSON
is a large part of what a press costs.
"""

import io
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import discord
from discord import ComponentType

from bot.ui.card import Beside, Button, Card, Menu, Option, Row, lines
from bot.ui.controls import Control, Press
from bot.ui.paging import body_text

Component = dict[str, Any]

_NO_MENTIONS = discord.AllowedMentions.none()

_LONGEST_OPTION = 100


def message_fields(card: Card, game_id: int) -> dict[str, Any]:
    """The arguments with which discord.py sends or edits a card.

    A ping inside Components V2 makes an empty push notification, so one is plain content.
    """
    if not card.is_plain:
        parts = list(_contents(card, game_id))
        if card.tone is not None:
            parts = [_part(ComponentType.container, accent_color=card.tone.value, components=parts)]
        return {"view": _View(parts, is_v2=True), "allowed_mentions": _NO_MENTIONS}
    return {
        "content": str(card.head),
        "view": _View(list(_controls(card, game_id)), is_v2=False),
        "allowed_mentions": only_mentioning([discord.Object(account) for account in card.pings]),
    }


def only_mentioning(users: Sequence[discord.abc.Snowflake]) -> discord.AllowedMentions:
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)


def files_of(card: Card) -> list[discord.File]:
    return [discord.File(io.BytesIO(card.file.content), card.file.name)] if card.file else []


class _View(discord.ui.LayoutView):
    """A view of ready-made JSON. It is stopped, so that discord.py does not keep it."""

    def __init__(self, components: list[Component], *, is_v2: bool) -> None:
        super().__init__(timeout=None)
        self._components, self._is_v2_message = components, is_v2
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._is_v2_message


def option_of(option: Option) -> Component:
    return {
        "label": str(option.label)[:_LONGEST_OPTION],
        "value": str(option.value),
        "description": str(option.description)[:_LONGEST_OPTION] or None,
        "default": option.chosen,
    }


def _contents(card: Card, game_id: int) -> Iterator[Component]:
    head = _text(lines(card.head, card.pictures.as_text if card.pictures else None))
    if card.portrait:
        media, alt_text = {"url": card.portrait.url}, str(card.portrait.alt_text)
        portrait = _part(ComponentType.thumbnail, media=media, description=alt_text)
        yield _part(ComponentType.section, components=[head], accessory=portrait)
    else:
        yield head
    most_blocks = 5 if card.controls[3:] else 9  # More would not fit in 40 components.
    yield from map(_text, card.body if len(card.body) <= most_blocks else (body_text(card),))
    if card.foot:
        yield _text(card.foot)
    if card.file:
        yield _part(ComponentType.file, file={"url": f"attachment://{card.file.name}"})
    yield from _controls(card, game_id)


def _controls(card: Card, game_id: int) -> Iterator[Component]:
    address = str(card.address or "")
    for shown in card.controls:
        yield _control(shown, game_id, address, tuple(card.terms.items()))


@lru_cache(maxsize=1024)  # A vote leaves most of its card's controls as they were.
def _control(
    shown: Row | Menu | Beside, game_id: int, address: str, terms: tuple[tuple[str, str], ...]
) -> Component:
    def control(kind: ComponentType, does: Control, **fields: object) -> Component:
        press = Press(game_id, address, does, dict(terms).get(does.verb, ""))
        return _part(kind, custom_id=press.encode(), **fields)

    def button(shown: Button) -> Component:
        style = discord.ButtonStyle[shown.style].value
        return control(ComponentType.button, shown.control, label=str(shown.label), style=style)

    if isinstance(shown, Beside):
        text = [_text(shown.text)]
        return _part(ComponentType.section, components=text, accessory=button(shown.button))
    if isinstance(shown, Menu):
        options, hint = list(map(option_of, shown.options)), str(shown.placeholder)
        menu = control(ComponentType.select, shown.control, placeholder=hint, options=options)
        return _part(ComponentType.action_row, components=[menu])
    return _part(ComponentType.action_row, components=list(map(button, shown.buttons)))


def _text(content: str) -> Component:
    return _part(ComponentType.text_display, content=str(content))


def _part(kind: ComponentType, **fields: object) -> Component:
    return {"type": kind.value, **fields}
