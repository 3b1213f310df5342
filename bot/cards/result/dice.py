"""The dice as they fell: as pictures, or as text."""

from bot.cards.names import player_name
from bot.ui.card import Pictures, lines
from bot.ui.markup import escape, small
from rules.model.base import NOBODY
from rules.model.phrases import _, labelled
from rules.model.state import Game, Roll

MOST_PICTURES = 30
"""A die's emoji takes about 40 of a message's 4,000 characters."""

_LOOKS = {"trait": "trait", "story": "lent", "gm": "lent", "gamble": "gambled", "stake": "gambled"}


def dice_of(game: Game, roll: Roll, *, with_key: bool) -> Pictures | None:
    if roll.facts.is_cast and not roll.faces:
        return Pictures((), _("No dice were cast, so there is no 1."))
    groups: dict[tuple[str, int], list[int]] = {}
    for handful in roll.handfuls:
        staker = handful.player if handful.source == "stake" else NOBODY
        groups.setdefault((handful.source, staker), []).extend(handful.faces)
    names = tuple(
        tuple(f"{_LOOKS[source]}_die_{face}" for face in faces)
        for (source, _staker), faces in groups.items()
    )
    as_text = (
        labelled(_source(game, roll, *source), " ".join(map(_face, faces)))
        for source, faces in groups.items()
    )
    is_drawn = len(roll.faces) <= MOST_PICTURES
    key = colour_key(roll) if with_key else ""
    return Pictures(names if is_drawn else (), lines(*as_text), key) if groups else None


def colour_key(roll: Roll) -> str:
    """Says which colour of die is which. Stakes are the only dice of their roll, and need none."""
    names = {
        "trait": "🟦 " + _("Trait"),
        "story": "🟣 " + _("Lent"),
        "gm": "🟣 " + _("From the GM"),
        "gamble": "⬜ " + _("Gamble"),
    }
    cast = dict.fromkeys(handful.source for handful in roll.handfuls)
    return small(" · ".join(names[source] for source in cast if source in names))


def _source(game: Game, roll: Roll, source: str, staker: int) -> str:
    return {
        "trait": escape(roll.trait),
        "story": _("Lent"),
        "gm": _("From the GM"),
        "gamble": _("Gamble"),
        "stake": player_name(game, staker),
    }[source]


def _face(face: int) -> str:
    return "⭐**1**" if face == 1 else f"`{face}`"
