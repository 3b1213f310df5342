"""What the channel is told about a session's end and its corrections."""

from bot.cards.announcement import Announcement, add_event
from bot.cards.nemesis.announcements import cards_brought_back
from bot.cards.session.roll_call import RollCallCard, RollCallPing
from bot.cards.session.undoing import what_undo_changes
from bot.ui.card import lines
from bot.ui.markup import escape
from rules.model import events
from rules.model.attention import is_idle
from rules.model.phrases import N_, _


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
    """Whether `auto` pings for this roll call: not for a repeat, unless the last went idle."""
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
    """`card_that_closes` gives its card."""
