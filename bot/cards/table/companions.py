"""The companions' buttons, and what the channel is told as they come and go."""

from bot.cards import buttons
from bot.cards.announcement import Announcement
from bot.ui.card import Button, Card, rows, when
from bot.ui.controls import does
from bot.ui.markup import escape
from rules.actions.companions import room_for_companions
from rules.model import events
from rules.model.phrases import _, joined, listed, ngettext
from rules.model.state import Game


def invite_button(game: Game) -> Button | None:
    return when(room_for_companions(game), Button(_("Play with companions"), does("companions")))


def dismiss_button(game: Game) -> Button | None:
    return when(game.companions, Button(_("Dismiss"), does("no_companions")))


def announce_seats(news: Announcement, event: events.SeatChanged) -> None:
    """Post one message for all the companions who join or leave in a step."""
    was, now = ({p.id: p for p in game.companions} for game in (news.before, news.game))
    moved = [player for number, player in (was | now).items() if (number in was) != (number in now)]
    if not moved or event.player != moved[-1].id:
        return
    names = listed(escape(player.name) for player in moved)
    if event.change != "joined":
        news.say(
            ngettext(
                "{names} leaves the table.", "{names} leave the table.", len(moved), names=names
            )
        )
    elif not any(person.in_play for person in news.game.people):
        joins = ngettext(
            "{names} will play with you.", "{names} will play with you.", len(moved), names=names
        )
        first = _("Choose your knight first, and press **Ready** on its card.")
        news.say(Card(joined([joins, first]), controls=rows(*buttons.ways_in())))
