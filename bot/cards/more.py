"""The private More panel, which has only what this person may do now."""

from bot.cards import buttons
from bot.ui.card import Button, Card, Controls, controls, row, rows, when
from rules.model.phrases import _
from rules.model.state import Game


def organisers_advice() -> str:
    return _(
        "**You host, and have no seat,** so no roll waits for you. `/poolaris nemesis add` gives "
        "the party an enemy, and `/poolaris game settings` changes the table."
    )


def more_card(
    game: Game,
    player: int,
    text: str,
    *offered: Button | None,
    menus: Controls = (),
    for_anyone: Button | None = None,
    for_the_organiser: Controls = (),
) -> Card:
    if not game.seated(player):
        way_in = row(when(game.has_free_seat, buttons.join()), for_anyone, buttons.how_to_play())
        if game.is_organiser(player):
            return Card(organisers_advice(), controls=controls(*for_the_organiser, way_in))
        return Card(_("You are watching this game."), controls=controls(way_in))
    always = row(
        when(game.character_of(player), buttons.sheet()), for_anyone, buttons.how_to_play()
    )
    return Card(
        text,
        controls=controls(
            *rows(when(player == game.gm, buttons.next_scene(game)), *offered), *menus, always
        ),
    )
