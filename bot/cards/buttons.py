"""Buttons that appear on more than one card."""

from bot.ui.card import Button, Menu, Option, menu
from bot.ui.controls import does
from bot.ui.markup import percent
from rules.model.names import title
from rules.model.state import Game
from rules.model.words import n_dice

START = Button("Start a game", does("start"), "primary")
JOIN = Button("Join", does("join"), "success")
CREATE = Button("Create a character", does("create"))
READY_MADE = Button("Ready-made", does("ready_made"), "primary")
NEW_CONFLICT = Button("New conflict", does("declare"), "primary")
SHOW_TABLE = Button("Show the table", does("table"))
HOW_TO_PLAY = Button("How to play", does("help", "now"))


def claim_menu(game: Game) -> Menu | None:
    """The imported characters. The menu refills as they are claimed."""
    options = (
        Option(title(character), character.id, f"Played by {player.name}")
        for player in reversed(game.unclaimed)
        if (character := player.character)
    )
    return menu("Claim your character", does("claim"), options)


def gamble_options(most: int, other_dice: int, chosen: int) -> list[Option]:
    return [
        Option(
            f"Gamble {dice} · {percent(other_dice + dice)}",
            dice,
            f"{n_dice(other_dice + dice)} in all",
            chosen=dice == chosen,
        )
        for dice in range(most + 1)
    ]
