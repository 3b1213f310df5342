"""What a player is told when an interaction is refused or goes wrong."""

import logging
import secrets
from collections.abc import Awaitable
from contextlib import suppress

from discord import app_commands

from bot.cards.card import Card, Tone
from bot.cards.refusal import apology_card, refusal_card, typed_text_card
from bot.controls import Press, UnknownControl
from bot.storage.files import StorageError
from bot.talk.turn import Turn
from rules.model.refusals import AlreadyDone, NoGame, NotAllowed, Refusal

log = logging.getLogger(__name__)

_OUTDATED_COMMAND = (
    app_commands.CommandNotFound,
    app_commands.CommandSignatureMismatch,
    app_commands.TransformerError,
)
_SAVED_BUT_UNANSWERED = Card(
    "That step is saved, but Discord did not take my answer. "
    "`/poolaris table` shows where the game stands.",
    tone=Tone.ASH,
)
_UNANSWERED = Card("Discord did not take my answer. If nothing happened, try again.", tone=Tone.ASH)


async def answering(turn: Turn, handling: Awaitable[None]) -> None:
    """Run a handler, so that whatever it raises, the player gets an answer."""
    try:
        await handling
    except Exception as error:
        await explain(turn, error)
    if turn.reply.has_failed:
        await turn.tell(_SAVED_BUT_UNANSWERED if turn.has_played else _UNANSWERED)


async def explain(turn: Turn, error: Exception) -> None:
    if isinstance(error, _OUTDATED_COMMAND):
        error = NotAllowed("I can’t read that command. Restart Discord to refresh its list.")
    if not isinstance(error, Refusal):
        await _apologise(turn, error)
        return
    try:
        await _refuse(turn, error)
    except Exception as mishap:
        await _apologise(turn, mishap)


async def _refuse(turn: Turn, refusal: Refusal) -> None:
    press, presenter = turn.press, turn.services.presenter
    if press and turn.audience.pressed and not isinstance(refusal, UnknownControl):
        with suppress(StorageError):
            await presenter.redraw_pressed(press.game, turn.audience, if_stale=True)
    if isinstance(refusal, AlreadyDone):
        # Played before a restart, and perhaps never answered. If it was, Discord refuses this.
        await turn.tell(refusal_card(refusal))
        return
    saved_form = await _save_form(turn)
    if isinstance(refusal, NoGame):
        turn.game_id = 0  # The way out leads to whichever game is here now.
    await turn.tell(refusal_card(refusal, saved_form))
    if saved_form is None:
        await _hand_back_text(turn)


async def _apologise(turn: Turn, error: Exception) -> None:
    reference = secrets.token_hex(4)
    log.error("an interaction failed", exc_info=error, extra={"facts": {"reference": reference}})
    if turn.has_played:
        cause = "That step is saved, but I could not show it."
    elif isinstance(error, StorageError):
        cause = f"I could not do that, because {error}. Try again in a moment."
    else:
        cause = "Something went wrong on my side."
    await turn.tell(apology_card(cause, reference))
    if not turn.has_played:
        await _hand_back_text(turn)


async def _save_form(turn: Turn) -> int | None:
    press = Press(turn.game_id, "", turn.form) if turn.form else turn.press
    if press and any(turn.fields.values()):
        form_id, now = turn.interaction.id, turn.services.clock()
        with suppress(StorageError):
            forms = turn.services.saved_forms
            await forms.save(form_id, turn.account, press, turn.fields, now)
            return form_id
    return None


async def _hand_back_text(turn: Turn) -> None:
    if (card := typed_text_card(turn.fields)).body:
        await turn.tell(card)
