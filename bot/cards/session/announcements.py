"""What the channel is told about a session's end and its corrections."""

from bot.cards import buttons
from bot.cards.announcement import Announcement, add_event
from bot.cards.names import character_name, pool_lines
from bot.cards.nemesis.announcements import cards_brought_back
from bot.cards.session.roll_call import RollCallCard, RollCallPing
from bot.cards.session.undoing import what_undo_changes
from bot.cards.table.card import tally_in_words
from bot.ui.card import Button, Card, lines, paragraphs, rows
from bot.ui.controls import does
from bot.ui.markup import escape, small
from rules.model import events
from rules.model.attention import is_idle
from rules.model.phrases import N_, _, listed
from rules.model.rulesets import TOP_UP


@add_event.register
def _undone(event: events.Undone, news: Announcement) -> None:
    head = "↩️ " + _("{player} undoes the last step.", player=news.actor)
    news.say(lines(head, what_undo_changes(news.before, news.game, news.moves_of(event))))
    for card in cards_brought_back(news.before, news.game):
        news.post(card)


@add_event.register
def _roll_called(event: events.RollCalled, news: Announcement) -> None:
    card = RollCallCard(event.roll_call)
    if call := news.game.roll_call:
        news.post(card)
        silent = (player.id for player in news.game.players if player.id not in call.answered)
        news.ping(silent, RollCallPing(call.id), insist=_is_a_fresh_roll_call(news))
    else:
        news.update(card, _("{player} begins the session.", player=news.actor))


def _is_a_fresh_roll_call(news: Announcement) -> bool:
    """Under `auto` it pings once, but one that was left open on another night counts as new."""
    was, now = news.before, news.outcome.entry.at
    is_repeated = was.roll_call and not all(is_idle(was, p, now) for p in was.roll_call.answered)
    return news.game.settings.pings == "auto" and not is_repeated


@add_event.register
def _adjusted(event: events.Adjusted, news: Announcement) -> None:
    change = (
        N_("{name}’s Pool: {before} → {after}")
        if event.nemesis is None
        else N_("{name}’s Bonus: +{before} → +{after}")
    )
    text = lines(
        "🛠️ " + _("{player} makes an adjustment.", player=news.actor),
        _(change, name=escape(event.name), before=event.before, after=event.after),
        _("**Reason:** {reason}", reason=escape(event.reason)),
    )
    news.say(text)


@add_event.register
def _ended(event: events.SessionEnded, news: Announcement) -> None:
    game, moves = news.game, news.moves_of(event)
    low = [door.player for door in game.doors if game.pool_of(door.player) < TOP_UP]
    unraised = _(
        "No top-up at death’s door: {names}.",
        names=listed(character_name(game, player) for player in low),
    )
    ended = Card(
        head=lines(
            "### 🌙 " + _("Session {session} ends", session=event.session),
            _("It brought {tally}.", tally=tally_in_words(event.tally)),
        ),
        body=paragraphs(lines(pool_lines(moves), unraised if low else None)),
        foot=small(_("Session {session} has begun.", session=event.session + 1)),
        controls=rows(Button(_("Chronicle"), does("chronicle")), buttons.roll_call()),
    )
    news.say(ended)
