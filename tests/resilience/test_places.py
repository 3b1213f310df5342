"""Places where the bot can only reply, or of which its cache knows nothing true."""

import pytest

from tests.loopback.channels import CONNECT, SEND, SEND_IN_THREADS, VIEW
from tests.party import TRAITS, Party


@pytest.fixture(autouse=True)
def nothing_is_forbidden(discord):
    """Forbidden requests count towards a ban of the bot's address."""
    yield
    assert discord.forbidden == []


def shut_places(discord):
    """Each by the words with which `start` says what is in the way."""
    hidden = discord.add_channel(denied=VIEW)
    return [
        ("not in this server", discord.add_channel(discord.add_commands_only_guild())),
        ("add me with View Channel", hidden),
        ("add me with View Channel", discord.add_thread(hidden)),
        ("give me Send Messages", discord.add_channel(denied=SEND)),
        ("in Threads", discord.add_thread(discord.add_channel(denied=SEND_IN_THREADS))),
        ("give me Connect", discord.add_channel(voice=True, denied=CONNECT)),
    ]


async def test_where_it_can_only_reply_it_says_why_and_a_conflict_is_played(discord, bot):
    for remedy, channel in shut_places(discord):
        ann, bo = (discord.add_user(name, channel) for name in ("Ann", "Bo"))
        started = ann.run("start")
        notices = [await started.followup()]
        if channel.guild.has_the_bot:
            notices.append(await ann.run("table").followup())
        for told in notices:
            assert (told.ephemeral, remedy in told.text) == (True, True), told
        for player in (ann, bo):
            form = await player.run("character create")
            await player.submit(form, {"name": f"Sir {player.name}", "traits": TRAITS})
        party = Party([ann, bo], bot.database, started.id)
        await party.finish_conflict()
        party.check_journal()
        assert "has not been told" in (await bo.run("pause").reply()).text


async def test_a_voice_channels_chat_is_like_any_other_with_connect(discord, bot):
    ann = discord.add_user("Ann", discord.add_channel(voice=True))
    await ann.run("start")
    ann.run("pause")
    await ann.channel.wait_for("✋")
    assert "Connect" not in ann.channel.text


async def test_a_private_thread_is_told_how_to_let_the_bot_in_until_it_has(discord, bot):
    thread = discord.add_thread(discord.add_channel(), private=True)
    ann = discord.add_user("Ann", thread)
    assert "Mention me" in (await ann.run("start").followup()).text
    discord.let_in(thread)
    await ann.run("table").reply()
    await bot.terminate()
    assert thread.text.count("Mention me") == 1


@pytest.fixture
async def hidden(discord, bot):
    """Ann, at her game in a channel that Discord obfuscates for the bot."""
    ann = discord.add_user("Ann", discord.add_channel(name="crypt", denied=VIEW))
    await ann.run("start", name="Hush").followup()
    return ann


async def test_an_obfuscated_channels_game_is_listed_there_and_not_to_outsiders(discord, hidden):
    here, lobby = hidden.channel, discord.add_channel()
    assert "Hush" in (await discord.add_user("Bo", here).run("game list").reply()).text
    assert "Hush" in (await hidden.at(lobby).run("game list").reply()).text
    assert "Hush" not in (await discord.add_user("Cy", lobby).run("game list").reply()).text


async def test_a_mention_of_an_obfuscated_channel_never_keeps_the_stand_in(discord, bot, hidden):
    mention, other = f"<#{hidden.channel.id}>", discord.add_channel(name="vault", denied=VIEW)
    scene = await hidden.run("session scene", title=f"{mention} and <#{other.id}>").reply()
    assert "#crypt and #vault" in scene.text.replace("\\", "")

    form = await hidden.run("character create")  # Discord resolves no mention in a form.
    story = f"Born in {mention}, not <#{other.id}>."
    made = await hidden.submit(form, {"name": "Vega", "traits": TRAITS, "story": story}).reply()
    assert "Born in a channel, not a channel." in made.text


@pytest.mark.parametrize("is_a_thread", [False, True])
async def test_a_game_moves_out_of_an_obfuscated_channel(discord, hidden, is_a_thread):
    to = discord.add_channel()
    to = discord.add_thread(to, archived=True) if is_a_thread else to
    question = await hidden.run("game move", channel=to).reply()
    assert "more people" in question.text
    hidden.click(question, "Move it")
    await to.wait_for("Hush")
    await hidden.channel.wait_for(f"Now in <#{to.id}>")


async def test_a_game_moves_to_an_archived_thread_and_is_played_there(discord, party):
    await party.play_until("vote")
    thread = discord.add_thread(party.channel, archived=True)
    party.roller.run("game move", channel=thread)
    party.players, party.channel = [player.at(thread) for player in party.players], thread
    await party.until(lambda: party.card)
    await party.finish_conflict()
    assert party.ledger.table(party.game_id).home.channel == thread.id


async def test_a_game_is_not_moved_to_where_the_bot_could_only_reply(discord, party):
    places = [place for _, place in shut_places(discord) if place.guild.has_the_bot]
    places.append(discord.add_thread(discord.add_channel(denied=VIEW), archived=True))
    for place in places:
        refusal = await party.roller.run("game move", channel=place).reply()
        assert "I may not post there" in refusal.text, place.payload()


async def test_what_is_owed_goes_out_by_itself_once_the_bot_is_let_in(discord, party):
    await party.play_until("cast")
    discord.deny(party.channel, VIEW)
    cast = (await party.prepare())()
    outage = discord.faults.fail("POST", f"/webhooks/.*{cast.token}", 403, times=None)
    await outage.reached(2)  # The result, and then the apology for it.
    assert party.result is None

    discord.deny(party.channel, 0)

    await party.look_for_step()
