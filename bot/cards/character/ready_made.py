"""The ready-made knights that a table can still choose from."""

from collections.abc import Iterable

from bot.lore.knights import Knight, knights
from bot.ui.card import Card, Option, controls, lines, menu
from bot.ui.controls import does
from rules.model.names import fold
from rules.model.phrases import _
from rules.model.state import Character, Game


def ready_made_card(free: Iterable[Knight]) -> Card:
    options = (Option(knight.name, knights().index(knight), knight.epithet) for knight in free)
    return Card(
        head=lines(
            "### " + _("Ready-made knights"),
            _("Choose one and play at once. You can still change anything."),
        ),
        controls=controls(menu(_("Choose a knight"), does("pick"), options)),
    )


def free_knights(game: Game, dead: Iterable[Character] = ()) -> list[Knight]:
    taken = {fold(character.name.text) for character in (*game.characters, *dead)}
    return [knight for knight in knights() if fold(knight.name) not in taken]


def knight_behind(character: Character) -> Knight | None:
    return next((knight for knight in knights() if knight.name == character.name.text), None)
