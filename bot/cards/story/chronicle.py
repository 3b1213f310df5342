"""A whole campaign's records: the chronicle's files, and the dice's statistics."""

from bot.chronicle.book import Format, publish
from bot.chronicle.stand_ins import title_of
from bot.chronicle.stats import stats, verdict
from bot.ui.card import Attachment, Card, lines, paragraphs
from bot.ui.markup import escape, small
from rules.model.events import Entry
from rules.model.phrases import N_, _, joined, ngettext
from rules.store import Table

_HINTS: dict[Format, str] = {
    "html": N_("Open it in a browser to read or print it."),
    "epub": N_("Open it in a phone’s app for books."),
    "markdown": N_("It is Markdown."),
}
_BAR = 12
_FEW_PLAYERS = 3


def chronicle_cards(
    form: Format, session: int | None, size_limit: int, table: Table, entries: list[Entry]
) -> list[Card]:
    parts = publish(table.game, entries, format=form, session=session, size_limit=size_limit)
    head = "### 📜 " + _("The chronicle of {game}", game=_title(table))
    cards = []
    for number, part in enumerate(parts, start=1):
        which = _("Part {number} of {parts}.", number=number, parts=len(parts))
        foot = small(joined([which if parts[1:] else None, _(_HINTS[form])]))
        cards.append(Card(head, foot=foot, file=Attachment(*part)))
    return cards


def stats_card(table: Table, entries: list[Entry]) -> Card:
    record = stats(table.game, entries)
    sized = small if record.players[_FEW_PLAYERS:] else str
    players = []
    for p in record.players:
        luck = _(
            "**{player}** won {wins} of {rolls}, with {expected:.1f} expected",
            player=escape(p.name),
            wins=p.wins,
            rolls=p.rolls,
            expected=p.expected_wins,
        )
        risk = ngettext(
            "Gambled {count:,} die, lent {lent}",
            "Gambled {count:,} dice, lent {lent}",
            p.gambled,
            lent=p.lent,
        )
        players += [sized(luck), small(risk)]
    tallest = max(*record.faces, 1)
    rolled = _(
        "**Faces rolled**, with {expected:.1f} of each expected", expected=record.expected_each
    )
    faces = (
        f"`{face}` {'█' * round(_BAR * count / tallest)} {count}"
        for face, count in enumerate(record.faces, start=1)
    )
    return Card(
        head="### 🎲 " + _("The dice of {game}", game=_title(table)),
        body=paragraphs(
            lines(*players), lines(rolled, *faces), sized(escape(verdict(record.faces)))
        ),
        foot=small(_("Includes imported history, which this bot did not roll."))
        if table.game.imported
        else "",
    )


def _title(table: Table) -> str:
    """The game's title for use inside a sentence, where a stand-in has no capital."""
    return escape(format(title_of(table.game)))
