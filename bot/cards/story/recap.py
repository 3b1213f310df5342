"""A session's recap: write-ups, where the story stopped and what is open, then all before that."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from bot.cards import buttons
from bot.cards.help.waiting import waiting_for
from bot.cards.result.card import more_notes, note_line, outcome_and_want, outcome_label
from bot.cards.story.loose_ends import loose_end_line, loose_ends_button
from bot.chronicle import captions
from bot.chronicle.loose_ends import OpenEnds, loose_ends
from bot.chronicle.phrases import written
from bot.chronicle.players import Players
from bot.chronicle.readable import is_only_the_end, readable_sessions
from bot.chronicle.stand_ins import StandIns
from bot.chronicle.story_items import Aside, AsideKind, Beat, Note, Session, StoryItem
from bot.ui.card import Button, Card, lines, rows, when
from bot.ui.controls import does
from bot.ui.markdown import glimpse
from bot.ui.markup import escape, small
from bot.ui.paging import page_count, page_line, pages, screenfuls, turning, within
from bot.ui.prose import as_prose, ending_quotes, quoted
from rules.model.events import Entry, standing
from rules.model.phrases import N_, _, joined, labelled, ngettext
from rules.model.state import Game, Turn
from rules.store import Table

WHERE_IT_STOPPED = 0
"""A special page number: page 1, with **From the start** in place of **Next**."""
ENDS_IN_A_RECAP = 3

_TURNS: dict[Turn, str] = {
    "traded": N_("took a die"),
    "cut_short": N_("cut short"),
    "deadly": N_("deadly"),
}
_BOOKKEEPING: tuple[AsideKind, ...] = (
    "entered",
    "claimed",
    "trait",
    "listed",
    "adjusted",
    "top_up",
    "tied_off",
)
_LOOSE_END, _SHORT_WANT = 100, 60
_OWN_LINES, _CONFLICTS_A_PAGE, _BLOCKS_A_PAGE = 2, 3, 12

_Item = TypeVar("_Item")
_Page = tuple[str, ...]
_Told = tuple[str, StoryItem | None]
"""An item, under the heading of its scene if it is the first there. A scene may have none."""


class _Detail(NamedTuple):
    excerpt: int
    notes: int
    bookkeeping: int
    kept: tuple[type, ...] = (Beat, Aside, Note)


_DETAILS = (
    _Detail(excerpt=140, notes=4, bookkeeping=3),
    _Detail(excerpt=60, notes=1, bookkeeping=1),
    _Detail(excerpt=60, notes=0, bookkeeping=0, kept=(Beat, Aside)),
    _Detail(excerpt=0, notes=0, bookkeeping=0, kept=(Beat, Aside)),
    _Detail(excerpt=0, notes=0, bookkeeping=0, kept=(Beat,)),
)
"""The earlier story is told in the first of these that fits its pages."""


def recap_card(
    session: int,
    number: int,
    reader: int | None,
    earlier_ends: OpenEnds,
    news: str,
    table: Table,
    entries: list[Entry],
) -> Card:
    """One page of a recap. A `reader`'s opens with their character and other tables' `news`."""
    stand_ins = StandIns(table.game)
    told = _session(session, stand_ins, entries)
    game = stand_ins.filled(table.game)
    loose = _loose([e for e in standing(entries) if e.session == session], earlier_ends, stand_ins)
    waiting = waiting_for(game, reader) if reader else []
    own = lines(
        _own_part(game, reader, told) if reader else None,
        lines(_("**Waiting for you**"), *(text for text, _card in waiting)) if waiting else None,
        news,
    )
    heading = (
        N_("So far, in session {session}")
        if session == game.session
        else N_("Previously, in session {session}")
    )
    title = f"**{escape(told.title)}**" if told and told.title else ""
    # The foot reserves room for the longest page line.
    frame = Card(lines("### 📜 " + _(heading, session=session), title), foot=page_line(999, 999))
    every = (
        _pages(frame, Players(game, entries), told, own, loose)
        if told
        else _cut(frame, own, _("Nothing has happened yet."), loose)
    )
    shown = within(number, len(every))
    turner = turning(does("previously" if reader else "recap", session), shown, len(every))
    turners = turner.buttons if turner else ()
    if turners and number == WHERE_IT_STOPPED:
        turners = (Button(_("From the start"), does("recap", session, 2)),)
    is_outer = shown in (1, len(every))
    return Card(
        head=frame.head,
        body=every[shown - 1],
        foot=page_line(shown, len(every)),
        links=tuple(waiting),
        controls=rows(
            *turners,
            when(is_outer, buttons.write_up(session)),
            when(is_outer and loose, loose_ends_button()),
        ),
    )


def has_story(session: int, table: Table, entries: list[Entry]) -> bool:
    told = _session(session, StandIns(table.game), entries)
    return told is not None and not is_only_the_end(told)


def _session(number: int, stand_ins: StandIns, entries: list[Entry]) -> Session | None:
    sessions = readable_sessions([stand_ins.filled(entry) for entry in entries])
    return next((told for told in sessions if told.number == number), None)


def _own_part(game: Game, reader: int, told: Session | None) -> str:
    character, me = game.character_of(reader), game.selves(reader)
    items = told.items if told else []
    played = {
        i.roll.who.character for i in items if isinstance(i, Beat) and i.roll.who.player in me
    }
    played |= {character.id} if character else set()
    events = [
        outcome_and_want(item.roll) if isinstance(item, Beat) else _sentence(item)
        for item in items
        if (isinstance(item, Beat) and item.roll.who.character in played)
        or (isinstance(item, Aside) and item.character in played)
    ]
    latest = "" if told and told.write_ups else small(lines(*events[-_OWN_LINES:]))
    if character is None:
        return latest
    name, pool = escape(character.name), character.pool
    return lines(_("**You are {name},** with a Pool of {pool}.", name=name, pool=pool), latest)


def _pages(frame: Card, players: Players, told: Session, own: str, loose: str) -> list[_Page]:
    story = list(_story(told))
    books = [i for i in told.items if isinstance(i, Aside) and i.kind in _BOOKKEEPING]
    full = _DETAILS[0]
    whole = _retold(players, story, books, full)
    write_ups = [
        quoted(lines(as_prose(prose), _byline(captions.write_up_byline(prose, players))))
        for prose in told.write_ups
    ]
    earlier: list[list[str]] = []

    def is_a_screenful(blocks: list[str]) -> bool:
        return not screenfuls([own, *write_ups, *blocks, loose], frame.head)[1:]

    rolls = [place for place, (_heading, item) in enumerate(story) if isinstance(item, Beat)]
    last = sorted({*rolls[-1:], len(story) - 1})
    before = [each for place, each in enumerate(story) if place not in last]
    if story and (before or write_ups) and not is_a_screenful(whole):
        stopped = _("**Where the story stopped**")
        whole = [stopped, *_retold(players, [story[place] for place in last], [], full)]
        if write_ups and rolls and not is_a_screenful(whole):
            # Write-ups are never cut, so the last roll gives way, and is told with the rest.
            whole = [stopped, *_retold(players, [("", story[last[0]][1])], [], _DETAILS[-1])]
            before = story
        conflicts = sum(not beat.roll.facts.is_final for beat in told.beats)
        earlier = _earlier(players, before, books, page_count(conflicts, _CONFLICTS_A_PAGE))
    ending = ending_quotes(lines(*whole, loose))
    first: list[str] = []
    left_over: list[str] = []
    for write_up in write_ups:
        body = (own, *first, write_up, *ending)
        fits = len(body) <= _BLOCKS_A_PAGE and not _cut(frame, *body)[1:]
        (first if fits else left_over).append(write_up)
    later = [*screenfuls(left_over, ""), *(ending_quotes(lines(*blocks)) for blocks in earlier)]
    filled = [(own, *first, *ending), *filter(None, later)]
    return [page for blocks in filled for page in _cut(frame, *blocks)]


def _cut(frame: Card, *blocks: str) -> list[_Page]:
    return [page.body for page in pages(replace(frame, body=tuple(filter(None, blocks))))]


def _earlier(
    players: Players, story: list[_Told], books: list[Aside], most: int
) -> list[list[str]]:
    for detail in _DETAILS:
        blocks = _retold(players, story, books, detail)
        if len(filled := screenfuls(blocks, "")) <= most:
            return filled
    each = -(-len(blocks) // most)
    return [blocks[start : start + each] for start in range(0, len(blocks), each)]


def _story(told: Session) -> Iterator[_Told]:
    for index, scene in enumerate(told.scenes):
        title = captions.scene_title(scene, is_first=index == 0)
        heading = f"🎬 **{escape(title)}**" if title else ""
        items = [item for item in scene.items if not _is_listed_apart(item)]
        if heading and scene.title and not items:
            yield heading, None
        yield from (("" if place else heading, item) for place, item in enumerate(items))


def _is_listed_apart(item: StoryItem) -> bool:
    if isinstance(item, Note):
        return item.is_loose
    return isinstance(item, Aside) and item.kind in _BOOKKEEPING


def _retold(players: Players, story: list[_Told], books: list[Aside], detail: _Detail) -> list[str]:
    """The story's blocks, then the latest bookkeeping. Entrances and top-ups are cut first."""
    blocks, heading = [], ""
    for opening, item in story:
        heading = opening or heading
        if isinstance(item, Beat | Note | Aside) and isinstance(item, detail.kept):
            blocks.append(lines(heading, _item(players, item, detail)))
            heading = ""
        elif item is None and Note in detail.kept:
            blocks.append(heading)
            heading = ""
    ranked = sorted(books, key=lambda aside: aside.kind not in ("entered", "top_up"))
    shown = _last(ranked, detail.bookkeeping)
    more = len(story) - len(blocks) + len(books) - len(shown)
    rest = small(lines(*map(_sentence, shown), _more(more)))
    return [*blocks, rest] if shown or more else blocks


