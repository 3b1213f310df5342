"""Controls that appear on more than one subject's cards. Each begins something afresh."""

from bot.ui.card import Button, Style, when
from bot.ui.controls import Address, does
from rules.model.phrases import _
from rules.model.state import Game


def start() -> Button:
    return Button(_("Start a game"), does("start"), "primary")


def join() -> Button:
    return Button(_("Join"), does("join"), "success")


def create() -> Button:
    return Button(_("Create a character"), does("create"))


def ready_made() -> Button:
    return Button(_("Ready-made"), does("ready_made"), "primary")


def ways_in() -> tuple[Button, ...]:
    return ready_made(), create()


def new_conflict() -> Button:
    return Button(_("New conflict"), does("declare"), "primary")


def new_scene(game: Game, after: int, style: Style = "secondary") -> Button | None:
    """`after` is the newest scene id that the card has seen. A GM has this behind More."""
    return when(not game.ruleset.has_gm, Button(_("New scene"), does("new_scene", after), style))


def next_scene(game: Game) -> Button:
    """New scene for a card that is redrawn at every scene, and so has seen them all."""
    return Button(_("New scene"), does("new_scene", max((s.id for s in game.scenes), default=0)))


def end_session(game: Game) -> Button | None:
    return when(game.tally.rolls, Button(_("End session"), does("ask_end")))


def roll_call() -> Button:
    return Button(_("Roll call"), does("start_session"))


def table() -> Button:
    return Button(_("Show the table"), does("table"))


def more(card: Address) -> Button:
    return Button(_("More"), does("more", card))


def sheet() -> Button:
    return Button(_("Sheet"), does("own_sheet"))


def how_to_play() -> Button:
    return Button(_("How to play"), does("help", "now"))


def call_nemesis(game: Game) -> Button | None:
    any_at_large = any(nemesis.encounter is None for nemesis in game.nemeses)
    return when(any_at_large, Button(_("Call a Nemesis"), does("choose_nemesis")))


def previously(game: Game) -> Button | None:
    session = game.session if game.tally.rolls else game.last_tally and game.session - 1
    return Button(_("Previously…"), does("previously", session, 1)) if session else None


def write_up(session: int) -> Button:
    return Button(_("Write it up"), does("edit_write_up", session))


def own_notes() -> Button:
    return Button(_("Your notes"), does("own_notes", 1))


def mark_away(player: int) -> Button:
    return Button(_("Mark away"), does("mark_away", player))


def cancel() -> Button:
    return Button(_("Cancel"), does("cancel"))
