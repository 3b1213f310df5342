"""A message falls behind at a moment that is too brief to catch in the real process."""

from unittest.mock import AsyncMock, Mock

from bot.cards.table.card import TableCard
from bot.delivery.editor import Editor
from bot.delivery.live_messages import GameMessages, LiveMessage
from bot.discord_api.requests import TimedOut
from bot.ui.card import Card

OPEN, MOVED = Card("Open"), Card("Moved")


def copy_of_a_card(message_id):
    return LiveMessage(TableCard(), 1, message_id, shown=OPEN.fingerprint)


def no_messages():
    return GameMessages(game_id=1, server=1, step=1, moved_at=0, by_id={})


def test_the_older_copy_closes_though_it_arrives_last():
    """A deferred reply gets its id before its card."""
    messages = no_messages()
    newer, older = messages.add(copy_of_a_card(2)), messages.add(copy_of_a_card(1))
    assert (older.is_behind, newer.is_behind) == (True, False)


async def test_a_copy_closes_if_a_newer_one_arrives_while_the_journal_is_read(evening, table):
    messages = no_messages()
    older = messages.add(copy_of_a_card(1))
    older.fall_behind()

    async def of_message(*_):
        is_live = messages.live(older.card) is older
        messages.add(copy_of_a_card(2))
        return OPEN if is_live else MOVED, not is_live

    engine, reply = Mock(table=AsyncMock(return_value=await evening.table())), AsyncMock()
    editor = Editor(engine, Mock(of_message=of_message), Mock(), evening.now)
    await editor.answer_with(messages, older, reply)
    reply.update.assert_awaited_once_with(MOVED)


async def test_an_edit_that_lands_late_is_put_right_though_another_is_under_way():
    message = copy_of_a_card(1)
    message.late_edits = (TimedOut(may_still_land=lambda: False),)
    async with message.lock:
        with message.being_edited_to(MOVED):
            message.check_late_edits()
    message.check_late_edits()
    assert message.compare(MOVED, None, is_closed=True)
