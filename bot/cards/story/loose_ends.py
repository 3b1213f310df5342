"""The loose ends, and the button that ties one off."""

from bot.chronicle.loose_ends import LooseEnd, loose_ends
from bot.ui.card import Beside, Button, Card, controls
from bot.ui.controls import digest, does
from bot.ui.markdown import excerpt
from bot.ui.markup import escape
from bot.ui.paging import turning
from rules.model import limits
from rules.model.events import Entry
from rules.model.phrases import _
from rules.store import Table

_ON_A_PAGE = 4


def open_ends(_table: Table, entries: list[Entry]) -> list[LooseEnd]:
    return loose_ends(entries)


def loose_ends_card(ends: list[LooseEnd], number: int) -> Card:
    if not ends:
        return Card(_("No loose ends are open."))
    pages = -(-len(ends) // _ON_A_PAGE)
    number = min(max(number, 1), pages)
    shown = ends[::-1][(number - 1) * _ON_A_PAGE :][:_ON_A_PAGE]
    return Card(
        head="### " + _("Loose ends"),
        controls=controls(*map(to_tie_off, shown), turning(does("loose_ends"), number, pages)),
    )


def loose_end_line(end: LooseEnd, length: int = limits.LINE) -> str:
    if end.bargainer is None:
        return f"🧵 {excerpt(end.text, length)}"
    return "🤝 " + _("{name}: {bargain}", name=escape(end.bargainer), bargain=escape(end.text))


def to_tie_off(end: LooseEnd) -> Beside:
    """An imported key may be anything, so a control names it by its digest."""
    return Beside(loose_end_line(end), Button(_("Tie off"), does("tie_off", end_mark(end))))


def end_mark(end: LooseEnd) -> str:
    return digest((end.key, end.text.text), 8)


def loose_ends_button() -> Button:
    return Button(_("Loose ends"), does("loose_ends", 1))
