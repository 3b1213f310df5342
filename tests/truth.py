"""What it means for a channel to tell the truth."""

import re
from collections import Counter
from dataclasses import replace

from bot.cards.subjects import card_at
from bot.delivery.looks import cited_by
from bot.discord_api.components import message_fields
from bot.locales import in_language_of
from bot.storage.files import reading
from bot.ui.controls import Press
from bot.ui.paging import page
from tests.limits import walk

_LINK = re.compile(r" \[[^\]]+\]\(https://discord\.com/.+?\)")

ALWAYS_RIGHT = {
    *("declare", "create", "ready_made", "table", "page", "inspire"),
    *("recap", "nemesis", "chronicle", "export", "ask_delete"),
    *("narrate", "more", "edit_write_up", "edit_epilogue", "loose_ends"),
    *("new_scene", "start_session"),
}
"""These begin something afresh or only look, so no later step makes them mislead."""


def essence(components):
    """Links depend on more than the game's state, and have tests of their own."""
    return [
        (
            _LINK.sub("", part.get("content", "")),
            *map(part.get, ("custom_id", "label", "placeholder")),
            [(o["label"], bool(o.get("default"))) for o in part.get("options", ())],
        )
        for part in walk(components)
    ]


def drawn(card, table, emoji=None):
    look = page(card.draw(table), 1)
    fields = message_fields(emoji.shown_in(look) if emoji else look, table.id)
    return essence(fields["view"].to_components())


def with_what_it_cites(card, table, database):
    if (look_up := cited_by(card, table)) is None:
        return card
    with reading(database) as db:
        return replace(card, cited=tuple(look_up(db)))


def check_true(table, messages, emoji=None, database=None):
    """Each message, given as its components, is the one true copy of its card or is history.

    Returns the open cards that were compared.
    """
    copies = Counter()
    for components in messages:
        presses = [Press.decode(p["custom_id"]) for p in walk(components) if "custom_id" in p]
        card = card_at(presses[0].address) if presses else None
        if card and card.is_open(table.game):
            shown, true = (
                essence(components),
                drawn(with_what_it_cites(card, table, database), table, emoji),
            )
            assert shown == true, (card, set(map(str, shown)) ^ set(map(str, true)))
            copies[card] += 1
        else:
            assert {press.control.verb for press in presses} <= ALWAYS_RIGHT, essence(components)
    assert max(copies.values(), default=1) == 1, copies
    return set(copies)


async def check_channel(evening):
    table = await evening.table()
    with in_language_of(table.game):
        messages = [m.stored.components for m in evening.messages()]
        check_true(table, messages, evening.env.bot.services.emoji, evening.database)
