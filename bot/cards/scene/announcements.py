"""What the channel is told about a scene."""

from bot.cards.announcement import Announcement, add_event
from bot.cards.scene.card import SceneCard, ScenePing
from rules.model import events
from rules.model.base import find


@add_event.register
def _opened(event: events.SceneOpened, news: Announcement) -> None:
    card = SceneCard(event.scene or 0)
    if card.is_open(news.before):
        news.update(card)
    else:
        news.post(card)
    _fetch_setter(news, card.number)


@add_event.register
def _changed(event: events.SceneChanged, news: Announcement) -> None:
    if news.subject is None:  # A setter's leaving hands a scene on, and is the news itself.
        news.update(SceneCard(event.scene))
    _fetch_setter(news, event.scene)


def _fetch_setter(news: Announcement, scene_id: int) -> None:
    """Ping the scene's setter once. There is no reminder, as the bot cannot see their post."""
    was, now = find(news.before.scenes, scene_id), find(news.game.scenes, scene_id)
    if now and now.setter and not now.is_under_way and now.setter != (was and was.setter):
        news.ping([now.setter], ScenePing(scene_id), now.place)
