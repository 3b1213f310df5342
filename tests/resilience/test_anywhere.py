"""An app on one person's account, in a group DM and in a server that lacks the bot."""

import re
from functools import partial

import pytest

from tests.ledger import PATIENCE, eventually
from tests.loopback import Upload
from tests.party import NAMES, TRAITS, Party, is_result

LONGEST_REPLY = 5


@pytest.fixture(autouse=True)
def no_channel_is_asked_anything(discord):
    """The loopback Discord itself fails a test on a sixth follow-up."""
    yield
    assert discord.forbidden == []


@pytest.fixture(params=["a group DM", "a server that lacks the bot"])
def place(request, discord):
    if request.param == "a group DM":
        return discord.add_direct_messages(is_a_group=True)
    return discord.add_channel(discord.add_strange_guild())


class Friends(Party):
    """Only the first has the app, and types only `start`."""

    @classmethod
    async def gathered(cls, discord, bot, place, size=3):
        people = [discord.add_user(n, place, has_the_app=n == "Ann") for n in NAMES[:size]]
        friends = cls(people, bot.database)
        started = people[0].run("start", name="The Last Winter")
        friends.game_id, welcome = started.id, await started.reply(PATIENCE)
        await started.followup(timeout=PATIENCE)
        for player in people:
            knight = f"Sir {player.name}"
            await friends.fill(player, welcome, "Create", name=knight, traits=TRAITS)
            draft = await friends.public("Ready", knight)
            player.click(draft, "Ready")
            await friends.public("New conflict", knight)
        return friends

    async def prepare(self):
        if self.step != "declare":
            return await super().prepare()
        ask = partial(self.roller.click, await self.public("New conflict"), "New conflict")
        send = partial(self.roller.submit, await self._form(ask), {"want": self.want})
        return partial(self._send, send)

    async def public(self, label, text=""):
        return await self.said(lambda m: not m.ephemeral and label in m.labels and text in m.text)

    async def fill(self, player, message, label, **typed):
        return player.submit(await self._form(partial(player.click, message, label)), typed)

    async def shown(self, sent, wanted):
        """The message that an interaction brings, by one of its labels or some of its text."""

        def found():
            brought = filter(None, (sent.message, *sent.followups))
            return next((m for m in brought if wanted in m.labels or wanted in m.text), None)

        return await self.until(found)

    async def behind(self, player, card, label):
        """Press a button behind a card's More."""
        return player.click(await self.shown(player.click(card, "More"), label), label)


async def test_a_whole_evening_takes_one_install_and_one_command(discord, bot, place):
    friends = await Friends.gathered(discord, bot, place)
    _ann, bo, cy = friends.players

    bo.click(await friends.public("New scene", "Sir Bo"), "New scene")
    scene = await friends.public("Another idea")
    await friends.fill(cy, await friends.public("Name a Nemesis", "Sir Cy"), "Name", name="Hrim")
    cy.click(await friends.public("Call", "Hrim"), "Call")
    await friends.public("Defeated", "Hrim")
    for _ in friends.players:
        await friends.finish_conflict()
    friends.check_journal()
    await friends.settled()
    await bot.terminate()  # As after 15 minutes, no card can be edited unless it is pressed.
    await bot.start()

    for player in friends.players:
        await friends.fill(player, scene, "New conflict", want=f"find {player.name}’s way")
        await friends.public("Cast", f"find {player.name}’s way")
    asked = await friends.behind(bo, scene, "Show the table")
    rest = await friends.shown(asked, "Show the rest")
    assert len(asked.followups) == LONGEST_REPLY
    assert sum("Cast" in card.labels for card in asked.followups) == 3, "the most needed come first"
    await friends.shown(bo.click(rest, "Show the rest"), "Defeated")

    table = await friends.shown(asked, "The Last Winter")
    ending = await friends.shown(await friends.behind(cy, table, "End session"), "Cancel")
    cy.click(ending, "End session")
    await friends.public("Roll call")
    for label in ("Chronicle", "Export"):
        sent = await friends.behind(bo if label == "Export" else cy, table, label)
        await friends.until(lambda sent=sent: any(each.files for each in sent.followups))
    await friends.shown(await friends.behind(cy, table, "Privacy"), "Forget me")
    await friends.behind(cy, table, "Leave")
    await friends.said("Cy leaves the game")

    await friends.settled()
    assert await bot.terminate() == 0
    assert not [path for _method, path in discord.requests if path.startswith("/channels")]
    assert place.text.count("no reminders") == 1
    assert "more to show" not in place.text
    assert re.findall("/poolaris [a-z ]+", place.text) == ["/poolaris game import"]
    assert f"/channels/{place.guild.id if place.guild else '@me'}/{place.id}/" in place.text
    assert place.guild or "<#" not in place.text
    assert "gave up" not in bot.stderr
    assert '"level": "error"' not in bot.stderr


