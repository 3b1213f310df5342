"""Controls that appear on more than one subject's cards. Each begins something afresh."""

from bot.ui.card import Button
from bot.ui.controls import does
from rules.model.phrases import _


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
