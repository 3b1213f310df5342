"""Keep from here: one's own posts from one message on, into the chronicle.

Each press reads the messages again, so that nobody else's are ever stored.
"""

from collections import Counter, defaultdict
from functools import partial
from typing import NamedTuple

import discord
from discord import app_commands

from bot.cards.story.keeping import Found, Proxy, keep_question, kept_card
from bot.cogs.base import Cog, message_menu
from bot.cogs.found_posts import FoundPost, posts_among
from bot.discord_api.history import MOST_MESSAGES, check_may_read, read_history
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.interactions.terms import StartOver, check_is_current
from bot.storage import notes
from bot.ui.card import MOST_OPTIONS
from rules.actions.kept_posts import POSTS_IN_A_STEP, KeepPosts
from rules.actions.story import AddPost
from rules.engine import Attempt


class _Due(NamedTuple):
    """A post that the chronicle lacks, or has in its earlier words."""

    post: FoundPost
    session: int | None
    is_new: bool


class KeepingCog(Cog):
    def context_menus(self) -> list[app_commands.ContextMenu]:
        return [message_menu(self.services, "Keep from here", self._keep_from)]

    async def _keep_from(self, context: Context, post: discord.Message) -> None:
        await _ask(context, *await self._read(context, post.id))

    @on_press("tick_proxy")
    async def tick_proxy(
        self, context: Context, first: int, last: int, mark: str, ticks: int, place: int
    ) -> None:
        ticks ^= 1 << place % MOST_OPTIONS
        await _ask(context, *await self._read(context, first, last, mark, ticks))

    @on_press("keep_posts")
    async def keep_posts(
        self, context: Context, first: int, last: int, mark: str, ticks: int
    ) -> None:
        found, posts = await self._read(context, first, last, mark, ticks)
        if ticks and found.mark != mark:
            await _ask(context, found, posts)
        else:
            await context.show_page(kept_card(found, await self._keep(context, posts)))

    async def _read(
        self, context: Context, first: int, last: int | None = None, mark: str = "", ticks: int = 0
    ) -> tuple[Found, list[FoundPost]]:
        """Read the channel. Return a summary, and the caller's posts by account or ticked name."""
        interaction = context.interaction
        clock_ahead = self.services.clock() - interaction.created_at
        context.dry_run(KeepPosts(posts=()))
        check_may_read(interaction)
        await context.reply.take_time(private=True)
        messages = await read_history(self.services.channels, interaction, first, last)
        posts = posts_among(context, messages, clock_ahead)
        names = Counter(post.persona for post in posts if post.persona)
        listed = [Proxy(name, count, False) for name, count in names.items()][:MOST_OPTIONS]
        found = Found(
            first,
            last or (messages[-1].id if messages else first),
            len(messages),
            listed,
            has_more_proxies=len(names) > len(listed),
            link_onwards=messages[-1].jump_url if len(messages) >= MOST_MESSAGES else None,
        )
        if found.mark == mark:
            listed = [p._replace(is_ticked=bool(ticks >> at & 1)) for at, p in enumerate(listed)]
        own = {"", *(proxy.name for proxy in listed if proxy.is_ticked)}
        return found._replace(proxies=listed), [post for post in posts if post.persona in own]

    async def _keep(self, context: Context, posts: list[FoundPost]) -> int:
        """Keep the posts in as many steps as it takes. Start over if another step intervenes."""
        kept = 0
        while True:
            await context.load()
            try:
                for session, some in _in_steps(await _due(context, posts)):
                    await self._play(context, session, some)
                    kept += len(some)
            except StartOver:
                continue
            return kept

    async def _play(self, context: Context, session: int | None, posts: list[FoundPost]) -> None:
        """Commit one batch, with no idempotency key: a repeated press finds nothing due."""
        now = self.services.clock()
        additions = tuple(
            AddPost(
                key=post.key,
                text=post.text,
                persona=post.persona,
                posted_at=post.posted_at,
                age=max(int((now - post.written_at).total_seconds()), 0),
            )
            for post in posts
        )
        attempt = Attempt(
            context.account,
            KeepPosts(posts=additions, session=session),
            player_name=context.player_name,
            place=context.place,
            precondition=partial(check_is_current, None, context.game.step),
            thread=context.thread,
        )
        outcome = await self.services.engine.attempt(context.table.id, attempt)
        context.loaded, context.has_played = outcome.table, True
        await self.services.delivery.show(outcome)


async def _ask(context: Context, found: Found, posts: list[FoundPost]) -> None:
    due = await _due(context, posts)
    new = sum(each.is_new for each in due)
    await context.show_page(keep_question(found, new, len(due) - new))


async def _due(context: Context, posts: list[FoundPost]) -> list[_Due]:
    """The posts to add or update. A correction in Your notes stands until a later edit."""
    selves, keys = context.game.selves(context.player), [post.key for post in posts]
    kept = await context.look_up(notes.kept_posts, keys=keys)
    spent = await context.look_up(notes.told_or_removed, keys=keys, authors=selves)
    times = [post.written_at for post in posts]
    due = []
    for post, session in zip(
        posts, await context.look_up(notes.sessions_at, moments=times), strict=True
    ):
        if (was := kept.get(post.key)) is None:
            due += [] if post.key in spent else [_Due(post, session, is_new=True)]
        elif was.note.by in selves and was.note.text != post.text:
            is_edited = post.edited_at is not None and post.edited_at >= was.at
            due += [_Due(post, was.session, is_new=False)] if is_edited else []
    return due


def _in_steps(due: list[_Due]) -> list[tuple[int | None, list[FoundPost]]]:
    by_session: defaultdict[int | None, list[FoundPost]] = defaultdict(list)
    for each in due:
        by_session[each.session].append(each.post)
    return [
        (session, posts[at : at + POSTS_IN_A_STEP])
        for session, posts in by_session.items()
        for at in range(0, len(posts), POSTS_IN_A_STEP)
    ]
