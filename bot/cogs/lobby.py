"""From a channel with no game, a server's organisers write villains for every table."""

from contextlib import suppress

from bot.cards.character.trait_lines import read_new_name
from bot.cards.nemesis.forms import villain_form
from bot.cards.nemesis.gallery import withdraw_question, withdrawn_card
from bot.cogs.base import Cog
from bot.cogs.saga import show_villain
from bot.discord_api.access import MemberView
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.interactions.services import Services
from bot.storage.store import ChannelTaken
from bot.ui.form import Form
from bot.ui.typed_input import read_number
from rules.actions.lobby import OpenLobby, WithdrawVillain, WriteVillain
from rules.actions.nemeses import living
from rules.actions.step import Action
from rules.model.lineage import lineage_of
from rules.model.phrases import N_, _
from rules.model.refusals import NoGame, NotFound
from rules.store import Home, Outcome, Table


class LobbyCog(Cog):
    @opens_form("edit_villain")
    async def edit_form(self, context: Context, nemesis: int) -> Form:
        return await editing(self.services, context, nemesis)

    @on_submit("edit_villain")
    async def edited(self, context: Context, nemesis: int) -> None:
        was, typed = living((await lobby_of(self.services, context)).game, nemesis), context.typed
        name, bonus = read_new_name(typed["name"], was), read_number(typed["bonus"])
        villain = WriteVillain(nemesis=nemesis, name=name, about=typed["about"], bonus=bonus)
        await write(self.services, context, villain)

    @on_press("ask_withdraw_villain")
    async def ask_withdraw(self, context: Context, nemesis: int) -> None:
        lobby = await lobby_of(self.services, context)
        await context.show_page(withdraw_question(living(lobby.game, nemesis)))

    @on_press("withdraw_villain")
    async def withdraw(self, context: Context, nemesis: int) -> None:
        outcome = await _play(self.services, context, WithdrawVillain(nemesis=nemesis))
        await context.show_page(withdrawn_card(living(outcome.before.game, nemesis)))


async def write(services: Services, context: Context, villain: WriteVillain) -> None:
    _check_is_organiser(services, context)
    await context.mentions.look_up()
    home = Home.lobby_of(context.home.server)
    with suppress(ChannelTaken):
        await services.engine.start(context.interaction.id, context.account, OpenLobby(), home=home)
    lobby = (await _play(services, context, villain)).table
    written = living(lobby.game, villain.nemesis or lobby.game.last_id)
    await show_villain(services, context, lineage_of(lobby.id, written))


async def editing(services: Services, context: Context, nemesis: int | str) -> Form:
    lobby = await lobby_of(services, context)
    player = lobby.player_for(context.account)
    return villain_form(lobby.game, player, living(lobby.game, nemesis))


async def lobby_of(services: Services, context: Context) -> Table:
    _check_is_organiser(services, context)
    home = Home.lobby_of(context.home.server)
    if (game_id := await services.store.game_in(home.channel, None)) is None:
        raise NotFound(_("No villain has been written for this server yet."))
    return await services.engine.table(game_id)


async def _play(services: Services, context: Context, action: Action) -> Outcome:
    lobby = await lobby_of(services, context)
    await context.reply.confirm_in_time(private=True)
    return await services.engine.act(lobby.id, context.account, action, key=context.interaction.id)


def _check_is_organiser(services: Services, context: Context) -> None:
    if not MemberView(context.interaction, services.channels).manages_the_server:
        needed = (
            N_("To write a villain for every table here you need Administrator.")
            if context.reply.place.lacks_the_bot  # Discord does not tell it the server's roles.
            else N_(
                "To write a villain for every table you need Manage Channels for the whole server."
            )
        )
        raise NoGame(_("There is no game in this channel yet."), _(needed))
