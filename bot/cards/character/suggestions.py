"""What the others write for a draft: single suggestions, and the lists of Tell it."""

from collections.abc import Iterator
from itertools import accumulate

from bot.cards.character.trait_lines import briefly
from bot.cards.names import player_name, player_names
from bot.ui.card import MOST_OPTIONS, Button, Menu, Option, lines, menu
from bot.ui.controls import does
from bot.ui.markup import countdown, escape, small
from rules.actions.suggestions import still_listening
from rules.model import limits
from rules.model.phrases import _, joined, ngettext
from rules.model.state import Character, Game

_MENUS = limits.SUGGESTIONS // MOST_OPTIONS
_BETWEEN = " · "
_AROUND_A_LIST = 40
"""Characters kept for a list's author, its count of hidden Traits and a ragged last line."""


def write_list_button(draft: Character) -> Button:
    return Button(_("Write a list"), does("write_list", draft.id), "primary")


def suggested(game: Game, draft: Character, room: int | None = None) -> str:
    """Each player's list. If they take over `room` characters, the longest are cut short."""
    lists: dict[int, list[str]] = {}
    for trait in draft.suggestions:
        lists.setdefault(trait.name.by, []).append(briefly(trait))
    shown = {}
    for done, (by, traits) in enumerate(sorted(lists.items(), key=lambda each: _length(each[1]))):
        shown[by] = traits if room is None else _first(traits, room // (len(lists) - done))
        room = None if room is None else room - _length(shown[by]) - _AROUND_A_LIST
    return lines(*(_list(game, by, shown[by], len(traits)) for by, traits in lists.items()))


def _length(traits: list[str]) -> int:
    return len(_BETWEEN.join(traits))


def _first(traits: list[str], room: int) -> list[str]:
    ends = accumulate(len(trait) + len(_BETWEEN) for trait in traits)
    return traits[: max(1, sum(end <= room - _AROUND_A_LIST for end in ends))]


def _list(game: Game, by: int, shown: list[str], length: int) -> str:
    left_out = length - len(shown)
    more = ngettext("{count} more", "{count} more", left_out) if left_out else None
    traits = joined([*map(escape, shown), more], _BETWEEN)
    return _("**{player} suggests:** {traits}", player=player_name(game, by), traits=traits)


def tell_it_lines(game: Game, teller: int, draft: Character) -> str | None:
    if draft.hearing is None:
        return None
    deadline, waiting = draft.hearing.deadline, still_listening(game, teller)
    name = player_name(game, teller)
    return lines(
        "🎙️ " + _("**{player} tells it.** List the Traits that you like.", player=name),
        "⏳ " + _("{players} to write", players=player_names(game, waiting)),
        small(
            _("The lists are revealed {time}, or when all are in.", time=countdown(deadline))
            if deadline
            else _("The lists are revealed when all are in.")
        ),
    )


def suggestion_menus(game: Game, draft: Character) -> Iterator[Menu | None]:
    options = [
        Option(briefly(s), s.id, _("From {player}", player=game.name_of(s.name.by)))
        for s in draft.suggestions
    ]
    for part in range(_MENUS):
        control = does("take_suggestion", draft.id, part)  # Each menu needs its own `custom_id`.
        yield menu(_("Take a suggestion"), control, options[part * MOST_OPTIONS :])
