"""Ordinary posts, through a message's menu: into the chronicle, or as the telling of a result."""

from datetime import datetime, timedelta
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.cards.result.questions import replace_or_add
from bot.cards.story.notes import noted_card, only_words_card, proxy_question
from bot.cogs.base import Cog, message_menu
from bot.cogs.placing import Words, place, tell
from bot.discord_api.history import is_proxied
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage import look_ups, notes
from bot.ui.controls import does, key_for
from bot.ui.form import as_typed
from rules.actions.narration import result_to_narrate
from rules.actions.story import AddPost, check_is_author
from rules.model.phrases import _
from rules.model.refusals import BadText, NotAllowed
from rules.model.text import Narration

Use = Literal["chronicle", "narration"]


class PostsCog(Cog):
    def context_menus(self) -> list[app_commands.ContextMenu]:
        return [
            message_menu(self.services, "Add to chronicle", partial(_take, use="chronicle")),
            message_menu(self.services, "Use as narration", partial(_take, use="narration")),
        ]

    @on_press("keep_post")
    async def keep_post(self, context: Context, kept: int, use: Use) -> None:
        _press, post = await context.kept(kept)
        await _use(context, post, use)


async def _take(context: Context, message: discord.Message, use: Use) -> None:
    context.writers_step()
    is_a_proxys = is_proxied(message, context.interaction)
    if message.author.id != context.account and not is_a_proxys:
        raise NotAllowed(_("You can add only your own posts. Ask its author to add this one."))
    if message.message_snapshots:
        raise BadText(
            _(
                "That post is forwarded, so its words may be someone else’s. Use the original, or "
                "paste what is yours into a post."
            )
        )
    if not message.content.strip():
        raise BadText(_("That post has no text, and a chronicle keeps only words."))
    post = {
        "text": context.mentions.named("text", message.content, context.table),
        "persona": message.author.display_name if is_a_proxys else "",
        "key": key_for(message.id),
        "posted_at": message.created_at.isoformat(),
    }
    if is_a_proxys:
        keep = does("keep_post", await context.keep(post), use)
        await context.reply.in_private(proxy_question(post["persona"], post["text"], keep))
    else:
        await _use(context, post, use)
    if message.attachments or message.stickers or message.poll:
        await context.reply.in_private(only_words_card())


async def _use(context: Context, post: Words, use: Use) -> None:
    context.relies_on_table = True
    note = await context.look_up(notes.note_with, key=post["key"])
    told = await context.look_up(notes.telling_by_post, key=post["key"])
    for earlier in (note and note.noted.note, told and told.narration):
        if earlier:
            check_is_author(context.game, context.player, earlier)
    if use == "narration":
        await place(context, post)
    elif told is None:
        await _add(context, post)
    elif as_typed(told.narration) != Narration.write(post["text"], context.player).text:
        await _retell(context, post, told.result)
    else:
        await context.show_page(noted_card())


async def _retell(context: Context, post: Words, number: int) -> None:
    """Update the narration that this post already is, asking first if text could be lost."""
    await context.recall(number)
    result = result_to_narrate(context.game, context.player, number)
    if as_typed(result.narration).count("\n\n") > post["text"].count("\n\n"):  # Text was added.
        await context.show_page(replace_or_add(await context.keep(post), post["text"], result))
    else:
        await tell(context, post, result)


async def _add(context: Context, post: Words) -> None:
    posted_at = datetime.fromisoformat(post["posted_at"])
    age = max(context.interaction.created_at - posted_at, timedelta())
    addition = AddPost(
        key=post["key"],
        text=post["text"],
        persona=post["persona"],
        posted_at=posted_at,
        age=int(age.total_seconds()),
        session=await context.look_up(look_ups.session_at, moment=context.step().now - age),
    )
    await context.play(addition, done=noted_card())
