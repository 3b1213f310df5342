"""The book's own words, which every format shares."""

from collections.abc import Iterator, Sequence
from datetime import date

from babel.dates import format_date

from bot.chronicle.characters import Fate, Role
from bot.chronicle.chart import Strip
from bot.chronicle.family import Branch
from bot.chronicle.lineage import Record
from bot.chronicle.loose_ends import LooseEnd
from bot.chronicle.players import Players
from bot.chronicle.stand_ins import is_told
from bot.chronicle.story_items import Aside, Beat, Note, Scene, Session, StoryItem
from rules.model.base import NOBODY
from rules.model.phrases import N_, Phrase, _, joined, labelled, n_dice, ngettext, spoken
from rules.model.state import Handful, PoolMove, Roll, Trait, Turn
from rules.model.text import Text

_TURNS: dict[Turn, str] = {
    "traded": N_("The Monologue was traded for a die."),
    "cut_short": N_("The Monologue was cut short."),
    "deadly": N_("The failure led to death’s door."),
}
_FATES: dict[Fate, str] = {
    "died": N_("Died in session {session}"),
    "retired": N_("Retired in session {session}"),
    "faded": N_("Faded from the story in session {session}"),
}
_SOURCES = {
    "story": N_("Lent by {player}"),
    "stake": N_("Staked by {player}"),
    "trait": N_("Trait"),
    "gm": N_("GM"),
    "gamble": N_("Gamble"),
}


def contents_title() -> str:
    return _("Contents")


def colophon_title() -> str:
    return _("Colophon")


def colophon() -> tuple[str, ...]:
    return (
        _(
            "This story belongs to the people who played it. They won a roll whenever any die "
            "showed a 1, which is marked here with a star."
        ),
        _(
            "Poolaris was posted as a rough draft by Chris on The Forge in 2006. It joins the dice "
            "of James V. West’s The Pool, with parts of Mike Holmes’s Anti-Pool and of West’s The "
            "Questing Beast, to the setting of Ben Lehman’s Polaris. Its Nemeses are Kenway’s "
            "add-on for The Pool (The Forge, topic 8828, November 2003)."
        ),
        _(
            "This record was kept by the Poolaris bot, which is unofficial and copies none of "
            "their text."
        ),
    )


def outcome(beat: Beat) -> str:
    facts = beat.roll.facts
    if facts.is_final and facts.is_cast:
        return _("Survives at death’s door") if facts.is_win else _("Dies at death’s door")
    return _(facts.label)


def turn(taken: Turn | None) -> str:
    return _(_TURNS[taken]) if taken else ""


def roll_line(beat: Beat) -> Phrase:
    """A roll's character and want. The outcome is set after it."""
    name, want = beat.roll.who.name, beat.roll.want
    return labelled(name, want) if is_told(want) else joined([name])


def bargains(roll: Roll) -> list[Phrase]:
    return [labelled(_("Bargain"), bargain) for bargain in roll.bargains if is_told(bargain)]


def small_print(beat: Beat) -> list[str]:
    """All that is known of a roll besides its line and its faces."""
    named = ((_("Would avoid"), beat.roll.avoid), (_("Trait"), beat.roll.trait))
    facts = [labelled(label, text) for label, text in named if is_told(text)]
    return [*facts, *filter(None, (pools(beat.moves) if beat.moves else "", turn(beat.turn)))]


def ledger_title() -> str:
    return _("The dice")


def source(handful: Handful, players: Players) -> Phrase:
    return _(_SOURCES[handful.source], player=players.name(handful.player))


def dice_cast(roll: Roll) -> str:
    if not roll.facts.is_cast:
        return _("No roll")
    return n_dice(len(roll.faces)) if roll.faces else _("No dice")


def pools(moves: Sequence[PoolMove]) -> Phrase:
    each = (joined([move.who.name, f"{move.before} → {move.after}"]) for move in moves)
    return _("Pool: {moves}", moves=joined(each, " · "))


def teller(item: StoryItem, players: Players) -> Phrase:
    author = players.name(item.prose.by if item.prose else NOBODY)
    if not isinstance(item, Aside) and item.persona:
        return _("{persona} ({player})", persona=item.persona, player=author)
    return joined([author])


def byline(item: StoryItem, players: Players) -> Phrase:
    author = teller(item, players)
    if isinstance(item, Note):
        return _("A loose end, from {author}", author=author) if item.is_loose else author
    if isinstance(item, Beat) and item.roll.facts.is_death:
        return _("Last Monologue, by {author}", author=author)
    if isinstance(item, Beat) and item.roll.outcome == "defeat":
        return _("Monologue of Defeat, by {author}", author=author)
    if isinstance(item, Beat) and item.roll.is_monologue(item.turn):
        return _("Monologue of Victory, by {author}", author=author)
    return _("Told by {author}", author=author)


