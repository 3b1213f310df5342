"""The one card on which the companions' knights enter play."""

from bot.cards import buttons
from bot.cards.announcement import Announcement
from bot.lore.knights import knight_behind
from bot.ui.card import Card, Tone, lines, rows
from bot.ui.markup import escape, small
from rules.model.phrases import _
from rules.model.state import Player


def announce_knights(news: Announcement) -> None:
    """Post one card for all the companions' knights, once the last has entered play."""
    game = news.game
    if all(companion.in_play for companion in game.companions):
        card = Card(
            head=lines(
                "### " + _("Riding with you"),
                _("They lend dice, set your scenes and tell your failures."),
            ),
            body=(lines(*map(_knight, game.companions)),),
            controls=rows(
                buttons.new_scene(game, game.last_id, "primary"),
                buttons.new_conflict()._replace(style="secondary"),
            ),
            tone=Tone.STAR,
        )
        news.say(card)


def _knight(companion: Player) -> str | None:
    if (character := companion.character) is None:
        return None
    knight = knight_behind(character)
    return lines(
        f"**{escape(character.name)}** · {escape(companion.name)}",
        small(knight.epithet) if knight else None,
    )
