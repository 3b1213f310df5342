"""A session's recap: the prose first, scene by scene, then the bookkeeping and the loose ends."""

from collections.abc import Iterator

from bot.cards import buttons
from bot.cards.help.waiting import waiting_for
from bot.cards.result.card import note_line, outcome_and_want, outcome_label
from bot.cards.story.loose_ends import loose_end_line, loose_ends_button
from bot.chronicle import captions
from bot.chronicle.loose_ends import OpenEnds
from bot.chronicle.phrases import written
from bot.chronicle.players import Players
from bot.chronicle.readable import readable_sessions
from bot.chronicle.stand_ins import StandIns
from bot.chronicle.story_items import Aside, AsideKind, Beat, Note, Session
from bot.ui.card import Button, Card, lines, rows, when
from bot.ui.controls import does
from bot.ui.markdown import glimpse
from bot.ui.markup import escape, small
from bot.ui.paging import page_line, screenfuls, turning, within
from bot.ui.prose import ending_quotes
from rules.model.events import Entry
from rules.model.phrases import N_, _, joined, labelled, ngettext
from rules.model.state import Game, Turn
from rules.store import Table

WHERE_IT_STOPPED = 0
"""In place of a page's number: the summary if there is one, or else the story's last lines."""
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
_SUMMARY, _EXCERPT, _NOTE = 400, 140, 100
_FOLDED, _OWN_LINES, _NOTES = 3, 4, 3


def recap_card(
    session: int,
    number: int,
    reader: int | None,
    ends: OpenEnds,
    table: Table,
    entries: list[Entry],
) -> Card:
    """For a `reader`, it begins with their own character."""
    stand_ins = StandIns(table.game)
    told = _session(session, stand_ins, entries)
    game = stand_ins.filled(table.game)
    named = (
        e._replace(bargainer=e.bargainer and stand_ins.character(e.bargainer)) for e in ends.shown
    )
    ends = ends._replace(shown=list(named))
    waiting = waiting_for(game, reader) if reader else []
    blocks = [
        _own_part(game, reader, told) if reader else "",
        lines(_("**Waiting for you**"), *(text for text, _card in waiting)) if waiting else "",
        *(_story(Players(game, entries), told) if told else [_("Nothing has happened yet.")]),
        _loose(ends),
    ]
    title = f"**{escape(told.title)}**" if told and told.title else ""
    pages = screenfuls(filter(None, blocks), title)
    heading = (
        N_("So far, in session {session}")
        if session == game.session
        else N_("Previously, in session {session}")
    )
    head = lines("### 📜 " + _(heading, session=session), title)
    if number == WHERE_IT_STOPPED and pages[1:] and told and not told.write_ups:
        ending = [*_scenes(Players(game, entries), told), _loose(ends)]
        last = screenfuls(filter(None, reversed(ending)), title)[0]
        whole = Button(_("From the start"), does("recap", session, 1))
        return Card(head, ending_quotes(lines(*reversed(last))), controls=rows(whole))
    number = within(number, len(pages))
    turner = turning(does("previously" if reader else "recap", session), number, len(pages))
    is_last = number == len(pages) and not game.ended
    return Card(
        head=head,
        body=ending_quotes(lines(*pages[number - 1])),
        foot=page_line(number, len(pages)),
        links=tuple(waiting),
        controls=rows(
            *(turner.buttons if turner else ()),
            when(not game.ended and (number == 1 or is_last), buttons.write_up(session)),
            when(is_last and ends.total, loose_ends_button()),
        ),
    )


def has_story(session: int, table: Table, entries: list[Entry]) -> bool:
    return _session(session, StandIns(table.game), entries) is not None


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
    latest = small(lines(*events[-_OWN_LINES:]))
    if character is None:
        return latest
    name, pool = escape(character.name), character.pool
    return lines(_("**You are {name},** with a Pool of {pool}.", name=name, pool=pool), latest)


def _story(players: Players, told: Session) -> Iterator[str]:
    for prose in told.write_ups:
        byline = _byline(captions.summary_byline(prose, players))
        yield lines(glimpse(prose, _SUMMARY), byline)
    yield from _scenes(players, told)
    yield _folded([i for i in told.items if isinstance(i, Aside) and i.kind in _BOOKKEEPING])


def _scenes(players: Players, told: Session) -> Iterator[str]:
    for index, scene in enumerate(told.scenes):
        title = captions.scene_title(scene, is_first=index == 0)
        heading = f"🎬 **{escape(title)}**" if title else ""
        blocks = [block for item in scene.items if (block := _retold(players, item))]
        yield from [lines(heading, *blocks[:1]), *blocks[1:]] if blocks or scene.title else []


def _retold(players: Players, item: Beat | Note | Aside) -> str:
    prose = [glimpse(item.prose, _EXCERPT)] if item.prose else []
    match item:
        case Note():
            return lines(*prose, _byline(captions.byline(item, players)))
        case Aside() if item.kind in _BOOKKEEPING:
            return ""
        case Aside():
            told_by = _byline(captions.told_by(item.prose, players)) if item.prose else None
            return lines(_sentence(item), *prose, told_by)
        case Beat(roll=roll):
            facts = [
                outcome_label(roll),
                escape(roll.who.name),
                _(_TURNS[item.turn]) if item.turn else None,
            ]
            want = escape(roll.want) if roll.want else None
            notes = (note_line(escape(players.name(n.by)), n) for n in item.notes[-_NOTES:])
            teller = captions.teller(item, players) if prose else None
            told_by = _("told by {player}", player=escape(teller)) if teller else None
            if prose:
                return lines(*prose, small(joined([*facts, want, told_by], " · ")), *notes)
            outcome = f"**{joined(facts, ' · ')}**"
            return lines(labelled(outcome, want) if want else outcome, *notes)


def _sentence(aside: Aside) -> str:
    return escape(written(aside.phrase))


def _byline(phrase: str) -> str:
    return small(escape(phrase))


def _folded(bookkeeping: list[Aside]) -> str:
    """The latest few, but entrances and top-ups only where there is room."""
    shown = sorted(bookkeeping, key=lambda aside: aside.kind not in ("entered", "top_up"))[
        -_FOLDED:
    ]
    more = len(bookkeeping) - len(shown)
    rest = ngettext(
        "And {count} more, in the chronicle.", "And {count} more, in the chronicle.", more
    )
    return small(lines(*(_sentence(aside) for aside in shown), rest if more else None))


def _loose(ends: OpenEnds) -> str:
    if not ends.shown:
        return ""
    older = ends.total - len(ends.shown)
    more = ngettext("And {count} older one.", "And {count} older ones.", older)
    listed = (loose_end_line(end, _NOTE) for end in reversed(ends.shown))
    return lines(_("**Loose ends**"), *listed, small(more) if older else None)
