"""What a player is told when an interaction is refused or goes wrong."""

import logging
import secrets
from collections.abc import Awaitable
from contextlib import suppress

from discord import app_commands

from bot.cards.refusal import apology_card, refusal_card, typed_text_card
from bot.controls import UnknownControl
from bot.storage.files import StorageError
from bot.talk.turn import Turn
from rules.refusals import AlreadyDone, NoGame, NotAllowed, Refusal

log = logging.getLogger(__name__)

_OUTDATED_COMMAND = (
    app_commands.CommandNotFound,
    app_commands.CommandSignatureMismatch,
    app_commands.TransformerError,
)


async def answering(turn: Turn, handling: Awaitable[None]) -> None:
    """Run a handler, so that whatever it raises, the player gets an answer."""
    try:
        await handling
    except Exception as error:
        await explain(turn, error)


async def explain(turn: Turn, error: Exception) -> None:
    if isinstance(error, _OUTDATED_COMMAND):
        error = NotAllowed("I can’t read that command. Restart Discord to refresh its list.")
    if isinstance(error, AlreadyDone):
        return  # The gateway delivered this interaction twice, and the first one answers it.
    if isinstance(error, Refusal):
        await _refuse(turn, error)
    else:
        await _apologise(turn, error)


async def _refuse(turn: Turn, refusal: Refusal) -> None:
    press, services, saved_form = turn.press, turn.services, None
    with suppress(StorageError):
        if press and turn.audience.pressed and not isinstance(refusal, UnknownControl):
            await services.presenter.redraw_pressed(press.game, turn.audience, if_stale=True)
        if press and any(turn.fields.values()):
            form_id, now = turn.interaction.id, services.clock()
            await services.saved_forms.save(form_id, turn.account, press, turn.fields, now)
            saved_form = form_id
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


async def _hand_back_text(turn: Turn) -> None:
    if any(turn.fields.values()):
        await turn.tell(typed_text_card(turn.fields))
