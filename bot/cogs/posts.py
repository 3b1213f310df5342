"""Ordinary posts, through a message's menu: into the chronicle, or as the telling of a result."""

from datetime import datetime, timedelta
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.cards.story.notes import noted_card, proxy_question
from bot.cogs.base import Cog
from bot.cogs.placing import Words, place
from bot.interactions.context import Context
from bot.interactions.failures import answering
from bot.interactions.router import on_press
from bot.storage import look_ups
from bot.ui.controls import does, key_for
from rules.actions.story import AddPost
from rules.model.phrases import _
from rules.model.refusals import BadText, NotAllowed

Use = Literal["chronicle", "narration"]


class PostsCog(Cog):
    def context_menus(self) -> list[app_commands.ContextMenu]:
        return [_menu("Add to chronicle", "chronicle"), _menu("Use as narration", "narration")]

    @on_press("keep_post")
    async def keep_post(self, context: Context, kept: int, use: Use) -> None:
        _press, post = await context.kept(kept)
        await _use(context, post, use)


def _menu(name: str, use: Use) -> app_commands.ContextMenu:
    async def chosen(interaction: discord.Interaction, post: discord.Message) -> None:
        context = Context.of(interaction)
        await answering(context, _take(context, post, use))

    return app_commands.ContextMenu(name=name, callback=chosen)


async def _take(context: Context, message: discord.Message, use: Use) -> None:
    await context.seated_step()
    is_proxied = _is_proxied(message, context.interaction)
    if message.author.id != context.account and not is_proxied:
        raise NotAllowed(_("You can add only your own posts. Ask its author to add this one."))
    if not message.content.strip():
        raise BadText(_("That post has no text, and a chronicle keeps only words."))
    post = {
        "text": await context.without_ids("text", message.content),
        "persona": message.author.display_name if is_proxied else "",
        "key": key_for(message.id),
        "posted_at": message.created_at.isoformat(),
    }
    if is_proxied:
        keep = does("keep_post", await context.keep(post), use)
        await context.reply_private(proxy_question(post["persona"], post["text"], keep))
    else:
        await _use(context, post, use)


def _is_proxied(message: discord.Message, interaction: discord.Interaction) -> bool:
    """A bot's answer to a command comes through a webhook too."""
    is_ours = interaction.application_id in (message.webhook_id, message.application_id)
    return message.webhook_id is not None and not is_ours and message.interaction_metadata is None


async def _use(context: Context, post: Words, use: Use) -> None:
    if use == "narration":
        await place(context, post)
        return
    posted_at = datetime.fromisoformat(post["posted_at"])
    age = max(context.interaction.created_at - posted_at, timedelta())
    then = partial(
        look_ups.session_at,
        game_id=(await context.table()).id,
        moment=context.services.clock() - age,
    )
    addition = AddPost(
        key=post["key"],
        text=post["text"],
        persona=post["persona"],
        posted_at=posted_at,
        age=int(age.total_seconds()),
        session=await context.services.jobs.look_up(then),
    )
    await context.play(addition, done=noted_card())
