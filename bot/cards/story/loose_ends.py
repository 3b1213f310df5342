"""The loose ends, and the button that ties one off."""

from bot.chronicle.loose_ends import LooseEnd, OpenEnds
from bot.ui.card import Beside, Button, Card, controls
from bot.ui.controls import digest, does
from bot.ui.markdown import excerpt
from bot.ui.markup import escape
from bot.ui.paging import page_count, turning, within
from rules.model import limits
from rules.model.phrases import _

ENDS_ON_A_PAGE = 4


def loose_ends_card(ends: OpenEnds, number: int) -> Card:
    if not ends.shown:
        return Card(_("No loose ends are open."))
    pages = page_count(ends.total, ENDS_ON_A_PAGE)
    turner = turning(does("loose_ends"), within(number, pages), pages)
    return Card(
        head="### " + _("Loose ends"), controls=controls(*map(to_tie_off, ends.shown), turner)
    )


def loose_end_line(end: LooseEnd, length: int = limits.LINE) -> str:
    if end.bargainer is None:
        return f"🧵 {excerpt(end.text, length)}"
    return "🤝 " + _("{name}: {bargain}", name=escape(end.bargainer), bargain=escape(end.text))


def to_tie_off(end: LooseEnd) -> Beside:
    """A loose end with its Resolve button, which carries a digest: an imported key is unsafe."""
    button = Button(_("Resolve"), does("tie_off", end.step, end_mark(end)))
    return Beside(loose_end_line(end), button)


def end_mark(end: LooseEnd) -> str:
    return digest((end.key, end.text.text), 8)


def loose_ends_button() -> Button:
    return Button(_("Loose ends"), does("loose_ends", 1))
