"""Running a handler so that, whatever it raises, the player gets an answer."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord import app_commands

from bot.cards.character.card import portrait_refused_card
from bot.cards.refusal import apology_card, refusal_card, typed_text_card, unanswered_card
from bot.cards.table.access import forced_private_card
from bot.delivery.looks import readable_table
from bot.discord_api.reply import TooLate
from bot.interactions.context import Context
from bot.interactions.services import Services
from bot.interactions.terms import CardChanged, StartOver, shows_other_terms
from bot.storage.files import StorageError
from bot.storage.unreadable import UnreadableGame
from bot.ui.controls import Press, UnknownControl, WrongPlace
from rules.model.phrases import _, spoken
from rules.model.refusals import AlreadyDone, NoGame, NotAllowed, Refusal

log = logging.getLogger(__name__)

_OUTDATED_COMMAND = (
    app_commands.CommandNotFound,
    app_commands.CommandSignatureMismatch,
    app_commands.TransformerError,
)


async def answer(
    services: Services, context: Context, handle: Callable[[], Awaitable[None]]
) -> None:
    reply = context.reply
    try:
        if table := context.table_if_any:
            with suppress(StorageError):
                await services.delivery.note_press(table, context.origin)
        while True:
            with suppress(StartOver):
                await handle()
                break
            await context.load()
    except TooLate:
        log.warning("an interaction came too late, and was not played")
        return
    except Exception as error:
        await explain(services, context, error)
    if reply.may_follow_up and services.images.take_refusal_for(context.account):
        await reply.in_private(portrait_refused_card())
    if reply.has_failed:
        await reply.in_private(unanswered_card(saved=context.has_played))
    elif (table := context.table_if_any) and not context.is_anonymous:
        with suppress(StorageError):
            await services.delivery.catch_up(table.id, context.origin)
    if reply.is_forced_private and reply.place.is_reply_only:
        await reply.in_private(forced_private_card())


async def explain(services: Services, context: Context, error: Exception) -> None:
    if isinstance(error, _OUTDATED_COMMAND):
        error = NotAllowed(_("I can’t read that command. Restart Discord to refresh its list."))
    if not isinstance(error, Refusal):
        await _apologise(context, error)
        return
    try:
        await _refuse(services, context, error)
    except Exception as mishap:
        await _apologise(context, mishap)


async def _refuse(services: Services, context: Context, refusal: Refusal) -> None:
    reply = context.reply
    with suppress(StorageError):
        await _redraw_pressed(services, context, refusal)
    if isinstance(refusal, AlreadyDone):
        # Played before a restart, and perhaps never answered. If it was, Discord refuses this.
        await reply.in_private(refusal_card(refusal))
        return
    saved_form, by_buttons = await _save_form(services, context), reply.place.is_reply_only
    if isinstance(refusal, NoGame):
        reply.game_id = 0  # The way out leads to whichever game is here now.
    await reply.in_private(refusal_card(refusal, saved_form, by_buttons=by_buttons))
    if saved_form is None:
        await _hand_back_text(context)


async def _redraw_pressed(services: Services, context: Context, refusal: Refusal) -> None:
    press, origin = context.press, context.origin
    if press and origin.pressed and not isinstance(context.loaded, WrongPlace | UnreadableGame):
        table = await readable_table(services.engine, press.game)
        is_stale = isinstance(refusal, CardChanged | UnknownControl) or bool(
            table and shows_other_terms(press, table.game)
        )
        context.reply.game_id = press.game
        await services.delivery.redraw_pressed(press.game, origin, is_stale=is_stale)


async def _apologise(context: Context, error: Exception) -> None:
    reference = secrets.token_hex(4)
    log.error("an interaction failed", exc_info=error, extra={"facts": {"reference": reference}})
    if context.has_played:
        cause = _("That step is saved, but I could not show it.")
    elif isinstance(error, StorageError):
        why = spoken.get().catalog.gettext(str(error))
        cause = _("I could not do that. Try again in a moment. The cause: {cause}.", cause=why)
    else:
        cause = _("Something went wrong on my side.")
    await context.reply.in_private(apology_card(cause, reference))
    if not context.has_played:
        await _hand_back_text(context)


async def _save_form(services: Services, context: Context) -> int | None:
    typed, form_id = context.typed, context.interaction.id
    sent = (
        context.press if context.interaction.type is discord.InteractionType.modal_submit else None
    )
    press = Press(context.reply.game_id, "", typed.form) if typed.form else sent
    if press and any(typed.fields.values()):
        with suppress(StorageError):
            forms = services.saved_forms
            await forms.save(form_id, context.account, press, typed.fields, services.clock())
            return form_id
    return None


async def _hand_back_text(context: Context) -> None:
    if (card := typed_text_card(context.typed.fields)).body:
        await context.reply.in_private(card)
