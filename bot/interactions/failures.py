"""What a player is told when an interaction is refused or goes wrong."""

import logging
import secrets
from collections.abc import Awaitable
from contextlib import suppress

from discord import app_commands

from bot.cards.character.card import portrait_refused_card
from bot.cards.refusal import apology_card, refusal_card, typed_text_card, unanswered_card
from bot.interactions.context import Context, GivenUp
from bot.interactions.terms import CardChanged, shows_other_terms
from bot.storage.files import StorageError
from bot.storage.unreadable import UnreadableGame
from bot.ui.controls import Press, UnknownControl
from rules.model.phrases import _, spoken
from rules.model.refusals import AlreadyDone, NoGame, NotAllowed, Refusal

log = logging.getLogger(__name__)

_OUTDATED_COMMAND = (
    app_commands.CommandNotFound,
    app_commands.CommandSignatureMismatch,
    app_commands.TransformerError,
)


async def answering(context: Context, handling: Awaitable[None]) -> None:
    """Run a handler, so that whatever it raises, the player gets an answer."""
    try:
        await handling
    except GivenUp:
        log.warning("an interaction came too late, and was not played")
        return
    except Exception as error:
        await explain(context, error)
    if context.reply.may_follow_up and context.services.images.is_news_to(context.account):
        await context.reply_private(portrait_refused_card())
    if context.reply.has_failed or context.reply.has_lost_a_post:
        await context.reply_private(unanswered_card(saved=context.has_played))


async def explain(context: Context, error: Exception) -> None:
    if isinstance(error, _OUTDATED_COMMAND):
        error = NotAllowed(_("I can’t read that command. Restart Discord to refresh its list."))
    if not isinstance(error, Refusal):
        await _apologise(context, error)
        return
    try:
        await _refuse(context, error)
    except Exception as mishap:
        await _apologise(context, mishap)


async def _refuse(context: Context, refusal: Refusal) -> None:
    press, presenter = context.press, context.services.presenter
    if (
        press
        and context.audience.pressed
        and not isinstance(refusal, UnknownControl | UnreadableGame)
    ):
        with suppress(StorageError):
            table = await context.services.editor.table(press.game)
            is_stale = isinstance(refusal, CardChanged) or bool(
                table and shows_other_terms(press, table)
            )
            await presenter.redraw_pressed(press.game, context.audience, is_stale=is_stale)
    if isinstance(refusal, AlreadyDone):
        # Played before a restart, and perhaps never answered. If it was, Discord refuses this.
        await context.reply_private(refusal_card(refusal))
        return
    saved_form = await _save_form(context)
    if isinstance(refusal, NoGame):
        context.game_id = 0  # The way out leads to whichever game is here now.
    await context.reply_private(refusal_card(refusal, saved_form))
    if saved_form is None:
        await _hand_back_text(context)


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
    await context.reply_private(apology_card(cause, reference))
    if not context.has_played:
        await _hand_back_text(context)


async def _save_form(context: Context) -> int | None:
    press = Press(context.game_id, "", context.form) if context.form else context.press
    if press and any(context.fields.values()):
        form_id, now = context.interaction.id, context.services.clock()
        with suppress(StorageError):
            forms = context.services.saved_forms
            await forms.save(form_id, context.account, press, context.fields, now)
            return form_id
    return None


async def _hand_back_text(context: Context) -> None:
    if (card := typed_text_card(context.fields)).body:
        await context.reply_private(card)
