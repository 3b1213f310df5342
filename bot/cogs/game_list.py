"""A server's games as one member may see them, and the way to one of them from another channel."""

from functools import partial

from bot.cards.table.directory import ON_A_PAGE, Listing
from bot.delivery.looks import readable_table
from bot.discord_api.access import MemberView
from bot.interactions.context import Context
from bot.interactions.services import Services
from bot.locales import language
from bot.storage import look_ups
from bot.storage.store import Listed
from rules.model.phrases import _, spoken
from rules.model.refusals import NotAllowed, no_such_game

MOST_SEARCHED = 40
"""How many games one press loads, in search of free seats."""


class GameList:
    def __init__(self, services: Services, context: Context) -> None:
        self._services, self._context = services, context
        self._view = MemberView(context.interaction, services.channels)

    async def visible(self) -> list[Listed]:
        """Games that may be visible, by the cache. `listing` asks Discord, and may hide some."""
        return [
            listed
            for listed in await self._all()
            if self._view.might_view(listed.channel, listed.parent) or await self._is_seated(listed)
        ]

    async def listing(self, listed: Listed) -> Listing | None:
        services, access = self._services, await self._view.of(listed.channel)
        was_in_view = access.is_gone and self._view.might_view(listed.channel, listed.parent)
        if not (access.may_view or was_in_view or await self._is_seated(listed)):
            return None
        table = await readable_table(services.engine, listed.id)
        return Listing(
            listed.id,
            table.game if table else None,
            None if access.is_gone else listed.channel,
            await services.jobs.look_up(partial(look_ups.last_play, game_id=listed.id)),
            access.may_manage or await self._is_host(listed),
            bool(access.may_play),
        )

    async def with_free_seats(self, newest: int | None) -> tuple[list[Listing], int | None]:
        """A page of the games that the caller could join, and where the next page begins."""
        games = await self._all()
        candidates = (g for g in games if g.id <= (newest or g.id) and self._might_play(g))
        page: list[Listed] = []
        more = None
        for searched, listed in enumerate(candidates):
            table = await readable_table(self._services.engine, listed.id)
            if table and table.game.ended:
                break  # Ended games are listed last.
            is_open = table and table.game.has_free_seat and not await self._is_seated(listed)
            if searched == MOST_SEARCHED or (is_open and len(page) == ON_A_PAGE):
                more = listed.id
                break
            page += [listed] if is_open else []
        listings = [await self.listing(listed) for listed in page]
        return [listing for listing in listings if listing and listing.may_play], more

    async def reach(self, game: int) -> Listing:
        """Let its host or a manager act on a game of this server, wherever it is."""
        if (listing := await self._find(game)) is None or not listing.may_manage:
            raise NotAllowed(_("Only its host, or a manager of its channel, can do that."))
        self._context.manages_from_afar = True
        await self._load(game)
        return listing

    async def reach_to_join(self, game: int) -> None:
        if (listing := await self._find(game)) is None or not listing.may_play:
            raise NotAllowed(
                _("You cannot post in that game’s channel. Ask its host, or choose another table.")
            )
        await self._load(game)

    async def _find(self, game: int) -> Listing | None:
        if (listed := next((each for each in await self._all() if each.id == game), None)) is None:
            raise no_such_game()
        return await self.listing(listed)

    async def _load(self, game: int) -> None:
        context = self._context
        context.is_from_afar, context.reply.game_id = True, game
        await context.load(game)
        if await context.game_here() is None:
            spoken.set(language(self._services.language_for(context.interaction.locale)))

    def _might_play(self, listed: Listed) -> bool:
        """Whether the caller might play there, by the cache, which lacks archived threads."""
        if known := self._view.known(listed.channel):
            return bool(known.may_play)
        return listed.parent is not None and self._view.might_view(listed.channel, listed.parent)

    async def _all(self) -> list[Listed]:
        context = self._context
        return await self._services.store.games_in(context.home.server, context.account)

    async def _is_seated(self, listed: Listed) -> bool:
        if listed.is_own and (table := await readable_table(self._services.engine, listed.id)):
            return table.game.seated(table.players.get(self._context.account)) is not None
        return await self._is_host(listed)

    async def _is_host(self, listed: Listed) -> bool:
        store = self._services.store
        return listed.is_own and await store.host_of(listed.id) == self._context.account
