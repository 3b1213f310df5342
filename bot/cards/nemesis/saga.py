"""A Nemesis's saga, at this table and at the others that share it.

A saga is a list of blocks: those of its opening, then one for each deed. A page is named by the
number of its first block, so that it can be drawn from the deeds near that one alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cards.names import nemesis_name
from bot.cards.nemesis.card import describe_nemesis, quoted_oath
from bot.cards.nemesis.gallery import sighting_line
from bot.chronicle import captions
from bot.chronicle.lineage import History, Record, histories
from bot.chronicle.nemesis_sentences import of_nemesis
from bot.chronicle.word import Sighting
from bot.ui.card import Card, Tone, controls, lines, paragraphs
from bot.ui.controls import Control, does
from bot.ui.markdown import glimpse
from bot.ui.markup import escape, small
from bot.ui.paging import screenfuls, turning_to
from bot.ui.prose import ending_quotes
from rules.actions.narration import ending_of
from rules.actions.nemeses import NEMESIS
from rules.model.base import find
from rules.model.events import Entry, Narrated, NemesisChanged, events_in
from rules.model.phrases import N_, _, joined, listed
from rules.model.refusals import still_there
from rules.model.state import Nemesis
from rules.model.text import Name, Narration
from rules.store import Table

_EXCERPT = 200
_OPENING_BLOCKS = 4
_MOST_BLOCKS = 12

Deeds = Sequence[tuple[int, int, int]]
"""The game, Nemesis and step of each deed near a page."""


class Strand(NamedTuple):
    """The villain in one game of the gallery, with the entries that a page needs of it."""

    table: Table
    nemesis: int
    entries: list[Entry]


def places_near(number: int) -> range:
    """The indexes of the deeds that this page and the previous may show, and one more."""
    place = number - 1 - _OPENING_BLOCKS
    return range(max(place - _MOST_BLOCKS, 0), place + _MOST_BLOCKS + 1)


def saga_card(number: int, strands: Sequence[Strand], deeds: Deeds, record: Record) -> Card:
    """One page of a Nemesis's saga. The first of `strands` is this table's."""
    (table, nemesis, entries), *elsewhere = strands
    game, past = table.game, histories(entries)
    found = still_there(find(game.nemeses, nemesis) or past.get(nemesis), NEMESIS.gone)
    history = past.get(found.id) or History(found.id, found.name, found.bonus)
    card = _opening(table, found)
    blocks = [
        lines(*card.body),
        _record(replace(history, record=record), is_shared=bool(elsewhere)),
        _family(history, past),
        _sightings(elsewhere),
        *_deeds(strands, deeds, here=table.id),
    ]
    return _page(card, blocks, number, does("nemesis", found.id))


def villain_card(
    number: int, strands: Sequence[Strand], deeds: Deeds, villain: Nemesis, origin: tuple[int, int]
) -> Card:
    """The saga as it is read from a channel with no game."""
    foot = small(_("`/poolaris nemesis adopt` brings one to your table."))
    card = Card(f"### 👁️ {nemesis_name(villain)}", foot=foot, tone=Tone.DUSK)
    opening = [escape(villain.about) if villain.about else "", _sightings(strands), "", ""]
    return _page(card, [*opening, *_deeds(strands, deeds)], number, does("villain", *origin))


def _page(card: Card, blocks: list[str], number: int, pager: Control) -> Card:
    start = number - 1 - places_near(number).start
    shown, earlier = (
        screenfuls(side[:_MOST_BLOCKS], card.foot)[0]
        for side in (blocks[start:], blocks[:start][::-1])
    )
    previous = number - len(earlier) if earlier else 0
    following = number + len(shown) if blocks[start + len(shown) :] else 0
    turner = turning_to(pager, previous, following)
    return replace(card, body=ending_quotes(lines(*shown)), controls=controls(turner))


def _sightings(strands: Sequence[Strand]) -> str:
    living = ((each.table, find(each.table.game.nemeses, each.nemesis)) for each in strands)
    seen = [sighting_line(Sighting(table, nemesis)) for table, nemesis in living if nemesis]
    return lines(_("**In the gallery**"), *seen) if seen else ""


def _opening(table: Table, found: History | Nemesis) -> Card:
    game, name = table.game, nemesis_name(found)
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
        return describe_nemesis(table, found)
    heading = _("{name}, as of session {session}", name=name, session=game.session)
    return Card(f"### 📜 {heading}", tone=Tone.DUSK)


def _record(history: History, *, is_shared: bool) -> str:
    if not history.record.calls:
        unseen = (
            _("It has yet to appear at this table.") if is_shared else _("It has yet to appear.")
        )
        return "" if history.crossed_off else unseen
    record = joined(captions.career(history.record), " · ")
    return _("**At this table:** {record}", record=record) if is_shared else record


def _deeds(strands: Sequence[Strand], deeds: Deeds, here: int = 0) -> Iterator[str]:
    """A block for each deed, with a heading where the table or session changes."""
    told = dict(pair for strand in strands for pair in _told(strand, here))
    shown = ""
    for deed in deeds:
        heading, text = told.get(deed, (shown, ""))
        yield lines(f"**{heading}**" if heading != shown else None, text)
        shown = heading


def _told(strand: Strand, here: int) -> Iterator[tuple[tuple[int, int, int], tuple[str, str]]]:
    table, nemesis, entries = strand
    where = N_("Session {session}") if table.id == here else N_("{game}, session {session}")
    tellings = {event.result: event.narration for event in events_in(entries, Narrated)}
    names: dict[int, Name] = {}
    for entry in entries:
        for event in events_in([entry], NemesisChanged):
            if event.nemesis == nemesis and (deed := of_nemesis(event, (), names)):
                heading = _(where, session=entry.session, game=escape(table.game.name))
                telling = tellings.get(event.moment or 0)
                text = lines(escape(deed.sentence), _quoted(event, telling) if telling else None)
                yield (table.id, nemesis, entry.step), (heading, text)
            names[event.nemesis] = event.name


def _quoted(deed: NemesisChanged, telling: Narration) -> str:
    is_oath = deed.change == "defeated"
    return quoted_oath(ending_of(telling)) if is_oath else glimpse(telling, _EXCERPT)


def _family(history: History, past: dict[int, History]) -> str:
    forebear = past.get(history.forebear or 0)
    heirs = [f"{nemesis_name(past[heir])} +{past[heir].first_bonus}" for heir in history.heirs]
    return lines(
        None
        if forebear is None
        else _("**Forebear:** {name} +{bonus}", name=nemesis_name(forebear), bonus=forebear.bonus),
        _("**Heirs:** {names}", names=listed(heirs)) if heirs else None,
    )
