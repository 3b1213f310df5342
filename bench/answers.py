"""Waiting for an interaction to be answered in full, and failing if it is refused."""

from collections.abc import Callable
from typing import TypeVar

from tests.loopback import Answer, Interaction, Message

Found = TypeVar("Found")

PATIENCE = 120


class BenchFailure(Exception):
    """The bot refused, erred or lost a step, so the figures would mean nothing."""


def is_deferred(interaction: Interaction) -> bool:
    return interaction.answer in (Answer.DEFERRED_EDIT, Answer.DEFERRED_MESSAGE)


def new_messages(interaction: Interaction) -> list[Message]:
    messages = (interaction.message, *interaction.followups)
    return [m for m in messages if m and m is not interaction.source and not m.loading]


async def until(interaction: Interaction, condition: Callable[[], Found]) -> Found:
    def unless_refused() -> Found:
        for message in new_messages(interaction):
            # "Done." is what a private placeholder becomes when the real answer is public.
            if message.ephemeral and not message.files and message.text != "Done.":
                raise BenchFailure(f"{interaction} was told: {message.text}")
        return interaction.answer and condition()

    return await interaction.channel.until(unless_refused, PATIENCE)


async def posted(interaction: Interaction) -> Message:
    def public() -> Message | None:
        return next((m for m in new_messages(interaction) if not m.ephemeral), None)

    return await until(interaction, public)
