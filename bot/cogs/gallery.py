"""The server's gallery: listing its villains, adopting one, and its news channel."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal

import discord

from bot.cards.nemesis.gallery import gallery_card, gallery_offer, nemesis_list_card
from bot.cards.nemesis.news import news_channel_card
from bot.cards.nemesis.villains import Villain, choose, villains
from bot.cards.table.access import access_card
from bot.chronicle.word import Sighting
from bot.cogs.base import NEMESIS_GROUP, Cog, command
from bot.cogs.completion import Choices, choices
from bot.delivery.looks import readable_table
from bot.discord_api.access import MemberView
from bot.discord_api.requests import RequestFailed
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.interactions.services import Services
from bot.ui.paging import on_a_phone
from rules.actions.nemeses import AdoptNemesis, check_has_nemeses
from rules.actions.settings import ChangeSettings
from rules.model.lineage import lineage_of
from rules.model.names import fold, suggest, title
from rules.model.phrases import _
from rules.model.refusals import NotAllowed, Refusal
from rules.store import Table

Scope = Literal["game", "server"]


class GalleryCog(Cog):
    group = NEMESIS_GROUP

    @command(_("This game’s Nemeses, or the server’s gallery"), called="list", scope=_("Which"))
    async def list_(self, context: Context, scope: Scope = "game") -> None:
        await self.list_page(context, "server" if context.is_in_a_lobby else scope, 1)

    @on_press("nemeses")
    async def list_page(self, context: Context, scope: Scope, number: int) -> None:
        if scope == "server":
            context.check_is_in_a_server()
            card = gallery_card(await gallery_of(self.services, context))
        else:
            game = context.game
            check_has_nemeses(game)
            card = nemesis_list_card(game)
        await context.show_page(on_a_phone(card, number))

    @command(_("Bring a villain from the server’s gallery"), name=_("The villain"))
    async def adopt(self, context: Context, name: str) -> None:
        context.check_is_in_a_server()
        table = context.table
        check_has_nemeses(table.game)
        villain = choose(await gallery_of(self.services, context), name)
        if villain.lineage in _lineages(table):
            raise NotAllowed(_("{villain} is already at this table.", villain=villain.name))
        await adopt(self.services, context, AdoptNemesis, villain.sightings[0])
        with suppress(Refusal):
            if not context.game.settings.gallery:
                context.dry_run(ChangeSettings(gallery=True, as_manager=context.is_manager))
                await context.reply.in_private(gallery_offer())

    @adopt.autocomplete("name")
    async def adoptable(self, interaction: discord.Interaction, typed: str) -> Choices:
        context = Context.of(interaction)
        here, gallery = _lineages(context.table_if_any), await gallery_of(self.services, context)
        return villain_choices([each for each in gallery if each.lineage not in here], typed)

    @on_press("join_gallery")
    async def join_gallery(self, context: Context) -> None:
        await context.play(ChangeSettings(gallery=True, as_manager=context.is_manager))

    @command(_("Make this channel the server’s news of shared villains"), on=_("Or turn it off"))
    async def news(self, context: Context, on: bool) -> None:
        context.check_is_in_a_server()
        services, server = self.services, context.home.server
        if on and not context.is_manager:
            raise NotAllowed(_("Only a manager of this channel can do that."))
        view, current = (
            MemberView(context.interaction, services.channels),
            await services.news.of(server),
        )
        if current and not (view.manages_the_server or (await view.of(current)).may_manage):
            raise NotAllowed(
                _(
                    "Moving or stopping the news takes Manage Channels for the whole server, or "
                    "in the channel that has the news now."
                )
            )
        if not (on or current):
            raise NotAllowed(_("This server has no news channel."))
        if on and (obstacle := context.reply.place.obstacle):
            await context.reply.in_private(access_card(obstacle))
            return
        await context.reply.confirm_in_time(private=False)
        await services.news.set(server, context.place if on else None)
        with suppress(RequestFailed):
            await context.reply.send(news_channel_card(is_on=on), private=False)


async def gallery_of(services: Services, context: Context) -> list[Villain]:
    listed = await services.store.in_gallery(context.home.server)
    return villains(filter(None, [await readable_table(services.engine, each) for each in listed]))


def villain_choices(gallery: list[Villain], typed: str) -> Choices:
    """Villains of different tables may share a name, and each is a choice of its own."""
    rank = {fold(title(villain)): n for n, villain in enumerate(suggest(gallery, typed))}
    ranked = sorted(
        (v for v in gallery if fold(title(v)) in rank), key=lambda v: rank[fold(title(v))]
    )
    return choices([(villain.label, villain.lineage) for villain in ranked])


async def adopt(
    services: Services, context: Context, kind: Callable[..., AdoptNemesis], villain: Sighting
) -> None:
    source, nemesis = villain
    lineage = lineage_of(source.id, nemesis)
    adoption = kind(lineage=lineage, name=nemesis.name, about=nemesis.about, bonus=nemesis.bonus)
    context.dry_run(adoption)
    carried = partial(services.forgetting.carried, source=source, game_id=context.table.id)
    name, about = await carried(adoption.name), adoption.about and await carried(adoption.about)
    await context.play(adoption.but(name=name, about=about))


def _lineages(table: Table | None) -> set[str]:
    return {lineage_of(table.id, nemesis) for nemesis in table.game.nemeses} if table else set()
