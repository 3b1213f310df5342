"""What a step shows arrives, in the right message, whatever befalls its reply."""

import asyncio
from functools import partial

import pytest

from tests.ledger import PATIENCE, eventually
from tests.loopback import Answer
from tests.party import TRAITS, Party
from tests.truth import check_true

REFUSED = "https://example.org/vega.png"


@pytest.mark.parametrize("request_", ["the answer", "the result", "the ping"])
async def test_a_cast_is_posted_and_its_narrator_told_after_a_kill_at(
    discord, bot, party, request_
):
    await party.roller.run("game settings", pings="always")
    card = await party.roller.run("declare", want=party.want).reply()  # No dice, so it fails.
    (narrator,) = party.voters
    await narrator.click(card, "Accept")
    await party.posts_recorded()
    cast = party.roller.click(card, "Cast")
    path = cast.token if request_ == "the answer" else f"/webhooks/.*{cast.token}"
    discord.faults.delay("POST", path, 0, times=int(request_ == "the ping"))
    await discord.faults.hang("POST", path).reached(timeout=PATIENCE)
    await bot.kill()
    discord.faults.lift()

    await bot.start()

    assert (await party.said("yours to narrate")).pinged == {narrator.id}
    assert "Narrate" in party.result.labels
    await party.until(lambda: not card.labels)
    assert party.channel.text.count("yours to narrate") == 1


@pytest.mark.timing(timeout=1)
async def test_a_post_that_lands_after_it_timed_out_is_not_doubled(discord, bot, party):
    await party.play_until("cast")
    await party.posts_recorded()
    slow = discord.faults.delay("POST", "^/channels/")
    again = discord.faults.delay("POST", "^/channels/", 0)
    cast = (await party.prepare())()
    discord.faults.fail("POST", f"/webhooks/.*{cast.token}", 403)
    await party.said("That step is saved")

    slow.lift()
    await again.reached(timeout=PATIENCE)
    await party.see_step()
    await bot.terminate()

    assert sum("Narrate" in message.labels for message in party.channel.messages) == 1


async def three_forms(discord, bot):
    """Each player's **New conflict** form from one table card, ready to be sent."""
    party = await Party.seated(discord, bot, size=3)
    for player in party.players:  # So that the table card is the only one that a conflict changes.
        await player.click(await party.said(f"## Sir {player.name}"), "Ready")
    table = await party.roller.run("table").reply()
    forms = [await player.click(table, "New conflict") for player in party.players]
    await eventually(lambda: table.id in party.ledger.followed_messages(party.game_id))
    return party, table, [partial(f.user.submit, f, {"want": f.user.name}) for f in forms]


async def check_three_vote_cards(bot, party, table):
    await party.settled()
    await bot.terminate()  # It finishes what is under way.
    public = [message for message in party.channel.messages if not message.ephemeral]
    assert sum("Lend" in message.labels for message in public) == 3
    assert links(table) == 3
    check_true(party.ledger.table(party.game_id), [message.components for message in public])


def links(message):
    return message.text.count("https://discord.com/channels/")


async def test_three_forms_at_a_slow_discord_make_three_vote_cards(discord, bot):
    party, table, forms = await three_forms(discord, bot)
    discord.faults.delay("*", "", 0.25, times=None)
    await asyncio.gather(*(send().answered(PATIENCE) for send in forms))
    await check_three_vote_cards(bot, party, table)


async def test_a_table_card_is_not_written_over_the_new_message_that_answered_it(discord, bot):
    """The second form's edit shows the third's conflict too, so that is answered with its card."""
    party, table, forms = await three_forms(discord, bot)
    follow_ups, answers = discord.faults.delay("POST", "^/webhooks/", times=None), []
    for send in forms:
        sent = send()
        answers.append(discord.faults.delay("POST", f"{sent.token}/callback"))
        await party.ledger.until_played(sent)
    # This is refused under the game's lock, so by then the bot knows of its last commit.
    await discord.add_user("Di", party.channel).run("cast")
    for answer in answers[:2]:
        answer.lift()
    await answers[2].reached(timeout=PATIENCE)
    follow_ups.lift()
    await party.until(lambda: links(table) == 2)

    answers[2].lift()

    assert (await sent).answer is Answer.MESSAGE
    await check_three_vote_cards(bot, party, table)


