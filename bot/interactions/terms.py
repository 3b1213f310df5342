"""A press counts only on the terms that its card showed."""

import sqlite3
from itertools import takewhile

import discord

from bot.cards.live import LiveCard
from bot.cards.subjects import card_at
from bot.cards.unstamped import changes_terms
from bot.interactions.services import Services
from bot.storage import look_ups
from bot.ui.controls import Press
from rules.model.phrases import _
from rules.model.refusals import OutOfDate
from rules.store import Table


class CardChanged(OutOfDate):
    def __init__(self) -> None:
        super().__init__(_("That card was out of date, so nothing was done. Look at it again."))


def shows_other_terms(press: Press, table: Table) -> bool:
    card = card_at(press.address) if press.terms else None
    return card is not None and card.terms(table.game).get(press.control.verb) != press.terms


def lacks_terms(card: LiveCard, press: Press, table: Table) -> bool:
    """Whether an earlier release drew this control."""
    return not press.terms and press.control.verb in card.terms(table.game)


async def check_unstamped(
    services: Services, card: LiveCard, press: Press, message: discord.Message
) -> None:
    """Its card is true if it is the live one, or if nothing has changed since it was posted."""
    live = await services.presenter.where(press.game, card)
    if live and live.message == message.id and not (live.is_behind or live.lock.locked()):
        return

    def has_changed(db: sqlite3.Connection) -> bool:
        entries = look_ups.latest_first(db, press.game)
        since = takewhile(lambda entry: entry.at >= message.created_at, entries)
        return any(changes_terms(card, press.control, e) for entry in since for e in entry.events)

    if await services.jobs.look_up(has_changed):
        raise CardChanged
