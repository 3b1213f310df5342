"""Recording, from a result, that a Nemesis in its scene is defeated or has escaped."""

from typing import Literal

from bot.cards import buttons
from bot.ui.card import LONGEST_LABEL, Button, Card, rows
from bot.ui.controls import Control, does
from rules.model.base import find
from rules.model.names import title
from rules.model.phrases import N_, _
from rules.model.state import Game, Nemesis, Result

Exit = Literal["defeat", "escape"]

_ALONE: dict[Exit, str] = {"defeat": N_("Defeated"), "escape": N_("Escaped")}
_NAMED: dict[Exit, str] = {"defeat": N_("Defeated: {name}"), "escape": N_("Escaped: {name}")}


def foes_of(game: Game, result: Result) -> list[Nemesis]:
    """The Nemeses that this roll faced, and that are still in the encounter.

    The latest result in a place meets newcomers instead, if it faced none and its scene is on.
    """
    if result.has_expired:
        return []
    here = [r for r in game.results if r.place == result.place and not r.has_expired]
    scene = game.scene_in(result.thread.key if result.thread else None)
    is_latest = (not here or here[-1].id == result.id) and not (scene and scene.id > result.id)
    is_open_to_any = is_latest and not result.roll.foes
    return [
        nemesis
        for nemesis in game.encounter_at(result.place)
        if is_open_to_any or find(result.roll.foes, nemesis.id)
        if max(nemesis.last_escape, nemesis.defeat.moment if nemesis.defeat else 0) < result.id
    ]


def foes_shown(game: Game, result: Result) -> tuple[tuple[int, str, int], ...]:
    """The terms of a result's exit buttons. One of a team-up leaving does not change them."""
    named = result.roll.foes if result.roll.foes[1:] else foes_of(game, result)
    return tuple((foe.id, foe.name.text, foe.bonus) for foe in named)


def exit_button(game: Game, result: Result, how: Exit) -> Button | None:
    """Defeated or Escaped. It asks which of a team-up, as a button each would fill a phone."""
    foes = foes_of(game, result)
    if not foes or (how == "defeat" and result.roll.outcome != "victory"):
        return None
    is_team_up = foes[1:] or result.roll.foes[1:]
    control = does("which_foe", result.id, how) if is_team_up else _exit(game, result, foes[0], how)
    return Button(_(_ALONE[how]), control)


def which_foe(game: Game, result: Result, how: Exit) -> Card:
    choices = (
        Button(_(_NAMED[how], name=title(foe))[:LONGEST_LABEL], _exit(game, result, foe, how))
        for foe in foes_of(game, result)
    )
    return Card(_("Which Nemesis?"), controls=rows(*choices, buttons.cancel()))


def _exit(game: Game, result: Result, foe: Nemesis, how: Exit) -> Control:
    appearance = (foe.id, game.session, foe.calls)
    return does("beat", *appearance, result.id) if how == "defeat" else does("escape", *appearance)
