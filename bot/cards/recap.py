"""A session's recap."""

from bot.cards.conflict import intention_lines
from bot.cards.result import HEADINGS
from bot.chronicle.story import Note, Scene, StoryItem, retell
from bot.ui.card import Card, lines
from bot.ui.controls import does
from bot.ui.markup import escape, mention
from rules.model.events import Entry
from rules.model.words import n_dice
from rules.store import Table

_TURNS = {"traded": "took a die", "cut_short": "cut short", "deadly": "deadly"}


def recap_card(session: int, table: Table, entries: list[Entry]) -> Card:
    happenings = [h for told in retell(entries) for h in told.items]
    when = "So far" if session == table.game.session else "Previously"
    return Card(
        head=f"## 📜 {when}, in session {session}",
        body=tuple(_retold(table, h) for h in happenings) or ("Nothing has happened yet.",),
        pager=does("recap", session),
    )


def _retold(table: Table, happening: StoryItem) -> str:
    if isinstance(happening, Note):
        return f"{mention(table, happening.author)} wrote:\n{escape(happening.text)}"
    if not isinstance(happening, Scene):
        return f"• {escape(happening.sentence)}"
    roll = happening.roll
    facts = [escape(roll.who.name), n_dice(len(roll.faces)), _TURNS.get(happening.turn or "")]
    return lines(
        " · ".join([f"**{HEADINGS[roll.outcome][0]}**", *filter(None, facts)]),
        intention_lines(roll.want, roll.avoid, roll.bargains),
        f"📖 {escape(happening.narration)}" if happening.narration else None,
    )
