"""What the channel is told about the story."""

from bot.cards.announcement import Announcement, add_event
from bot.ui.markdown import excerpt
from bot.ui.markup import small
from rules.model import events, limits
from rules.model.phrases import _


@add_event.register
def _tied_off(event: events.TiedOff, news: Announcement) -> None:
    end = excerpt(event.text, limits.LINE)
    news.say(small("🧵 " + _("{player} resolves a loose end: {end}", player=news.actor, end=end)))


@add_event.register
def _written(event: events.Noted | events.WrittenUp, news: Announcement) -> None:
    """Notes, posts and write-ups go in quietly."""
