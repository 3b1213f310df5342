"""What the channel is told about the story. Notes, posts and write-ups go in quietly."""

from bot.cards.announcement import Announcement
from bot.ui.markdown import excerpt
from bot.ui.markup import escape, small
from rules.model import events, limits
from rules.model.phrases import _


def announce(
    news: Announcement, event: events.Noted | events.SceneOpened | events.WrittenUp | events.TiedOff
) -> None:
    match event:
        case events.SceneOpened():
            news.say(f"### 🎬 {escape(event.title)}")
        case events.TiedOff():
            end = excerpt(event.text, limits.LINE)
            news.say(small("🧵 " + _("{player} ties off: {end}", player=news.actor, end=end)))
        case events.Noted() | events.WrittenUp():
            pass