def _item(players: Players, item: StoryItem, detail: _Detail) -> str:
    prose = glimpse(item.prose, detail.excerpt) if item.prose and detail.excerpt else None
    match item:
        case Note():
            return lines(prose, _byline(joined(["—", captions.byline(item, players)])))
        case Aside():
            told_by = _byline(captions.byline(item, players)) if prose else None
            return lines(_sentence(item), prose, told_by)
        case Beat(roll=roll):
            turn = _(_TURNS[item.turn]) if item.turn else None
            facts = [outcome_label(roll), escape(roll.who.name), turn]
            want = str(roll.want or "")
            if not detail.notes and len(want) > _SHORT_WANT:
                want = want[:_SHORT_WANT].rstrip() + "…"
            shown = _last(item.notes, detail.notes)
            notes = [note_line(escape(players.name(note.by)), note) for note in shown]
            if more := len(item.notes) - len(shown):
                notes.append(small(more_notes(more)))
            if prose:
                told_by = _("told by {player}", player=escape(captions.teller(item, players)))
                return lines(prose, small(joined([*facts, escape(want), told_by], " · ")), *notes)
            outcome = f"**{joined(facts, ' · ')}**"
            return lines(labelled(outcome, escape(want)) if want else outcome, *notes)


def _last(items: Sequence[_Item], count: int) -> Sequence[_Item]:
    return items[-count:] if count else ()


def _more(count: int) -> str | None:
    if not count:
        return None
    return ngettext(
        "And {count} more, in the chronicle.", "And {count} more, in the chronicle.", count
    )


def _sentence(aside: Aside) -> str:
    return escape(written(aside.phrase))


def _byline(phrase: str) -> str:
    return small(escape(phrase))


def _loose(entries: list[Entry], earlier: OpenEnds, stand_ins: StandIns) -> str:
    """The loose ends that this session left open, even if a later one tied them off."""
    own = loose_ends(entries)
    shown = [*reversed(earlier.shown), *own][-ENDS_IN_A_RECAP:]
    if not shown:
        return ""
    older = earlier.total + len(own) - len(shown)
    more = ngettext("And {count} older one.", "And {count} older ones.", older)
    named = (e._replace(bargainer=e.bargainer and stand_ins.character(e.bargainer)) for e in shown)
    listed = (loose_end_line(end, _LOOSE_END) for end in named)
    return lines(_("**Loose ends**"), *listed, small(more) if older else None)
