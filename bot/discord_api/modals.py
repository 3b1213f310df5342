"""Forms as discord.py objects, and the reading of what comes back."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from bot.discord_api.components import option_of
from bot.ui.controls import Press
from bot.ui.form import LONGEST_FIELD, Field, Form


def modal_of(form: Form, press: Press) -> ui.Modal:
    modal = ui.Modal(title=str(form.title), custom_id=press.encode())
    for field in form.fields:
        label: ui.Label[ui.Modal] = ui.Label(
            text=str(field.label), description=str(field.hint) or None, component=_input(field)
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


def _input(field: Field) -> ui.Item[ui.Modal]:
    if field.options:
        options = [
            discord.SelectOption(
                **option_of(option._replace(chosen=str(option.value) == field.value))
            )
            for option in field.options
        ]
        return ui.Select(
            custom_id=field.name,
            options=options,
            placeholder=str(field.example) or None,
            required=field.required,
            min_values=int(field.required),
        )
    value = field.value[:LONGEST_FIELD]
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.long if field.has_lines else discord.TextStyle.short,
        placeholder=str(field.example) or None,
        default=value or None,
        required=field.required,
        max_length=max(field.limit, len(value)),
    )
