"""What a book holds and in what order, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.chronicle import captions
from bot.chronicle.characters import Role, cast_of
from bot.chronicle.chart import Strip, strips
from bot.chronicle.family import Branch, family_tree
from bot.chronicle.lineage import History, histories
from bot.chronicle.players import Players
from bot.chronicle.story import retell
from bot.chronicle.story_items import StoryItem
from rules.model.events import Entry, standing
from rules.model.phrases import N_, _
from rules.model.rulesets import RuleSet
from rules.model.state import Game
from rules.model.text import Name

Item = Role | Branch | Strip | StoryItem


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    lead: str
    items: Sequence[Item]
    gist: str = ""
    """A few words for the table of contents."""

    @property
    def anchor(self) -> str:
        """The link target that Markdown viewers derive from the title."""
        return self.title.lower().replace(",", "").replace(" ", "-")

    def continued(self) -> "Chapter":
        return replace(self, title=_("{title}, continued", title=self.title))


@dataclass(frozen=True, slots=True)
class Book:
    title: Name
    subtitle: str
    summary: str
    dates: str
    ruleset: RuleSet
    players: Players
    chapters: Sequence[Chapter]


def outline(game: Game, entries: list[Entry], session: int | None) -> Book:
    """One session's book shows the cast and the Nemeses as they stood at its end."""
    first, last = (0, None) if session is None else (session, session)
    so_far = [entry for entry in standing(entries) if last is None or entry.session <= last]
    present = game if session in (None, game.session) else None
    sessions = [told for told in retell(so_far) if told.number >= first]
    roles = [role for role in cast_of(so_far, present) if (role.left_in or first) >= first]
    chapters = [
        Chapter(_("The cast"), "", roles, captions.cast_size(roles)),
        Chapter(
            _("The Nemeses"),
            _("A Nemesis that is crossed off may leave two heirs."),
            family_tree(_nemeses(so_far, present)),
        ),
        Chapter(_("The Pools"), _("The dice that each character held."), _chart(so_far, first)),
        *(
            Chapter(
                _("Session {session}", session=told.number),
                captions.dates([told]),
                told.items,
                captions.tally(told.scenes),
            )
            for told in sessions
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
        ruleset=game.ruleset,
        players=Players(game, entries),
        chapters=[chapter for chapter in chapters if chapter.items],
    )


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
