"""Nemeses beyond their own cards: one's past, a game's list, and the server's gallery."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import live
from bot.cards.nemesis import holders_line, nemesis_card
from bot.chronicle.lineage import History, histories
from bot.gallery import Sighting, Villain, lineage_of
from bot.ui.card import Card, Tone, lines, paragraphs
from bot.ui.controls import does
from bot.ui.markup import escape, small
from rules.model.base import find
from rules.model.events import Entry
from rules.model.names import match
from rules.model.state import Game, Nemesis
from rules.model.words import listed, times
from rules.store import Table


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
        about = escape(found.about) if found.about else None
        card = Card(f"## ⚰️ {escape(found.name)}", paragraphs(about, ending), tone=Tone.ASH)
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
    heirs = [f"{escape(past[heir].name)} +{past[heir].bonus}" for heir in history.heirs]
    return lines(
        f"**Forebear:** {escape(forebear.name)} +{forebear.bonus}" if forebear else None,
        f"**Heirs:** {listed(heirs)}" if heirs else None,
    )


def _sighting(seen: Sighting) -> str:
    last = seen.nemesis.last_session
    appeared = f"last seen in session {last}" if last else "yet to appear"
    return f"• {escape(seen.table.game.name)}: +{seen.nemesis.bonus}, {appeared}"


def nemesis_list_card(game: Game) -> Card:
    return Card(
        head=f"## Nemeses of {escape(game.name)}",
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
    about = escape(nemesis.about) if nemesis.about else None
    return lines(f"**{escape(nemesis.name)}** +{nemesis.bonus}", about)
