"""A server's games as one member may see them, and the way to one of them from another channel."""

from functools import partial

from bot.cards.table.directory import Listing
from bot.delivery.looks import readable_table
from bot.discord_api.access import MemberView
from bot.interactions.context import Context
from bot.interactions.services import Services
from bot.locales import language
from bot.storage import look_ups
from bot.storage.store import Listed
from rules.model.phrases import _, spoken
from rules.model.refusals import NotAllowed, no_such_game


class GameList:
    def __init__(self, services: Services, context: Context) -> None:
        self._services, self._context = services, context
        self._view = MemberView(context.interaction, services.channels)

    async def visible(self) -> list[Listed]:
        """With no request to Discord, so `listing` may yet hide some."""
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
        )

    async def reach(self, game: int) -> Listing:
        """Let its host or a manager act on a game of this server, wherever it is."""
        context = self._context
        if (listed := next((each for each in await self._all() if each.id == game), None)) is None:
            raise no_such_game()
        if (listing := await self.listing(listed)) is None or not listing.may_manage:
            raise NotAllowed(_("Only its host, or a manager of its channel, can do that."))
        context.is_from_afar, context.reply.game_id = True, game
        await context.load(game)
        if await context.game_here() is None:
            spoken.set(language(self._services.language_for(context.interaction.locale)))
        return listing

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
