"""How a companion touches the table: with the same commands and buttons as a person."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import discord
import simcord

from bot.cards.live import LiveCard
from bot.interactions.services import Services
from bot.ui.controls import Control, Press, does
from rules.store import Table


@dataclass(frozen=True)
class Hands:
    env: simcord.Env
    services: Services
    actor: simcord.MemberActor
    channel: simcord.ChannelHandle

    async def table(self) -> Table | None:
        game_id = await self.services.store.game_in(self.channel.id, None)
        return await self.services.engine.table(game_id) if game_id else None

    def last_said(self) -> discord.Message | None:
        """The latest message, if a person typed it."""
        message = self.channel.last_message
        return message if message and not message.author.bot else None

    async def run(self, command: str, options: Mapping[str, object]) -> None:
        await self.actor.slash(self.channel, f"poolaris {command}", **options)

    async def use(
        self,
        game_id: int,
        address: LiveCard,
        control: Control,
        value: str | Mapping[str, str] | None,
    ) -> None:
        """Use a control of a card, or one behind its More. `value` is for a menu or a form."""
        await self.env.settle()  # A step is committed before its card is shown.
        posted = await self.services.delivery.where(game_id, address)
        card = discord.utils.get(self.channel.history(), id=posted.id) if posted else None
        if card is None:
            return
        place: discord.Message | simcord.ResponseMessage = card
        custom_id = _custom_id(card, control)
        if custom_id is None and (more := _custom_id(card, does("more", address))):
            behind = (await self.actor.click(card, custom_id=more)).response
            if behind:
                place, custom_id = behind, _custom_id(behind.message, control)
        if custom_id is None:
            return
        if isinstance(value, str):
            await self.actor.select(place, [value], custom_id=custom_id)
            return
        answer = await self.actor.click(place, custom_id=custom_id)
        if value and answer.modal:
            await self.actor.submit_modal(answer, dict(value) | _chosen_in(answer.modal))
        elif answer.response and answer.response.ephemeral:
            await self._agree(answer.response)

    async def _agree(self, answer: simcord.ResponseMessage) -> None:
        """A question is known by its Cancel, and its first button says yes."""
        if _custom_id(answer.message, does("cancel")):
            await self.actor.click(answer, custom_id=_custom_ids(answer.message)[0])


def _chosen_in(form: Mapping[str, Any]) -> dict[str, Any]:
    """What each of its menus comes with."""
    fields = (label["component"] for label in form["components"])
    return {
        field["custom_id"]: chosen
        for field in fields
        if (chosen := [each["value"] for each in field.get("options", ()) if each.get("default")])
    }


def _custom_ids(message: discord.Message) -> list[str]:
    items = discord.ui.LayoutView.from_message(message).walk_children()
    return [each for item in items if (each := getattr(item, "custom_id", None))]


def _custom_id(message: discord.Message, control: Control) -> str | None:
    return next(
        (each for each in _custom_ids(message) if Press.decode(each).control == control), None
    )