async def test_a_refused_answer_that_uses_up_the_acknowledgement_is_followed_up(
    discord, bot, party
):
    discord.refusals_acknowledge, discord.refused_images[REFUSED] = True, 50035
    cy = discord.add_user("Cy", party.channel)
    form = await cy.run("character create")
    await cy.submit(form, {"name": "Vega", "traits": TRAITS})
    form = await cy.run("character edit")
    edit = cy.submit(form, {"name": "Lyra", "portrait": REFUSED})
    await party.said(lambda message: "## Lyra" in message.text and "Ready" in message.labels)
    await party.settled()
    cy.run("odds", dice=1)  # If a tick made the edit, Cy is told at the next press.
    await party.said("would not take your character’s portrait")
    await party.until(lambda: edit.is_acknowledged)
    await bot.terminate()  # Which makes it forget that the image is refused.
    await bot.start()

    asked = cy.run("sheet")

    sheet = await asked.followup()
    assert (asked.answer, asked.repeated_answers) == (None, 1)
    assert (sheet.ephemeral, "Lyra" in sheet.text) == (True, True), sheet


@pytest.mark.usefixtures("crowded")
@pytest.mark.timing(requests_a_second=4)
@pytest.mark.parametrize(("games", "nemeses"), [(5, 20), (60, 1)])
async def test_a_pause_is_not_queued_behind_a_change_of_language(discord, bot, games, nemeses):
    async def start(host, nemeses):
        await host.run("start").reply(PATIENCE)
        form = await host.run("character create").answered(PATIENCE)
        await host.submit(form, {"name": "Vega", "traits": TRAITS}).reply(PATIENCE)
        for number in range(nemeses):
            host.run("nemesis add", name=f"Frost {number}", bonus=1)
            await host.channel.wait_for(f"👁️ Frost {number}", PATIENCE)

    def edits():
        return sum(m == "PATCH" and path.startswith("/channels") for m, path in discord.requests)

    hosts = [discord.add_user("Mal", discord.add_channel()) for _ in range(games)]
    servers = (discord.add_guild(), discord.guild)
    others = [discord.add_user("Ann", discord.add_channel(server)) for server in servers]
    await asyncio.gather(*(start(h, nemeses) for h in hosts), *(start(o, 0) for o in others))
    await bot.terminate()  # So that the cards can be edited only through their channels.
    await bot.start()
    await asyncio.gather(*(h.run("game settings", language="de").reply(PATIENCE) for h in hosts))

    before = edits()
    await asyncio.gather(*(other.run("pause").reply(PATIENCE) for other in others))

    assert edits() - before < 20
    assert all("✋" in other.channel.text for other in others)
    await discord.faults.delay("PATCH", "^/channels/", 0).reached()  # More were waiting.


@pytest.mark.parametrize("is_killed", [False, True])
async def test_a_live_ping_is_deleted_even_after_a_crash(discord, bot, party, is_killed):
    await party.roller.run("game settings", pings="always")
    card = await party.roller.run("declare", want=party.want).reply()
    ping = await party.said("waits for you")
    await party.posts_recorded()
    deleting = discord.faults.hang("DELETE", "/webhooks/") if is_killed else None
    for voter in party.voters:
        await voter.click(card, "Accept")
    if deleting:
        await deleting.reached(timeout=PATIENCE)
        await party.posts_recorded()
        await bot.kill()
        discord.faults.lift()
        await bot.start()

    await party.until(lambda: ping.deleted)

    ways = [path.split("/")[1] for method, path in discord.requests if method == "DELETE"]
    assert ways == ["webhooks", "channels"][: 1 + is_killed]