async def test_an_evening_with_companions_in_the_bots_dm(discord, bot):
    alone = await Friends.gathered(discord, bot, discord.add_direct_messages(), size=1)
    (ann,), place = alone.players, alone.channel

    async def press(label, text=""):
        """Press, and then bring whatever the companions' turns left no room for."""
        sent = ann.click(await alone.public(label, text), label)
        await alone.ledger.until_played(sent)
        await catch_up()

    async def catch_up():
        def check():
            rest = next((m for m in place.messages if "Show the rest" in m.labels), None)
            return rest or not alone.ledger.owed(alone.game_id)

        while (rest := await eventually(check)) is not True:
            await ann.click(rest, "Show the rest").reply(PATIENCE)
        await alone.settled()

    await press("Play with companions")
    for _ in range(4):
        await press("New scene")
        if alone.ledger.table(alone.game_id).game.conflicts:
            await press("Lend")
        else:
            sent = await alone.fill(ann, await alone.public("New conflict"), "New conflict")
            await alone.ledger.until_played(sent)
            await catch_up()
            await press("Cast", "lend")
    asked = await alone.behind(ann, await alone.public("More"), "End session")
    ann.click(await alone.shown(asked, "Cancel"), "End session")
    await alone.public("Roll call")

    await catch_up()
    assert len(alone.ledger.events(alone.game_id, "rolled")) == 4
    assert sum(is_result(message.text) for message in place.messages) == 4
    assert not [path for _method, path in discord.requests if path.startswith("/channels")]
    assert '"level": "error"' not in bot.stderr


async def test_nobody_manages_a_group_dm(discord, bot):
    group = discord.add_direct_messages(is_a_group=True)
    ann, bo = (discord.add_user(name, group, has_the_app=True, manager=True) for name in NAMES[:2])
    await ann.run("start").reply()
    await bo.run("join").reply()
    for command in ("game delete", "game end"):
        assert (await bo.run(command).reply()).labels in ([], ["Show the table"])
    assert "Delete game" in (await ann.run("game delete").reply()).labels


async def test_in_a_group_dm_a_mention_becomes_a_name_and_the_language_is_the_starters(
    discord, bot
):
    group = discord.add_direct_messages(is_a_group=True)
    ann = discord.add_user("Ann", group, has_the_app=True, locale="de")
    bo = discord.add_user("Bo", group)
    welcome = await ann.run("start", name=f"<@{bo.id}> & <#{discord.add_channel().id}>").reply()
    assert "Bo & " in welcome.text
    assert "Am Tisch" in welcome.text
    refusal = await ann.run("game move", channel=discord.add_channel()).reply()
    assert "game export" in refusal.text


async def test_a_reply_that_is_forced_private_is_not_the_tables_card(discord, bot):
    channel = discord.add_channel(discord.add_strange_guild())
    ann = discord.add_user("Ann", channel, has_the_app=True, may_use_external_apps=False)
    started = ann.run("start", name="Hush")
    assert "Use External Apps" in (await channel.wait_for("a table cannot play")).text
    ledger = Party([ann], bot.database).ledger
    assert ledger.owed(started.id)
    assert not ledger.followed_messages(started.id)

    welcome = await discord.add_user("Bo", channel, has_the_app=True).run("help").followup()

    assert (welcome.ephemeral, "Hush" in welcome.text) == (False, True)
    await eventually(lambda: not ledger.owed(started.id))


async def test_a_server_that_lacks_the_bot_has_a_list_and_a_gallery(discord, bot):
    server = discord.add_strange_guild()
    camp, lobby = discord.add_channel(server), discord.add_channel(server)
    ann = discord.add_user("Ann", camp, has_the_app=True)
    mo = discord.add_user("Mo", lobby, has_the_app=True, manager=True)
    admin = discord.add_user("Ad", lobby, has_the_app=True, administrator=True)
    await ann.run("start", name="Hush").reply()

    for person, command, options, said in [
        (ann.at(lobby), "game list", {}, "Hush"),
        (admin, "game list", {}, "Hush"),
        (mo, "help", {}, "no game here yet"),
        (mo, "nemesis add", {"name": "Hrim"}, "you need Administrator"),
        (admin, "nemesis add", {"name": "Hrim"}, "Written for every table"),
        (admin, "nemesis news", {"on": True}, "not in this server"),
        (ann, "nemesis list", {"scope": "server"}, "Hrim"),
        (ann, "game move", {"channel": lobby}, "I may not post there"),
        (ann, "pause", {}, "has not been told"),
    ]:
        assert said in (await person.run(command, **options).reply()).text, command
    assert "Hush" not in (await mo.run("game list").reply()).text


async def test_export_and_import_take_a_group_dms_game_to_a_server(discord, bot):
    friends = await Friends.gathered(discord, bot, discord.add_direct_messages(is_a_group=True), 2)
    await friends.finish_conflict()
    ann = friends.players[0]
    (file,) = (await ann.run("game export").reply(PATIENCE)).files.items()

    there = ann.at(discord.add_channel())
    there.run("game import", file=Upload(*file))

    assert "The Last Winter" in (await there.channel.wait_for("**Imported**", PATIENCE)).text
    assert "So ends tale 0" in (await there.run("session recap").reply(PATIENCE)).text
