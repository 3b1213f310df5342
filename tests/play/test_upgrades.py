"""What an earlier release still owed its channels is delivered after an upgrade.

`format-6-owed.db` was written by the release of format 6, as an outage of Discord began. Each of
its games is named for what it is owed, and is played by Ann, who hosts, and Bo.
"""

import json
import re
import shutil
from datetime import datetime
from pathlib import Path

import pytest
from discord.utils import snowflake_time

from bot.storage.schema import migrations
from tests.evening import Message
from tests.hosting.host import query
from tests.play.test_privacy import after_days
from tests.truth import check_true

SAMPLES = Path(__file__).parents[1] / "samples"
COMPONENTS_V2 = 1 << 15
OLD_LOOK = "As it was before the upgrade"
OWED = {
    "stalled": ("A reminder that Vega’s conflict is ready to cast", {"Ann"}),
    "ready": ("Vega’s conflict is ready to cast", {"Ann"}),
    "reminder": ("A reminder that Vega’s conflict waits for you", {"Bo"}),
    "never": ("A reminder that Vega’s conflict waits for you", set()),
    "stake": ("A reminder that Vega’s final roll waits for your stake", {"Bo"}),
    "final": ("Vega’s final roll is ready to cast", {"Ann"}),
    "untold": ("A reminder that Vega’s roll is yours to narrate", {"Bo"}),
}


class Upgrade:
    """A sample, with the evening's server as its own: its channels, people and cards are there."""

    def __init__(self, evening, name):
        self.evening = evening
        self.database = Path(shutil.copy(SAMPLES / name, evening.database.parent))
        self.people = [evening.person(name) for name in ("Ann", "Bo", "Cy")]
        self.channels, self.cards = {}, {}

    async def prepare(self):
        evening, database = self.evening, self.database
        ((newest,),) = query(database, "SELECT max(id) FROM played_interactions")
        await evening.env.advance_time((snowflake_time(newest) - evening.now()).total_seconds() + 1)
        ((last,),) = query(database, "SELECT max(json_extract(body, '$.at')) FROM journal")
        await evening.wait(max((datetime.fromisoformat(last) - evening.now()).total_seconds(), 0))
        tables = [name for (name,) in query(database, "SELECT name FROM sqlite_master")]
        rows = "card_messages" if "card_messages" in tables else "live_messages"
        homes = {channel for (channel,) in query(database, "SELECT channel FROM games")}
        for old in homes | {card[2] for card in self._cards_in(rows)}:
            channel = await evening.new_channel("old")
            self.channels[new := channel.id] = channel
            for table in {"games", "outbox"}.intersection(tables):
                query(database, f"UPDATE {table} SET channel = {new} WHERE channel = {old}")
            for table in {"snapshots", "undo", rows}.intersection(tables):
                query(database, f"UPDATE {table} SET body = replace(body, '{old}', '{new}')")
        query(database, f"UPDATE games SET server = {evening.server.id}")
        query(database, "UPDATE accounts SET account = -account")  # One may be a new id already.
        for player, person in enumerate(self.people, start=1):
            query(database, f"UPDATE accounts SET account = {person.id} WHERE player = {player}")
        for game, address, channel, message in self._cards_in(rows):
            self.cards[game, address] = self._post(address, channel, message)
        return self

    async def start(self):
        self.evening.database = self.database
        await self.evening.restart()
        await self.evening.wait(30)

    def game(self, name):
        ((game_id, channel),) = query(
            self.database,
            "SELECT id, channel FROM games JOIN snapshots ON game = id"
            f" WHERE json_extract(body, '$.name.text') = '{name}'",
        )
        return game_id, self.channels[channel]

    def place_of(self, game_id, address):
        return self.channels[self.cards[game_id, address].stored.channel_id]

    def posts(self, channel):
        """Those since the upgrade."""
        old = {card.id for card in self.cards.values()}
        return [message for message in self.evening.messages(channel) if message.id not in old]

    def _cards_in(self, rows):
        for game, body in query(self.database, f"SELECT game, body FROM {rows}"):
            cards = json.loads(body)
            if isinstance(cards, dict):
                cards = [(address, *where) for address, where in cards.items()]
            yield from ((game, *card[:3]) for card in cards)

    def _post(self, address, channel, message_id):
        backend = self.evening.env.backend
        look = {"components": [{"type": 10, "content": OLD_LOOK}], "flags": COMPONENTS_V2}
        look = {"content": OLD_LOOK} if re.match(r"\w+call-", address) else look
        message = backend.prepare_message(channel, backend.bot_user.id, **look)
        message.id = message_id
        return Message(self.evening, backend.commit_message(message, broadcast=False))


