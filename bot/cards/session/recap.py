"""A session's recap."""

from bot.cards.conflict.card import intention_lines
from bot.cards.names import player_name
from bot.cards.result.card import outcome_label
from bot.chronicle.story import retell
from bot.chronicle.story_items import Aside, Note, StoryItem
from bot.ui.card import Card, lines
from bot.ui.controls import does
from bot.ui.markup import escape
from rules.model.events import Entry
from rules.model.phrases import N_, _, joined, n_dice
from rules.model.state import Turn
from rules.store import Table

_TURNS: dict[Turn, str] = {
    "traded": N_("took a die"),
    "cut_short": N_("cut short"),
    "deadly": N_("deadly"),
}


def recap_card(session: int, table: Table, entries: list[Entry]) -> Card:
    items = [item for told in retell(entries) if told.number == session for item in told.items]
    heading = (
        N_("So far, in session {session}")
        if session == table.game.session
        else N_("Previously, in session {session}")
    )
    return Card(
        head="## 📜 " + _(heading, session=session),
        body=tuple(_retold(table, item) for item in items) or (_("Nothing has happened yet."),),
        pager=does("recap", session),
    )


def _retold(table: Table, item: StoryItem) -> str:
    if isinstance(item, Note):
        return lines(
            _("{player} wrote:", player=player_name(table, item.author)), escape(item.text)
        )
    if isinstance(item, Aside):
        return f"• {escape(item.sentence)}"
    roll = item.roll
    facts = [
        f"**{outcome_label(roll)}**",
        escape(roll.who.name),
        n_dice(len(roll.faces)),
        _(_TURNS[item.turn]) if item.turn else None,
    ]
    return lines(
        joined(facts, " · "),
        intention_lines(roll.want, roll.avoid, roll.bargains),
        f"📖 {escape(item.narration)}" if item.narration else None,
    )
