"""Cards that look back: a session's recap, a Nemesis's past, the lists, and the dice's record."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.cards import live
from bot.cards.card import Attachment, Card, Tone, lines, paragraphs
from bot.cards.conflict import intention_lines
from bot.cards.markup import mention, plain, small
from bot.cards.nemesis import holders_line, nemesis_card
from bot.cards.result import HEADINGS
from bot.chronicle.book import publish
from bot.chronicle.lineage import History, histories
from bot.chronicle.stats import stats
from bot.chronicle.story import Happening, Note, Scene, retell
from bot.controls import does
from bot.gallery import Sighting, Villain, lineage_of
from rules.base import find
from rules.events import Entry
from rules.names import match
from rules.state import Game, Nemesis
from rules.store import Table
from rules.words import listed, n_dice, times

Format = Literal["markdown", "html"]

_TURNS = {"traded": "took a die", "cut_short": "cut short", "deadly": "deadly"}
_BAR = 12


def recap_card(session: int, table: Table, entries: list[Entry]) -> Card:
    happenings = [h for told in retell(entries) for h in told.happenings]
    when = "So far" if session == table.game.session else "Previously"
    return Card(
        head=f"## 📜 {when}, in session {session}",
        body=tuple(_retold(table, h) for h in happenings) or ("Nothing has happened yet.",),
        pager=does("recap", session),
    )


def _retold(table: Table, happening: Happening) -> str:
    if isinstance(happening, Note):
        return f"{mention(table, happening.author)} wrote:\n{plain(happening.text)}"
    if not isinstance(happening, Scene):
        return f"• {plain(happening.sentence)}"
    roll = happening.roll
    facts = [plain(roll.who.name), n_dice(len(roll.faces)), _TURNS.get(happening.turn or "")]
    return lines(
        " · ".join([f"**{HEADINGS[roll.outcome][0]}**", *filter(None, facts)]),
        intention_lines(roll.want, roll.avoid, roll.bargains),
        f"📖 {plain(happening.narration)}" if happening.narration else None,
    )


def nemesis_story_card(
    wanted: int | str, gallery: Sequence[Villain], table: Table, entries: list[Entry]
) -> Card:
    """A Nemesis's card with its past. One that was crossed off can be looked up too."""
    game, past = table.game, histories(entries)
    gone = [history for history in past.values() if not find(game.nemeses, history.id)]
    known: list[History | Nemesis] = [*gone, *game.nemeses]
    found = match(known, wanted, "Nemesis")
    history = past.get(found.id) or History(found.id, found.name, found.bonus)
    if isinstance(found, Nemesis):
        card = live.draw(table, live.address("nemesis", found.id))
        card = card or replace(
            nemesis_card(table, found), foot="", controls=()
        )  # The game is over.
        same = (v for v in gallery if v.lineage == lineage_of(table, found))
        elsewhere = [_sighting(seen) for villain in same for seen in villain.sightings]
    else:
        ending = f"Crossed off at +{found.bonus} in session {found.crossed_off_in}."
        about = plain(found.about) if found.about else None
        card = Card(f"## ⚰️ {plain(found.name)}", paragraphs(about, ending), tone=Tone.ASH)
        elsewhere = []
    story = paragraphs(
        _appearances(history),
        _family(history, past),
        lines("**In the gallery**", *elsewhere) if elsewhere else None,
    )
    return replace(card, body=card.body + story, pager=does("nemesis", found.id))


def _appearances(history: History) -> str:
    if not history.appearances:
        return "It has yet to appear."
    return lines(
        "**Appearances**" + (f" · defeated {times(history.defeats)}" if history.defeats else ""),
        *(f"Session {n}: {times(calls)}" for n, calls in history.appearances.items()),
    )


def _family(history: History, past: dict[int, History]) -> str:
    forebear = past.get(history.forebear or 0)
    heirs = [f"{plain(past[heir].name)} +{past[heir].bonus}" for heir in history.heirs]
    return lines(
        f"**Forebear:** {plain(forebear.name)} +{forebear.bonus}" if forebear else None,
        f"**Heirs:** {listed(heirs)}" if heirs else None,
    )


def _sighting(seen: Sighting) -> str:
    last = seen.nemesis.last_session
    appeared = f"last seen in session {last}" if last else "yet to appear"
    return f"• {plain(seen.table.game.name)}: +{seen.nemesis.bonus}, {appeared}"


def nemesis_list_card(game: Game) -> Card:
    return Card(
        head=f"## Nemeses of {plain(game.name)}",
        body=tuple(
            lines(_listed(nemesis), small(holders_line(game, nemesis)))
            for nemesis in sorted(game.nemeses, key=lambda nemesis: -nemesis.bonus)
        )
        or ("None yet. `/poolaris nemesis add` names one.",),
        pager=does("nemeses", "game"),
        tone=Tone.DUSK,
    )


def gallery_card(gallery: Sequence[Villain]) -> Card:
    return Card(
        head="## This server’s gallery",
        body=tuple(lines(_listed(v.nemesis), *map(_sighting, v.sightings)) for v in gallery)
        or ("It is empty. A game shows its Nemeses here once its `gallery` setting is on.",),
        foot=small("`/poolaris nemesis adopt` brings one to your table."),
        pager=does("nemeses", "server"),
        tone=Tone.DUSK,
    )


def _listed(nemesis: Nemesis) -> str:
    about = plain(nemesis.about) if nemesis.about else None
    return lines(f"**{plain(nemesis.name)}** +{nemesis.bonus}", about)


def chronicle_cards(
    form: Format, session: int | None, size_limit: int, table: Table, entries: list[Entry]
) -> list[Card]:
    parts = publish(table.game, entries, format=form, session=session, size_limit=size_limit)
    head = f"### 📜 The chronicle of {plain(table.game.name)}"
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
        f"**{plain(p.name)}** won {p.wins} of {p.rolls}, with {p.expected_wins:.1f} expected\n"
        + small(f"Gambled {n_dice(p.gambled)}, lent {p.lent}")
        for p in record.players
    )
    tallest = max(*record.faces, 1)
    faces = (
        f"`{face}` {'█' * round(_BAR * count / tallest)} {count}"
        for face, count in enumerate(record.faces, start=1)
    )
    return Card(
        head=f"## 🎲 The dice of {plain(table.game.name)}",
        body=paragraphs(
            lines(*players),
            lines(f"**Faces rolled**, with {record.expected_each:.1f} of each expected", *faces),
            plain(record.verdict),
        ),
        foot=small("Includes imported history, which this bot did not roll.") * table.game.imported,
    )
