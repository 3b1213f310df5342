"""Controls that appear on more than one subject's cards. Each begins something afresh."""

from bot.ui.card import Button
from bot.ui.controls import Address, does
from rules.model.phrases import _
from rules.model.state import Game


def start_button() -> Button:
    return Button(_("Start a game"), does("start"), "primary")


def join_button() -> Button:
    return Button(_("Join"), does("join"), "success")


def create_button() -> Button:
    return Button(_("Create a character"), does("create"))


def ready_made_button() -> Button:
    return Button(_("Ready-made"), does("ready_made"), "primary")


def new_conflict_button() -> Button:
    return Button(_("New conflict"), does("declare"), "primary")


def table_button() -> Button:
    return Button(_("Show the table"), does("table"))


def more_button(card: Address) -> Button:
    return Button(_("More"), does("more", card))


def sheet_button() -> Button:
    return Button(_("Sheet"), does("own_sheet"))


def help_button() -> Button:
    return Button(_("How to play"), does("help", "now"))


def call_nemesis_button() -> Button:
    return Button(_("Call a Nemesis"), does("choose_nemesis"))


def previously_button(game: Game) -> Button | None:
    session = game.session if game.tally.rolls else game.last_tally and game.session - 1
    return Button(_("Previously…"), does("previously", session, 1)) if session else None


def write_up_button(session: int) -> Button:
    return Button(_("Write it up"), does("edit_write_up", session))


def mark_away_button(player: int) -> Button:
    return Button(_("Mark away"), does("mark_away", player))
