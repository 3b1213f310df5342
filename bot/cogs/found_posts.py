"""Picking out the posts that may be a player's from a channel's messages. None is stored here."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

import discord

from bot.discord_api.history import is_proxied
from bot.interactions.context import Context
from bot.ui.controls import key_for
from rules.model import limits
from rules.model.text import Name, Narration

_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)
"""The types that members write. Notices, such as a thread's renaming, bear their names too."""
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


class FoundPost(NamedTuple):
    """`posted_at` is by Discord's clock, and the other times by the bot's."""

    key: str
    text: str
    persona: str
    posted_at: datetime
    written_at: datetime
    edited_at: datetime | None


def posts_among(
    context: Context, messages: list[discord.Message], clock_ahead: timedelta
) -> list[FoundPost]:
    """The caller's own posts, and those of every proxy."""
    posts = []
    for message in messages:
        is_a_proxys = is_proxied(message, context.interaction)
        if not (is_a_proxys or message.author.id == context.account) or not _is_story(message):
            continue
        words = Narration.maybe(_named(context, message)[: limits.NARRATION], context.player)
        name = Name.maybe(message.author.display_name[: limits.NAME], context.player)
        if words:
            persona = (name.text if name else "?") if is_a_proxys else ""
            posted, edited = message.created_at, message.edited_at
            times = (posted, posted + clock_ahead, edited and edited + clock_ahead)
            posts.append(FoundPost(key_for(message.id), words.text, persona, *times))
    return posts


def _is_story(message: discord.Message) -> bool:
    is_written = message.type in _WRITTEN and not message.message_snapshots
    return is_written and not _is_out_of_character(message.content.strip())


def _is_out_of_character(text: str) -> bool:
    """Whether a post begins with `//`, or is wholly in `(( ))`."""
    if text.startswith("(("):
        return not any(map(str.isalnum, text.partition("))")[2]))
    return text.startswith("//")


def _named(context: Context, message: discord.Message) -> str:
    """A message's text with names for its mentions, which it brings along: no look-ups."""
    players = context.table.players
    others = {user.id: user.display_name for user in message.mentions if user.id not in players}
    text = _MENTION.sub(lambda found: others.get(int(found[1]), found[0]), message.content)
    return context.mentions.named("text", text, context.table)
