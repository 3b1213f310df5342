"""A server's games, from any of its channels: listing them, and moving one."""

from dataclasses import replace
from functools import partial

import discord

from bot.cards.subjects import MOST_POSTED_AT_ONCE, open_cards
from bot.cards.table.directory import ON_A_PAGE, Listing, directory_card, manage_card
from bot.cards.table.moving import moved_line, widening_question
from bot.cards.table.welcome import ended_card
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.discord_api.places import Place, Places, shows_to_more
from bot.discord_api.requests import RequestFailed
from bot.interactions.context import Context
from bot.interactions.presenter import Audience
from bot.interactions.router import on_press
from bot.locales import language
from bot.storage import look_ups
from bot.storage.directory import Listed
from rules.actions.moving import Move
from rules.model.phrases import _, spoken
from rules.model.refusals import NotAllowed, no_such_game
from rules.store import Table


class ServerCog(Cog):
    group = GAME_GROUP

    @command(_("The games in this server"), called="list")
    async def list_(self, context: Context) -> None:
        await self.games(context, 1)

    @on_press("games")
    async def games(self, context: Context, number: int) -> None:
        places = _places(context)
        shown = [
            listed
            for listed in await _games(context)
            if places.might_view(listed.channel, listed.parent) or await _is_seated(context, listed)
        ]
        pages = max(-(-len(shown) // ON_A_PAGE), 1)
        number = min(max(number, 1), pages)
        page = shown[(number - 1) * ON_A_PAGE :][:ON_A_PAGE]
        listings = [listing for listed in page if (listing := await _listing(context, listed))]
        await context.show_page(directory_card(listings, number, pages))

    @on_press("manage")
    async def manage(self, context: Context, game: int) -> None:
        await context.show_page(manage_card(await reach(context, game)))

    @command(_("Move this game, whole, to another channel"), channel=_("One with no game"))
    async def move(
        self, context: Context, channel: discord.TextChannel | discord.Thread | discord.VoiceChannel
    ) -> None:
        await _move(context, channel, is_sure=False)

    @on_press("move_here")
    async def move_here(self, context: Context, game: int) -> None:
        await reach(context, game)
        await _move(context, _places(context).cached(context.place), is_sure=False)

    @on_press("move_anyway")
    async def move_anyway(self, context: Context, game: int, channel: int) -> None:
        await reach(context, game)
        await _move(context, (await _places(context).access(channel)).place, is_sure=True)


async def reach(context: Context, game: int) -> Listing:
    """Let its host or a manager act on a game of this server, wherever it is."""
    listed = next((each for each in await _games(context) if each.id == game), None)
    if listed is None:
        raise no_such_game()
    listing = await _listing(context, listed)
    if listing is None or not listing.may_manage:
        raise NotAllowed(_("Only its host, or a manager of its channel, can do that."))
    context.game_id, context.manages_from_afar = game, True
    if await context.game_here() is None:
        spoken.set(language(context.services.language_for(context.interaction.locale)))
    return listing


def _places(context: Context) -> Places:
    return Places(context.interaction, context.services.channels)


async def _games(context: Context) -> list[Listed]:
    return await context.services.directory.games_in(context.home.server, context.account)


async def _is_seated(context: Context, listed: Listed) -> bool:
    if not listed.is_own:
        return False
    if table := await context.services.editor.table(listed.id):
        return table.game.seated(table.players.get(context.account)) is not None
    return await context.services.store.host_of(listed.id) == context.account


async def _listing(context: Context, listed: Listed) -> Listing | None:
    services, places = context.services, _places(context)
    access = await places.access(listed.channel)
    was_in_view = access.is_gone and places.might_view(listed.channel, listed.parent)
    if not (access.may_view or was_in_view or await _is_seated(context, listed)):
        return None
    table = await services.editor.table(listed.id)
    is_host = listed.is_own and await services.store.host_of(listed.id) == context.account
    last_play = await services.jobs.look_up(partial(look_ups.last_play, game_id=listed.id))
    channel = None if access.is_gone else listed.channel
    return Listing(
        listed.id, table.game if table else None, channel, last_play, is_host or access.may_manage
    )


async def _move(context: Context, to: Place | None, *, is_sure: bool) -> None:
    table, places, services = await context.table(), _places(context), context.services
    origin = (await places.access(table.home.channel)).place
    if to is None or not places.may_play_in(to) or (origin and not places.may_play_in(origin)):
        raise NotAllowed(_("To move a game you must be able to play in both channels."))
    move = Move(
        origin=table.home.channel,
        to=to.id,
        since=context.interaction.id,
        as_manager=context.is_manager,
    )
    await context.dry_run(move)
    await _check_is_free(context, table, to)
    if not is_sure and shows_to_more(origin, to):
        await context.show_page(widening_question(table, to.id))
        return
    arrived = replace(table, home=table.home._replace(channel=to.id))
    table = (await context.play(move, done=moved_line(arrived))).table
    if isinstance(to, discord.Thread) and not to.is_private():
        await services.directory.note_parent(table.id, to.id, to.parent_id)
    await services.reminding.send_for(table.id)
    cards = [each.card for each in open_cards(table.game)][:MOST_POSTED_AT_ONCE]
    for card in [ended_card(table.game)] if table.game.ended else reversed(cards):
        await services.presenter.post(table, card, Audience(to.id))


async def _check_is_free(context: Context, table: Table, to: Place) -> None:
    if to.id == table.home.channel:
        raise NotAllowed(_("The game is there already."))
    if resident := await context.services.store.game_in(to.id, None):
        there = await context.services.editor.table(resident)
        if there is None or not there.game.ended:
            raise NotAllowed(_("That channel already has a game. Choose an empty one."))
    try:
        context.services.channels.reach(table.home, to.id, context.interaction)
    except RequestFailed:
        raise NotAllowed(
            _("I may not post there. Give me View Channel and Send Messages in it first.")
        ) from None
