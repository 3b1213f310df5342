"""What a book holds and in what order, whatever its format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import groupby

from bot.chronicle import captions
from bot.chronicle.arcs import Turning, arcs, sagas
from bot.chronicle.characters import Role, cast_of
from bot.chronicle.chart import Strip, strips
from bot.chronicle.epilogues import Epilogue, epilogues
from bot.chronicle.event_sentences import entrance
from bot.chronicle.family import Branch, family_tree
from bot.chronicle.lineage import History, histories
from bot.chronicle.loose_ends import LooseEnd, loose_ends
from bot.chronicle.players import Players
from bot.chronicle.readable import readable_sessions
from bot.chronicle.scenes import CLOSING
from bot.chronicle.stand_ins import StandIns
from bot.chronicle.story_items import Aside, Beat, Note, Session, StoryItem
from rules.model.events import Entry, standing
from rules.model.phrases import N_, Phrase, _, joined
from rules.model.state import Game
from rules.model.text import Name, Narration


@dataclass(frozen=True, slots=True)
class Heading:
    """The heading of a scene or a saga."""

    title: Phrase


@dataclass(frozen=True, slots=True)
class WriteUp:
    prose: Narration


@dataclass(frozen=True, slots=True)
class Ledger:
    """The dice and Pools behind an item, for a format that cannot fold them away."""

    item: Beat | Aside
    is_first: bool


_Entry = Role | Branch | Strip | Turning | LooseEnd | Epilogue
Item = StoryItem | Heading | WriteUp | Ledger | _Entry


@dataclass(frozen=True, slots=True)
class Chapter:
    key: str
    title: Phrase
    lead: str
    items: Sequence[Item]
    gist: str = ""
    """A few words for the table of contents."""

    def continued(self) -> "Chapter":
        return replace(self, title=_("{title}, continued", title=self.title))


@dataclass(frozen=True, slots=True)
class Book:
    title: Name
    subtitle: str
    summary: str
    dates: str
    last_at: datetime
    players: Players
    chapters: Sequence[Chapter]


def outline(game: Game, entries: list[Entry], session: int | None, *, folds: bool) -> Book:
    """The book's chapters. One session's shows the cast and Nemeses as they stood at its end.

    Unless the format `folds` the dice away beside each roll, they follow each session.
    """
    first, last = (0, None) if session is None else (session, session)
    stand_ins = StandIns(game)
    so_far = [stand_ins.filled(e) for e in standing(entries) if last is None or e.session <= last]
    game = stand_ins.filled(game)
    present = game if session in (None, game.session) else None
    sessions = [told for told in readable_sessions(so_far) if told.number >= first]
    roles = [role for role in cast_of(so_far, present) if (role.left_in or first) >= first]
    lives, nemeses = arcs(sessions), _nemeses(so_far, present)
    cast = {role.character.id for role in roles}
    chapters = [
        Chapter("the-cast", _("The cast"), "", roles, captions.cast_size(roles)),
        *(
            Chapter(
                f"session-{told.number}",
                captions.session_title(told),
                captions.dates([told]),
                list(_items_of(told, folds=folds)),
                captions.tally(told.beats),
            )
            for told in sessions
        ),
        Chapter(
            "loose-ends", _("Loose ends"), _("What the story has left open."), loose_ends(so_far)
        ),
        *(
            Chapter(
                f"arc-{role.character.id}",
                _("The arc of {name}", name=role.character.name),
                "",
                lives.get(role.character.id, ()),
            )
            for role in roles
        ),
        Chapter(
            "the-nemeses",
            _("The Nemeses"),
            _("A Nemesis that is crossed off may leave two heirs."),
            family_tree(nemeses),
        ),
        Chapter("the-sagas", _("The sagas"), "", list(_sagas(nemeses, sessions))),
        Chapter(
            "the-pools",
            _("The Pools"),
            _("The dice that each character held."),
            _chart(so_far, first),
        ),
        Chapter(
            "epilogues",
            _("Epilogues"),
            "",
            [each for each in epilogues(so_far) if each.who.character in cast],
        ),
    ]
    subtitle = (
        N_("A chronicle of {rules}")
        if session is None
        else N_("Session {session} of a chronicle of {rules}")
    )
    return Book(
        title=game.name,
        subtitle=_(subtitle, session=session, rules=game.ruleset.title),
        summary=captions.summary(sessions),
        dates=captions.dates(sessions),
        last_at=so_far[-1].at if so_far else datetime.fromtimestamp(0, UTC),
        players=Players(game, entries),
        chapters=[chapter for chapter in chapters if chapter.items],
    )


def _items_of(session: Session, *, folds: bool) -> Iterator[Item]:
    yield from map(WriteUp, session.write_ups)
    closing = [i for i in session.items if isinstance(i, Aside) and i.kind in CLOSING]
    for index, scene in enumerate(session.scenes):
        if title := captions.scene_title(scene, is_first=index == 0):
            yield Heading(title)
        told = (i for i in scene.items if not (isinstance(i, Aside) and i.kind in CLOSING))
        yield from _entering_together(told)
    if not folds:
        counted = (item for item in session.items if not isinstance(item, Note))
        moving = (item for item in counted if isinstance(item, Beat) or item.moves)
        yield from (Ledger(item, is_first=index == 0) for index, item in enumerate(moving))
    yield from closing


def _entering_together(items: Iterable[StoryItem]) -> Iterator[StoryItem]:
    def entrant(item: StoryItem) -> object:
        if isinstance(item, Aside) and item.kind == "entered":
            return item.phrase.values.get("names")
        return None

    for are_entrances, run in groupby(items, lambda item: entrant(item) is not None):
        told = list(run)
        yield from [Aside("entered", entrance(list(map(entrant, told))))] if are_entrances else told


def _sagas(nemeses: dict[int, History], sessions: list[Session]) -> Iterator[Item]:
    """The sagas of the Nemeses that have done more than be named."""
    for nemesis, turnings in sagas(sessions).items():
        if turnings[1:] and nemesis in nemeses:
            yield Heading(joined([nemeses[nemesis].name]))
            yield from turnings


def _nemeses(entries: list[Entry], present: Game | None) -> dict[int, History]:
    found = histories(entries)
    for living in present.nemeses if present else ():
        found.setdefault(living.id, History(living.id, living.name, living.bonus, living.about))
    return found


def _chart(entries: list[Entry], first_session: int) -> list[Strip]:
    earlier = cast_of([entry for entry in entries if entry.session < first_session], None)
    in_play = (role.character for role in earlier if role.fate is None)
    opening = {character.id: (character.name, character.pool) for character in in_play}
    return strips([entry for entry in entries if entry.session >= first_session], opening)
