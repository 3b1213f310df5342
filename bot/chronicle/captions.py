"""The book's own words, which both formats share."""

from collections.abc import Sequence
from datetime import date

from bot.chronicle.characters import Role
from bot.chronicle.chart import Strip
from bot.chronicle.family import Branch
from bot.chronicle.phrases import Phrase, joined
from bot.chronicle.players import Players
from bot.chronicle.story_items import Scene, Session
from rules.model.state import Handful, PoolMove, Roll
from rules.model.text import Text
from rules.model.words import counted, n_dice

ABOUT_THE_TREE = "A Nemesis that is crossed off may leave two heirs."
ABOUT_THE_CHART = "The dice that each character held."
COLOPHON = (
    "This story belongs to the people who played it. They won a roll whenever any die showed a 1, "
    "which is marked here with a star.",
    "Poolaris was posted as a rough draft by Chris on The Forge in 2006. It joins the dice of "
    "James V. West’s The Pool, with parts of Mike Holmes’s Anti-Pool and of West’s The Questing "
    "Beast, to the setting of Ben Lehman’s Polaris.",
    "This record was kept by the Poolaris bot, which is unofficial and copies none of their text.",
)

_OUTCOMES = {
    "victory": "Victory",
    "failure": "Failure",
    "survives": "Survives",
    "dies": "Dies",
    "accepts": "Accepts death",
}
_TURNS = {
    None: "",
    "traded": "The Monologue was traded for a die.",
    "cut_short": "The Monologue was cut short.",
    "deadly": "The failure was held deadly.",
}
_FATES = {"died": "Died", "retired": "Retired", "faded": "Faded from the story"}


def outcome(scene: Scene) -> str:
    words = _OUTCOMES[scene.roll.outcome]
    return f"{words} at death’s door" if scene.roll.outcome in ("survives", "dies") else words


def turn(scene: Scene) -> str:
    return _TURNS[scene.turn]


def stakes(roll: Roll) -> list[tuple[str, Phrase]]:
    named: list[tuple[str, Text | None]] = [
        ("Wants", roll.want),
        ("Would avoid", roll.avoid),
        ("Trait", roll.trait),
        *(("Bargain", bargain) for bargain in roll.bargains),
    ]
    return [(label, (text,)) for label, text in named if text]


def source(handful: Handful, players: Players) -> Phrase:
    match handful.source:
        case "story":
            return ("Lent by ", players.name(handful.player))
        case "stake":
            return ("Staked by ", players.name(handful.player))
        case own:
            return ({"trait": "Trait", "gm": "GM", "gamble": "Gamble"}[own],)


def dice_cast(roll: Roll) -> str:
    if roll.outcome == "accepts":
        return "No roll"
    return n_dice(len(roll.faces)) if roll.faces else "No dice"


def pools(moves: Sequence[PoolMove]) -> Phrase:
    return joined(((move.who.name, f" {move.before} → {move.after}") for move in moves), " · ")


def byline(scene: Scene, players: Players) -> Phrase:
    if scene.author is None:
        return ()
    author = players.name(scene.author)
    if scene.roll.outcome in ("dies", "accepts"):
        return ("Last Monologue, by ", author)
    if scene.roll.outcome == "victory" and scene.turn != "traded":
        return ("Monologue of Victory, by ", author)
    return ("Told by ", author)


def standing_of(role: Role, players: Players) -> Phrase:
    state = f"Pool {role.character.pool}"
    if role.fate:
        state = f"{_FATES[role.fate]} in session {role.left_in}"
    return ("Played by ", players.name(role.player), f" · {state}")


def record_of(branch: Branch) -> Phrase:
    history = branch.history
    facts: list[Phrase] = [("Heir to ", branch.forebear)] if branch.forebear else []
    if sessions := list(history.appearances):
        when = f"session {sessions[0]}"
        if len(sessions) > 1:
            when = f"sessions {sessions[0]} to {sessions[-1]}"
        facts.append((f"Appeared {_times(sum(history.appearances.values()))}, in {when}",))
    if history.defeats:
        facts.append((f"Defeated {_times(history.defeats)}",))
    fate = f"Crossed off in session {history.crossed_off_in}" if history.crossed_off else "At large"
    return joined([*facts, (fate,)], " · ")


def course_of(strip: Strip) -> str:
    held = strip.pools
    last = "died with" if strip.died else "last held"
    return f"Began with {held[0]}, ranged from {min(held)} to {max(held)}, {last} {held[-1]}"


def cast_size(roles: Sequence[Role]) -> str:
    return counted(len(roles), "character")


def tally(scenes: Sequence[Scene]) -> str:
    conflicts = counted(sum(not scene.is_final for scene in scenes), "conflict")
    deaths = sum(scene.roll.outcome in ("dies", "accepts") for scene in scenes)
    return f"{conflicts} · {counted(deaths, 'death')}" if deaths else conflicts


def summary(sessions: Sequence[Session]) -> str:
    if not sessions:
        return "Nothing has been told yet."
    told = tally([scene for session in sessions for scene in session.scenes])
    return f"{counted(len(sessions), 'session')} · {told}" if len(sessions) > 1 else told


def dates(sessions: Sequence[Session]) -> str:
    if not sessions:
        return ""
    first, last = _day(sessions[0].first_at), _day(sessions[-1].last_at)
    return first if first == last else f"{first} to {last}"


def _day(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")
