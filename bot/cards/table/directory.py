"""The server's games, and what can be done to one from afar: joining it, or managing it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.cards import buttons
from bot.cards.names import player_name, player_names
from bot.cards.table.welcome import rules_and_pace
from bot.ui.card import Button, Card, Option, controls, lines, menu, row, when
from bot.ui.controls import does
from bot.ui.markup import countdown, escape, small
from bot.ui.paging import page_line, turning
from rules.actions.waits import still_awaited
from rules.model.memory import is_owed
from rules.model.phrases import _, joined, ngettext
from rules.model.state import Game
from rules.store import Table

ON_A_PAGE = 3


class Listing(NamedTuple):
    id: int
    game: Game | None
    """None if the game is unreadable."""
    channel: int | None
    """None if the channel has been deleted."""
    last_play: datetime | None
    may_manage: bool
    may_play: bool


def directory_card(listings: Sequence[Listing], number: int, pages: int) -> Card:
    options = (Option(_name(each.game), each.id) for each in listings if each.may_manage)
    return Card(
        head="### " + _("This server’s games"),
        body=tuple(map(_entry, listings)) or (_("There is none that you can see."),),
        foot=page_line(number, pages),
        controls=controls(
            menu(_("Export, move or delete…"), does("manage"), options),
            turning(does("games"), number, pages),
        ),
    )


def manage_card(listing: Listing) -> Card:
    is_readable = listing.game is not None
    return Card(
        head=_entry(listing),
        controls=controls(
            row(
                when(is_readable, Button(_("Export"), does("export_game", listing.id))),
                when(is_readable, Button(_("Move here"), does("move_here", listing.id))),
                Button(_("Delete"), does("ask_delete_game", listing.id), "danger"),
            ),
            row(Button(_("Back to the list"), does("games", 1))),
        ),
    )


def with_free_seats(help_card: Card, listings: Sequence[Listing], more: int | None) -> Card:
    """The help of a channel with no game, with the tables that its reader could join."""
    further = when(more, Button(_("More tables"), does("free_seats", more or 0)))
    if not listings:
        return replace(help_card, controls=controls(row(further), *help_card.controls))
    numbered = list(enumerate(listings, 1))  # Games may share a name.
    options = (
        Option(f"{n} · {_name(each.game)}", each.id, rules_and_pace(each.game))
        for n, each in numbered
        if each.game
    )
    return Card(
        head=_("**These tables have a free seat.**"),
        body=tuple(f"{n} · {_entry(each, with_waits=False)}" for n, each in numbered),
        controls=controls(
            menu(_("Join a table…"), does("sit"), options),
            row(further, buttons.start(), Button(_("How to play"), does("help", "example"))),
        ),
    )


def seated_card(table: Table, player: int) -> Card:
    """The receipt for joining from the list. No controls: they work only in the game's channel."""
    game, channel = table.game, f"<#{table.home.channel}>"
    if game.character_of(player):
        advice = _("Go to {channel}, where your character is waiting.", channel=channel)
    else:
        advice = _(
            "Go to {channel}, and press **Ready-made** there to take a knight.", channel=channel
        )
    return Card("### " + _("Welcome to {game}", game=escape(game.name)), (advice,))


def _name(game: Game | None) -> str:
    return str(game.name) if game else _("A game that cannot be read")


def _entry(listing: Listing, *, with_waits: bool = True) -> str:
    game = listing.game
    place = f"<#{listing.channel}>" if listing.channel else _("its channel is gone")
    head = f"**{escape(_name(game))}** · {place}"
    if game is None:
        return head
    free = ngettext("{count} free seat", "{count} free seats", game.free_seats)
    facts = [
        _("host: {player}", player=player_name(game, game.host)) if game.host else _("no host"),
        _("ended") if game.ended else free,
        _("session {session}", session=game.session),
        _("last play {time}", time=countdown(listing.last_play)) if listing.last_play else None,
    ]
    awaited = _awaited(game)
    waits = (
        "⏳ " + _("waits for {players}", players=player_names(game, awaited)) if awaited else None
    )
    return lines(head, small(lines(joined(facts, " · "), waits if with_waits else None)))


def _awaited(game: Game) -> list[int]:
    players = [
        p
        for roll in game.conflicts + game.doors
        for p in still_awaited(game, roll) or [roll.player]
    ]
    players += [result.narrator for result in game.results if is_owed(game, result)]
    players += [request.player for request in game.summonses]
    players += [game.host] if game.papers and game.host else []
    return [] if game.ended else list(dict.fromkeys(players))
