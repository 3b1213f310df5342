"""A Nemesis's whole saga, at this table and at the others that share it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.cards.names import nemesis_name
from bot.cards.nemesis.card import describe_nemesis
from bot.cards.nemesis.gallery import sighting_line
from bot.cards.nemesis.villains import Sighting
from bot.chronicle import captions
from bot.chronicle.arcs import sagas
from bot.chronicle.lineage import History, histories
from bot.chronicle.story import retell
from bot.chronicle.story_items import Aside
from bot.ui.card import Card, Tone, lines, paragraphs
from bot.ui.controls import does
from bot.ui.markdown import excerpt
from bot.ui.markup import escape
from bot.ui.paging import on_a_phone
from rules.actions.nemeses import NEMESIS
from rules.model.base import find
from rules.model.events import Entry
from rules.model.names import match
from rules.model.phrases import N_, _, joined, listed, ngettext
from rules.model.state import Game, Nemesis
from rules.store import Table

_EXCERPT = 200


class Elsewhere(NamedTuple):
    """The same villain in another game of the gallery, or at another time in this one."""

    table: Table
    nemesis: int
    entries: list[Entry]


def saga_card(
    nemesis: int, number: int, elsewhere: Sequence[Elsewhere], table: Table, entries: list[Entry]
) -> Card:
    game, past = table.game, histories(entries)
    found = match(_known(game, past), nemesis, NEMESIS)
    history = past.get(found.id) or History(found.id, found.name, found.bonus)
    living = ((other.table, find(other.table.game.nemeses, other.nemesis)) for other in elsewhere)
    sightings = [sighting_line(Sighting(*seen)) for seen in ((t, n) for t, n in living if n)]
    card = _opening(game, found)
    body = (
        *card.body,
        _record(history, is_shared=bool(elsewhere)),
        _family(history, past),
        lines(_("**In the gallery**"), *sightings) if sightings else "",
        *_deeds([Elsewhere(table, found.id, entries), *elsewhere]),
    )
    return on_a_phone(replace(card, body=body, pager=does("nemesis", found.id)), number)


def _known(game: Game, past: dict[int, History]) -> list[History | Nemesis]:
    return [*(gone for gone in past.values() if not find(game.nemeses, gone.id)), *game.nemeses]


def _opening(game: Game, found: History | Nemesis) -> Card:
    name = nemesis_name(found)
    if isinstance(found, History):
        template = (
            N_("Crossed off at another table, and gone from this one since session {session}.")
            if found.fell_elsewhere
            else N_("Crossed off at +{bonus} in session {session}.")
        )
        ending = _(template, bonus=found.bonus, session=found.crossed_off_in)
        about = escape(found.about) if found.about else None
        return Card(
            f"### ⚰️ {name}", paragraphs(about, ending if found.crossed_off else None), tone=Tone.ASH
        )
    if game.ended:
        return describe_nemesis(game, found)
    heading = _("{name}, as of session {session}", name=name, session=game.session)
    return Card(f"### 📜 {heading}", tone=Tone.DUSK)


def _record(history: History, *, is_shared: bool) -> str:
    if not history.appearances:
        unseen = (
            _("It has yet to appear at this table.") if is_shared else _("It has yet to appear.")
        )
        return "" if history.crossed_off else unseen
    defeats = ngettext("Defeated once", "Defeated {count:,} times", history.defeats)
    record = joined([captions.appearances(history), defeats if history.defeats else None], " · ")
    return _("**At this table:** {record}", record=record) if is_shared else record


def _deeds(tables: Sequence[Elsewhere]) -> Iterator[str]:
    """In the order of time, each run of them under its table and session."""
    deeds: list[tuple[datetime, str, Aside]] = []
    for table, nemesis, entries in tables:
        is_here = table.id == tables[0].table.id
        where = N_("Session {session}") if is_here else N_("{game}, session {session}")
        heading = ""
        for turning in sagas(retell(entries)).get(nemesis, ()):
            if turning.session:
                heading = _(where, session=turning.session.number, game=escape(table.game.name))
            if isinstance(deed := turning.item, Aside) and deed.at:
                deeds.append((deed.at, heading, deed))
    shown = ""
    for _at, heading, deed in sorted(deeds, key=lambda deed: deed[0]):
        prose = "> " + excerpt(deed.prose, _EXCERPT) if deed.prose else None
        yield lines(f"**{heading}**" if heading != shown else None, escape(deed.sentence), prose)
        shown = heading


def _family(history: History, past: dict[int, History]) -> str:
    forebear = past.get(history.forebear or 0)
    heirs = [f"{nemesis_name(past[heir])} +{past[heir].first_bonus}" for heir in history.heirs]
    return lines(
        None
        if forebear is None
        else _("**Forebear:** {name} +{bonus}", name=nemesis_name(forebear), bonus=forebear.bonus),
        _("**Heirs:** {names}", names=listed(heirs)) if heirs else None,
    )
