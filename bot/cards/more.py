"""What is behind More: in private, only what this person may do now."""

from bot.cards.buttons import help_button, join_button, sheet_button
from bot.ui.card import Button, Card, Controls, controls, row, rows, when
from rules.model.phrases import _
from rules.model.state import Game


def more_card(
    game: Game,
    player: int,
    text: str,
    *buttons: Button | None,
    menus: Controls = (),
    for_anyone: Button | None = None,
) -> Card:
    if not game.seated(player):
        way_in = row(when(game.has_free_seat, join_button()), for_anyone, help_button())
        return Card(_("You are watching this game."), controls=controls(way_in))
    always = row(when(game.character_of(player), sheet_button()), for_anyone, help_button())
    return Card(text, controls=controls(*rows(*buttons), *menus, always))


def may_call_a_nemesis(game: Game) -> bool:
    return any(nemesis.encounter is None for nemesis in game.nemeses)