def note_byline(note: Text, players: Players) -> Phrase:
    return _("Noted by {author}", author=players.name(note.by))


def told_by(prose: Text, players: Players) -> Phrase:
    return _("Told by {author}", author=players.name(prose.by))


def write_up_byline(write_up: Text, players: Players) -> Phrase:
    return _("Written up by {author}", author=players.name(write_up.by))


def scene_title(scene: Scene, *, is_first: bool) -> Phrase | None:
    if is_told(scene.title):
        return joined([scene.title])
    if scene.whose:
        return _("{name}’s scene", name=scene.whose)
    if scene.title:
        return None
    return None if is_first else _("At the table")


def session_title(session: Session) -> Phrase:
    template = N_("Session {session}: {title}") if session.title else N_("Session {session}")
    return _(template, session=session.number, title=session.title)


def origin_of(end: LooseEnd) -> Phrase:
    if end.bargainer:
        return _(
            "A bargain of {name}’s, in session {session}", name=end.bargainer, session=end.session
        )
    return _("Noted in session {session}", session=end.session)


def language() -> str:
    return spoken.get().code


def on_the_chart(session: int) -> str:
    # Translators: “session 3”, as short as can be, under a chart.
    return _("S{session}", session=session)


def spoiler() -> str:
    return _("Spoiler")


def traits_of(role: Role) -> list[Trait]:
    return [trait for trait in role.character.traits if is_told(trait.name)]


def standing_of(role: Role, players: Players) -> Phrase:
    state = _("Pool {pool}", pool=role.character.pool)
    if role.fate:
        state = _(_FATES[role.fate], session=role.left_in)
    brought = _("Brought in from paper") if role.character.is_brought else None
    return joined(
        [_("Played by {player}", player=players.name(role.player)), brought, state], " · "
    )


def record_of(branch: Branch) -> Phrase:
    history = branch.history
    facts = [
        _("Heir to {forebear}", forebear=branch.forebear) if branch.forebear else None,
        *career(history.record),
        _("Crossed off in session {session}", session=history.crossed_off_in)
        if history.crossed_off
        else _("At large"),
    ]
    return joined(facts, " · ")


def career(record: Record) -> Iterator[str]:
    calls, defeats, first, last = record
    if calls and first == last:
        yield ngettext(
            "Appeared once, in session {session}",
            "Appeared {count:,} times, in session {session}",
            calls,
            session=first,
        )
    elif calls:
        yield ngettext(
            "Appeared once, in sessions {first} to {last}",
            "Appeared {count:,} times, in sessions {first} to {last}",
            calls,
            first=first,
            last=last,
        )
    if defeats:
        yield ngettext("Defeated once", "Defeated {count:,} times", defeats)


def course_of(strip: Strip) -> str:
    template = (
        N_("Began with {first}, ranged from {least} to {most}, died with {last}")
        if strip.died
        else N_("Began with {first}, ranged from {least} to {most}, last held {last}")
    )
    held = strip.pools
    return _(template, first=held[0], least=min(held), most=max(held), last=held[-1])


def cast_size(roles: Sequence[Role]) -> str:
    return ngettext("{count:,} character", "{count:,} characters", len(roles))


def tally(beats: Sequence[Beat]) -> str:
    conflicts = sum(not beat.roll.facts.is_final for beat in beats)
    deaths = sum(beat.roll.facts.is_death for beat in beats)
    counts = [
        ngettext("{count:,} conflict", "{count:,} conflicts", conflicts),
        ngettext("{count:,} death", "{count:,} deaths", deaths) if deaths else None,
    ]
    return joined(counts, " · ")


def summary(sessions: Sequence[Session]) -> str:
    if not sessions:
        return _("Nothing has been told yet.")
    count = ngettext("{count:,} session", "{count:,} sessions", len(sessions))
    told = tally([beat for session in sessions for beat in session.beats])
    return joined([count if sessions[1:] else None, told], " · ")


def dates(sessions: Sequence[Session]) -> str:
    if not sessions:
        return ""
    first, last = _day(sessions[0].first_at), _day(sessions[-1].last_at)
    return first if first == last else _("{first} to {last}", first=first, last=last)


def _day(day: date) -> str:
    return format_date(day, "long", spoken.get().locale)
