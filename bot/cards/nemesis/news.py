"""The server's news channel, and its lines."""

from bot.cards.lasting import LastingCard
from bot.cards.live import closed_line
from bot.cards.nemesis.moment import headline, undone_line
from bot.ui.card import Card, line, lines
from bot.ui.markup import escape
from rules.model.base import find
from rules.model.phrases import N_, _
from rules.model.state import Game, Moment
from rules.store import Table


class NewsCard(LastingCard[Moment]):
    """A line in the news channel. It is a live card so that an undo or erasure edits it."""

    kind = "news"
    label = N_("News of a villain")

    def _find(self, game: Game) -> Moment | None:
        return find(game.moments, self.number)

    def _draw(self, table: Table, moment: Moment) -> Card:
        if not table.game.settings.gallery:
            return closed_line(_(self.label))
        if moment.is_undone:
            return line(undone_line(moment))
        return line(lines(f"📯 **{escape(table.game.name)}**", headline(moment)))


def news_channel_card(*, is_on: bool) -> Card:
    if is_on:
        return line("📯 " + _("This channel now has the server’s news of shared villains."))
    return line("📯 " + _("The server’s news of shared villains is turned off."))
