"""`doctor --channel`: posting, editing and deleting the sample cards, one at a time."""

import asyncio
import re
from collections.abc import Awaitable, Iterator
from typing import TypeVar

import aiohttp
import discord

from bot.discord_api.components import files_of, message_fields
from bot.discord_api.emoji import Emoji, pictures
from bot.hosting.doctor.finding import Finding
from bot.hosting.doctor.sample_cards import NO_GAME, Sample, sample_cards
from bot.hosting.doctor.signals import deferring_signals
from bot.hosting.errors import HostError
from bot.hosting.logins import reaching_discord

Answer = TypeVar("Answer")

_TIMEOUT_SECONDS = 60
_CHANNEL = re.compile(r"(?:<#|https://[\w.]+/channels/[0-9]+/)?([0-9]{15,19})>?")
_WHERE_IDS_ARE = "turn on Developer Mode in Discord’s settings, and use Copy Channel ID"
_REMEDIES = {
    10003: f"Discord knows no such channel, so {_WHERE_IDS_ARE}.",
    50001: "The bot cannot see that channel, so invite it to that server, give it View Channel "
    "there, and add it to the thread if that is private.",
    50013: "The bot needs Send Messages there (in a thread, Send Messages in Threads), and Attach "
    "Files for a file.",
}
_NOT_TRIED = (
    "Not tried: presses, menus, forms, slash commands and private replies, which only a person "
    "can set off. “Try it on Discord”, in docs/hosting.md, takes five minutes."
)


class _Failed(Exception):
    """What Discord answered to one request, or that it did not."""

    def __init__(self, error: Exception) -> None:
        self.status, self.remedy = 0, ""
        said = f"no answer came from Discord ({type(error).__name__})"
        if isinstance(error, discord.HTTPException):
            self.status, self.remedy = error.status, _REMEDIES.get(error.code, "")
            # Its text names each field. The sample is nobody's, so it may be quoted.
            text = "; ".join(error.text.splitlines()).rstrip(".")[:1000]
            said = f"Discord answered {error.status}, code {error.code} ({text})"
        super().__init__(said)

    @property
    def is_about_the_card(self) -> bool:
        """Whether only this card is at fault. If not, doctor stops, to spare refused requests."""
        return self.status in (400, 413)


def read_channel_id(typed: str) -> int:
    if found := _CHANNEL.fullmatch(typed.strip()):
        return int(found[1])
    raise HostError(f"--channel takes a channel’s id or its link, so {_WHERE_IDS_ARE}.")


def try_channel(token: str, channel_id: int) -> Iterator[Finding]:
    client = discord.Client(intents=discord.Intents.none())
    with asyncio.Runner() as runner, reaching_discord():
        try:
            runner.run(asyncio.wait_for(client.login(token), _TIMEOUT_SECONDS))
            channel, name = runner.run(_find(client, channel_id))
            yield Finding("ok", f"Channel: the bot can see {name}.")
            assert client.user is not None
            emoji = Emoji(client)
            yield runner.run(_find_dice(client, emoji))
            portrait = client.user.display_avatar.url
            samples = runner.run(sample_cards(client.user.id, portrait, emoji))
            with deferring_signals() as is_interrupted:
                for done, sample in enumerate(samples, start=1):
                    finding, may_go_on = runner.run(_try(channel, sample))
                    yield finding
                    if done < len(samples) and (is_interrupted() or not may_go_on):
                        raise HostError(f"stopped after {done} of {len(samples)} cards.")
        finally:
            runner.run(client.close())
    yield Finding("note", _NOT_TRIED)


async def _find(client: discord.Client, channel_id: int) -> tuple[discord.abc.Messageable, str]:
    try:
        channel = await _ask(client.fetch_channel(channel_id))
    except _Failed as failure:
        raise HostError(f"{failure}. {failure.remedy}".strip()) from None
    if not isinstance(channel, discord.abc.Messageable):
        raise HostError(f"{channel} takes no messages, so choose a text channel or a thread.")
    return channel, f"#{channel}"


async def _find_dice(client: discord.Client, emoji: Emoji) -> Finding:
    """Look up the dice's emoji. Uploading them is left to the bot."""
    try:
        emoji.known = {each.name: each for each in await _ask(client.fetch_application_emojis())}
    except _Failed as failure:
        return Finding(
            "note", f"Dice: tried as text, since their emoji were not listed: {failure}."
        )
    if pictures().keys() <= emoji.known.keys():
        return Finding("ok", "Dice: the application has their emoji.")
    return Finding(
        "note",
        "Dice: tried as text where an emoji is missing. The bot uploads them when it starts.",
    )


async def _try(channel: discord.abc.Messageable, sample: Sample) -> tuple[Finding, bool]:
    """What became of one card, and whether the next is worth trying."""
    name = f"Card {sample.kind} ({sample.size})"
    fields = message_fields(sample.posted, NO_GAME)
    try:
        message = await _ask(channel.send(**fields, files=files_of(sample.posted)))
    except _Failed as failure:
        advice = failure.remedy if failure.status else "If it appears after all, delete it by hand."
        is_a_file_refused = sample.posted.file is not None and failure.status == 403
        finding = Finding("FAIL", f"{name}: not posted: {failure}. {advice}".strip())
        return finding, failure.is_about_the_card or is_a_file_refused
    told, failures = ["posted"], []
    try:
        if sample.edited:
            await _ask(message.edit(**message_fields(sample.edited, NO_GAME)))
            told.append("edited")
    except _Failed as failure:
        told.append(f"not edited: {failure}")
        failures.append(failure.is_about_the_card)
    finally:
        try:
            await _ask(message.delete())
            told.append("deleted")
        except _Failed as failure:
            told.append(f"not deleted: {failure}, so delete {message.jump_url} by hand")
            failures.append(False)
    return Finding("FAIL" if failures else "ok", f"{name}: {', '.join(told)}."), all(failures)


async def _ask(request: Awaitable[Answer]) -> Answer:
    try:
        return await asyncio.wait_for(request, _TIMEOUT_SECONDS)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise _Failed(error) from error