@pytest.fixture
async def owed(evening):
    return await Upgrade(evening, "format-6-owed.db").prepare()


@pytest.mark.parametrize("for_the_roller", ["ready", "vetoed"])
async def test_every_pending_reminder_is_sent_once_where_it_belongs(evening, owed, for_the_roller):
    query(owed.database, f"UPDATE reminders SET reason = '{for_the_roller}' WHERE reason = 'ready'")
    await owed.start()
    await evening.restart()
    await evening.wait(60)

    for name, (words, pinged) in OWED.items():
        game_id, place = owed.game(name)
        if name == "reminder":  # Its conflict is played away from the game's channel.
            assert owed.posts(place) == []
            place = owed.place_of(game_id, "conflict-11")
        assert [(words in post.text, post.pinged) for post in owed.posts(place)] == [
            (True, pinged)
        ], name
    assert evening.query("SELECT * FROM outbox") == []
    ann = owed.people[0].at(owed.game("ready")[1])
    assert "cross the ice" in (await ann.press("Cast")).public[0].text


async def test_a_move_that_was_not_shown_is_shown_in_both_places(evening, owed):
    await owed.start()

    game_id, home = owed.game("moved")
    former = owed.place_of(game_id, "welcome")
    assert [post.text for post in owed.posts(former)] == [
        f"📦 This game has moved · Now in <#{home.id}>"
    ]
    reminder, table = owed.posts(home)
    assert (reminder.pinged, "New conflict" in table.buttons) == ({"Bo"}, True)
    left = {address: card for (game, address), card in owed.cards.items() if game == game_id}
    assert [address for address, card in left.items() if card.text == OLD_LOOK] == []
    assert [address for address, card in left.items() if card.controls] == []
    assert "It breaks." in left["narration-11"].text

    ann, bo, _ = (person.at(home) for person in owed.people)
    await bo.run("narrate", text="A secret telling")
    await bo.press("Lend", reminder)
    assert "cross the ice" in (await ann.run("cast")).public[0].text
    await evening.wait(60)
    assert [each.text for each in evening.messages(former) if "secret" in each.text] == []


@pytest.mark.parametrize("version", range(1, len(migrations()) + 1))
async def test_a_card_that_an_earlier_release_posted_follows_its_game(evening, version):
    upgrade = await Upgrade(evening, f"format-{version}.db").prepare()
    await upgrade.start()
    (card,) = (card for (_, address), card in upgrade.cards.items() if "conflict" in address)
    channel = upgrade.channels[card.stored.channel_id]

    await upgrade.people[2].at(channel).run("vote", choice="lend")

    assert "find the traitor" in card.text
    shown = [message.stored.components for message in evening.messages(channel)]
    check_true(await evening.table(channel), shown, evening.env.bot.services.emoji)


async def test_what_the_outbox_of_format_7_holds_is_delivered(evening):
    upgrade = await Upgrade(evening, "format-7.db").prepare()
    ((channel,),) = query(upgrade.database, "SELECT DISTINCT channel FROM outbox")
    await upgrade.start()

    undone, added, nudge = upgrade.posts(upgrade.channels[channel])

    assert "Ann undoes the last step" in undone.text
    assert "A mistake" in added.text
    assert (nudge.pinged, "Lend" in nudge.buttons) == ({"Cy"}, True)


async def test_a_server_that_format_6_took_for_removed_keeps_its_games(evening):
    upgrade = await Upgrade(evening, "format-6.db").prepare()
    server = 7  # The bot is not in it.
    query(upgrade.database, f"UPDATE games SET server = {server}")
    query(upgrade.database, f"INSERT INTO removed_servers VALUES ({server}, 1)")
    await upgrade.start()
    assert await after_days(evening, 31) == 1
