"""The cards that no step announces, since a player asks for them. One for each layout."""

from bot.cards.help.card import help_card
from bot.cards.live import LiveCard
from bot.cards.nemesis.gallery import nemesis_list_card
from bot.cards.story.chronicle import chronicle_cards
from bot.cards.story.recap import recap_card
from bot.cards.table.card import TableCard
from bot.ui.card import Card
from rules.model.base import NOBODY
from rules.model.events import Entry
from rules.store import Table

UNANNOUNCED: tuple[LiveCard, ...] = (TableCard(),)

_ROOM_FOR_A_FILE = 8_000_000


def asked_for(table: Table, entries: list[Entry]) -> dict[str, Card]:
    return {
        "help": help_card(table.game, table.game.host or NOBODY, "now"),
        "nemesis list": nemesis_list_card(table.game),
        "recap": recap_card(1, 1, None, table, entries),
        "file": chronicle_cards("html", None, _ROOM_FOR_A_FILE, table, entries)[0],
    }
