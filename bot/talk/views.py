"""Cards and forms as discord.py objects, and the reading of what comes back."""

import io
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord
from discord import ui

from bot.cards.card import Caption, Card, Menu, Option, Row
from bot.cards.forms import LONGEST_FIELD, Field, Form
from bot.cards.paging import body_text
from bot.controls import Control, Press
from rules import limits

_LONGEST_OPTION = 100
_MOST_BLOCKS = 5  # More would not leave a draft's menus room within 40 components.


def view_of(card: Card, game_id: int) -> ui.LayoutView:
    container: ui.Container[ui.LayoutView] = ui.Container(accent_colour=card.tone.value)
    if card.portrait:
        container.add_item(ui.Section(card.head, accessory=ui.Thumbnail(card.portrait)))
    else:
        container.add_item(ui.TextDisplay(card.head))
    blocks = card.body if len(card.body) <= _MOST_BLOCKS else (body_text(card),)
    for number, block in enumerate(blocks):
        container.add_item(ui.Separator(visible=number == 0))
        container.add_item(ui.TextDisplay(block))
    if card.foot:
        container.add_item(ui.TextDisplay(card.foot))
    if card.file:
        container.add_item(ui.File(f"attachment://{card.file.name}"))
    for control in card.controls:
        if isinstance(control, Caption):
            container.add_item(ui.TextDisplay(control.text))
        else:
            container.add_item(_action_row(control, game_id, card.address))
    view = ui.LayoutView(timeout=None).add_item(container)
    view.stop()  # Or discord.py would keep it in memory. The router takes its presses.
    return view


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
    modal.stop()
    return modal


def submitted(data: Mapping[str, Any]) -> dict[str, str]:
    """A form's values by field name. An untouched menu gives an empty string."""
    values = {}
    for part in data.get("components", ()):
        if field := part.get("component"):
            values[field["custom_id"]] = field.get("value") or "".join(field.get("values") or ())
    return values


def shown_texts(message: discord.Message) -> list[str]:
    return [
        part.content for part in _walk(message.components) if isinstance(part, discord.TextDisplay)
    ]


def shows(message: discord.Message, card: Card, game_id: int) -> bool:
    """Whether a message already has a card's text and controls."""
    wanted = [
        item.content if isinstance(item, ui.TextDisplay) else getattr(item, "custom_id", None)
        for item in view_of(card, game_id).walk_children()
    ]
    shown = [getattr(part, "custom_id", None) for part in _walk(message.components)]
    return {*wanted, None} == {*shown, *shown_texts(message), None}


def _walk(components: Sequence[object]) -> Iterator[object]:
    for component in components:
        yield component
        yield from _walk(getattr(component, "children", ()))


def _action_row(row: Row | Menu, game_id: int, address: str) -> ui.ActionRow[ui.LayoutView]:
    def custom_id(control: Control) -> str:
        return Press(game_id, address, control).encode()

    if isinstance(row, Menu):
        options = [_option(option) for option in row.options]
        return ui.ActionRow(
            ui.Select(
                custom_id=custom_id(row.control), placeholder=row.placeholder, options=options
            )
        )
    return ui.ActionRow(
        *(
            ui.Button(label=label, custom_id=custom_id(control), style=discord.ButtonStyle[style])
            for label, control, style in row.buttons
        )
    )


def _option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=option.label[:_LONGEST_OPTION],
        value=str(option.value),
        description=option.description[:_LONGEST_OPTION] or None,
        default=option.chosen,
    )


def _input(field: Field) -> ui.Item[ui.Modal]:
    if field.options:
        options = [
            _option(option._replace(chosen=str(option.value) == field.value))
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
