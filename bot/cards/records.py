"""A whole campaign's records: the chronicle's files, and the dice's statistics."""

from typing import Literal

from bot.chronicle.book import publish
from bot.chronicle.stats import stats
from bot.ui.card import Attachment, Card, lines, paragraphs
from bot.ui.markup import escape, small
from rules.model.events import Entry
from rules.model.words import n_dice
from rules.store import Table

Format = Literal["markdown", "html"]

_BAR = 12


def chronicle_cards(
    form: Format, session: int | None, size_limit: int, table: Table, entries: list[Entry]
) -> list[Card]:
    parts = publish(table.game, entries, format=form, session=session, size_limit=size_limit)
    head = f"### 📜 The chronicle of {escape(table.game.name)}"
    hint = "Open it in a browser to read or print it." if form == "html" else "It is Markdown."
    return [
        Card(
            head,
            foot=small(f"Part {number} of {len(parts)}. {hint}" if parts[1:] else hint),
            file=Attachment(*part),
        )
        for number, part in enumerate(parts, start=1)
    ]


def stats_card(table: Table, entries: list[Entry]) -> Card:
    record = stats(table.game, entries)
    players = (
        f"**{escape(p.name)}** won {p.wins} of {p.rolls}, with {p.expected_wins:.1f} expected\n"
        + small(f"Gambled {n_dice(p.gambled)}, lent {p.lent}")
        for p in record.players
    )
    tallest = max(*record.faces, 1)
    faces = (
        f"`{face}` {'█' * round(_BAR * count / tallest)} {count}"
        for face, count in enumerate(record.faces, start=1)
    )
    return Card(
        head=f"## 🎲 The dice of {escape(table.game.name)}",
        body=paragraphs(
            lines(*players),
            lines(f"**Faces rolled**, with {record.expected_each:.1f} of each expected", *faces),
            escape(record.verdict),
        ),
        foot=small("Includes imported history, which this bot did not roll.") * table.game.imported,
    )
