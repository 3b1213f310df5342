"""What a live card or message should look like now."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.cards.live import LiveCard
from bot.cards.story.endings import (
    EndingCard,
    GameEndCard,
    RetirementCard,
    SessionEndCard,
    last_played,
)
from bot.delivery.live_messages import GameMessages, LiveMessage
from bot.jobs.runner import Jobs
from bot.storage import endings, look_ups
from bot.storage.unreadable import UnreadableGame
from bot.storage.word import news_of, word_of
from bot.ui.card import Card
from bot.ui.paging import page
from rules.engine import Engine
from rules.model.events import Entry
from rules.model.phrases import _
from rules.model.refusals import NoGame
from rules.model.state import Idea, Nemesis
from rules.store import Table


async def readable_table(engine: Engine, game_id: int) -> Table | None:
    with suppress(NoGame, UnreadableGame):
        return await engine.table(game_id)
    return None


def _history_of(card: LiveCard, table: Table | None) -> Callable[..., list[Entry]]:
    match card:
        case SessionEndCard():
            return partial(endings.about_session_end, session=card.number)
        case RetirementCard():
            return partial(endings.about_retirement, character=card.number)
        case GameEndCard() if table:
            return partial(endings.about_the_end, last_session=last_played(table.game))
        case _:
            return partial(look_ups.about_roll, roll=card.number)


def cited_by(card: LiveCard, table: Table) -> Callable[..., Sequence[object]] | None:
    """The look-up for what a card quotes from outside its game's snapshot."""
    match card.cites(table.game):
        case Idea() as idea:
            return partial(look_ups.cited_by, game_id=table.id, idea=idea)
        case Nemesis() as nemesis:
            return partial(word_of, game_id=table.id, nemeses=[nemesis])
        case [*nemeses] if nemeses:
            return partial(news_of, game_id=table.id, nemeses=nemeses)
        case _:
            return None


class Looks:
    """Draws live cards, in the language that the caller has chosen."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs

    async def of_card(
        self,
        messages: GameMessages,
        table: Table | None,
        card: LiveCard,
        last_look: Card | None = None,
    ) -> Card:
        """Draw a card, open or closed. One that lasts as history is drawn from the journal."""
        if table and (cited := cited_by(card, table)):
            card = replace(card, cited=tuple(await self._jobs.look_up(cited)))
        if known := (table and messages.draw(card, table)) or last_look:
            return known
        about = partial(_history_of(card, table), game_id=messages.game_id)
        history = await self._jobs.look_up(about) if card.is_lasting else []
        return messages.with_links(card.closed(table, history))

    async def of_message(
        self, messages: GameMessages, table: Table | None, message: LiveMessage
    ) -> tuple[Card, bool]:
        """The first page that a message should show, and whether the message is closed."""
        card, live = message.card, messages.live(message.card)
        is_open = table is not None and card.is_open(table.game)
        is_left_behind = messages.is_left_behind(message)
        if table and is_left_behind and await self._has_changed_since_a_move(table, card):
            look = card.forwarded(table)
        elif table and is_left_behind and live is message:
            look = card.left_behind(table, await self.of_card(messages, table, card))
        elif table and (is_open or card.is_lasting) and live and live is not message:
            look = card.moved(table, messages.link_to(live, _("This card has moved")))
        else:
            look = await self.of_card(messages, table, card, message.last_look)
        return page(look, 1), not is_open or live is not message or is_left_behind

    async def _has_changed_since_a_move(self, table: Table, card: LiveCard) -> bool:
        """Whether a card may hold later words, which the old channel's readers must not see."""
        if isinstance(card, EndingCard):
            return True
        ask = partial(look_ups.has_changed_since_a_move, game_id=table.id, roll=card.number)
        return card.is_lasting and await self._jobs.look_up(ask)
