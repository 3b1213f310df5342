"""Forms, files and mentions as discord.py objects, and the reading of what comes back."""

import io
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord
from discord import ui

from bot.interactions.layout import CardView, option_of
from bot.ui.card import Card
from bot.ui.controls import Press
from bot.ui.form import LONGEST_FIELD, Field, Form
from rules.model import limits


def files_of(card: Card) -> list[discord.File]:
    return [discord.File(io.BytesIO(card.file.content), card.file.name)] if card.file else []


def mentions_of(card: Card) -> discord.AllowedMentions:
    users = [discord.Object(account) for account in card.pings]
    return discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=users or False
    )


def modal_of(form: Form, game_id: int, address: str) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=Press(game_id, address, form.control).encode())
    for field in form.fields:
        label: ui.Label[ui.Modal] = ui.Label(
            text=field.label, description=field.hint or None, component=_input(field)
        )
        modal.add_item(label)
    modal.stop()  # Or discord.py would keep it in memory.
    return modal


def submitted(data: Mapping[str, Any]) -> dict[str, str]:
    """A form's values by field name. An untouched menu gives an empty string."""
    values = {}
    for part in data.get("components", ()):
        if field := part.get("component"):
            values[field["custom_id"]] = field.get("value") or "".join(field.get("values") or ())
    return values


def shown_texts(message: discord.Message) -> list[str]:
    parts = _walk([part.to_dict() for part in message.components])
    return [part["content"] for part in parts if "content" in part]


def shows(message: discord.Message, card: Card, game_id: int) -> bool:
    """Whether a message already has a card's text and controls."""
    drawn = CardView(card, game_id).to_components()
    return _marks(drawn) == _marks([part.to_dict() for part in message.components])


def _marks(components: Sequence[Mapping[str, Any]]) -> list[str]:
    return [part.get("content") or part.get("custom_id", "") for part in _walk(components)]


def _walk(components: Sequence[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    for component in components:
        yield component
        yield from _walk(component.get("components", ()))


def _input(field: Field) -> ui.Item[ui.Modal]:
    if field.options:
        options = [
            discord.SelectOption(
                **option_of(option._replace(chosen=str(option.value) == field.value))
            )
            for option in field.options
        ]
        return ui.Select(custom_id=field.name, options=options, required=False, min_values=0)
    value = field.value[:LONGEST_FIELD]
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.short if field.limit <= limits.NAME else discord.TextStyle.long,
        default=value or None,
        required=field.required,
        max_length=max(field.limit, len(value)),
    )
