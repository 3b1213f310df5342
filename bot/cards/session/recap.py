"""A session's recap."""

from bot.cards.conflict.intention import intention_lines
from bot.cards.result.card import outcome_label
from bot.chronicle.players import Players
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
    items = _items(session, entries)
    players = Players(table.game, entries)
    heading = (
        N_("So far, in session {session}")
        if session == table.game.session
        else N_("Previously, in session {session}")
    )
    return Card(
        head="### 📜 " + _(heading, session=session),
        body=tuple(_retold(players, item) for item in items) or (_("Nothing has happened yet."),),
        pager=does("recap", session),
    )


def has_story(session: int, _table: Table, entries: list[Entry]) -> bool:
    return bool(_items(session, entries))


def _items(session: int, entries: list[Entry]) -> list[StoryItem]:
    return [item for told in retell(entries) if told.number == session for item in told.items]


def _retold(players: Players, item: StoryItem) -> str:
    if isinstance(item, Note):
        return lines(
            _("{player} wrote:", player=escape(players.name(item.author))), escape(item.text)
        )
    if isinstance(item, Aside):
        return f"• {escape(item.sentence)}"
    roll = item.roll
    facts = [
        f"**{outcome_label(roll)}**",
        escape(roll.who.name),
        n_dice(len(roll.faces)) if roll.facts.is_cast else None,
        _(_TURNS[item.turn]) if item.turn else None,
    ]
    return lines(
        joined(facts, " · "),
        intention_lines(roll.want, roll.avoid, roll.bargains),
        f"📖 {escape(item.narration)}" if item.narration else None,
    )
