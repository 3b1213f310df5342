"""Players act at once, and Discord takes the bot's calls in any order."""

import asyncio
import random

import pytest

from tests.ledger import PATIENCE
from tests.party import Party

pytestmark = pytest.mark.usefixtures("crowded")


def slow_down(discord, party, interactions, chance):
    for interaction in interactions:
        discord.faults.delay("*", interaction.token, chance.uniform(0, 0.2), times=None)
    for _ in interactions:
        discord.faults.delay("*", f"/channels/{party.channel.id}/", chance.uniform(0, 0.2))


def vote(party, player, chance):
    choice = chance.choice(("lend", "accept"))
    if chance.random() < 0.5:
        return player.run("vote", choice=choice)
    return player.click(party.card, choice.title())


async def five_at_once(discord, party, chance):
    await party.take_step()
    sent = [vote(party, player, chance) for player in party.voters * 2]
    sent.append(party.roller.choose(party.card, "2", menu="Gamble"))
    slow_down(discord, party, sent, chance)
    return sent


async def race_on_many_tables(discord, bot, race):
    """The bot owes nothing when it stops, so what is then on screen is there to stay."""

    async def play(seed):
        party = await Party.seated(discord, bot, size=5)
        sent = await race(discord, party, random.Random(seed))
        await asyncio.gather(*(interaction.answered(PATIENCE) for interaction in sent))
        await party.settled()
        return party

    parties = await asyncio.gather(*map(play, range(10)))
    assert await bot.terminate() == 0
    return parties


async def test_the_card_that_stays_is_the_true_one(discord, bot):
    for party in await race_on_many_tables(discord, bot, five_at_once):
        assert len(party.ledger.events(party.game_id, "voted")) == 8
        assert "2 gambled" in party.card.text
        assert party.card_is_true()


async def test_votes_that_race_a_cast_never_reopen_its_card(discord, bot):
    async def race(discord, party, chance):
        await party.take_step()
        for player in party.voters:
            player.click(party.card, "Accept")
        await party.said("can cast now")
        sent = [vote(party, player, chance) for player in party.voters[:2]]
        sent.append(party.roller.run("cast"))
        sent += [vote(party, player, chance) for player in party.voters[2:]]
        slow_down(discord, party, sent, chance)
        return sent

    for party in await race_on_many_tables(discord, bot, race):
        (rolled,) = party.ledger.events(party.game_id, "rolled")
        assert party.card is None
        assert party.closed_card.labels == []
        assert f"**{len(rolled.roll.faces)} di" in party.result.text


async def test_a_card_catches_up_with_a_vote_taken_while_it_was_on_its_way(discord, party):
    await party.play_until("vote")
    old_card = party.card
    follow_ups = f"/webhooks/.*{party.roller.run('table').token}"
    discord.faults.delay("POST", follow_ups, 0)  # The voter's draft is posted first.
    on_its_way = discord.faults.delay("POST", follow_ups)
    await on_its_way.reached(timeout=PATIENCE)
    await party.ledger.until_played(party.voters[0].run("vote", choice="lend"))
    on_its_way.lift()

    await party.until(lambda: party.card is not old_card and party.sees_step())
    assert party.card_is_true()


async def test_a_card_closes_if_it_was_cast_while_on_its_way(discord, party):
    declare = party.roller.run("declare", want=party.want)
    on_its_way = discord.faults.delay("POST", declare.token)
    await on_its_way.reached(timeout=PATIENCE)
    await party.ledger.until_played(party.voters[0].run("vote", choice="lend"))
    await party.ledger.until_played(party.roller.run("cast"))
    on_its_way.lift()

    await party.until(lambda: party.closed_card and party.result)
    assert party.card is None
    assert party.closed_card.labels == []


async def test_cast_pressed_twice_rolls_once(party):
    await party.play_until("cast")
    cast = await party.prepare()
    moves_before = len(party.ledger.events(party.game_id, "pool_changed"))
    cast(), cast()

    assert (await party.said("That conflict is over")).ephemeral
    await party.see_step()
    assert len(party.ledger.events(party.game_id, "rolled")) == 1
    assert len(party.ledger.events(party.game_id, "pool_changed")) == moves_before + 1
    party.ledger.check_pools(party.game_id)


async def test_the_slower_of_two_who_pick_one_knight_gets_the_picker_again(discord, bot):
    party = await Party.seated(discord, bot)
    newcomers = [discord.add_user(name, party.channel) for name in ("Cy", "Di")]
    sent = [person.run("character pick", name="Ilvane") for person in newcomers]
    replies = [(await interaction.reply(PATIENCE)).text for interaction in sent]
    assert sorted("is already in this story" in text for text in replies) == [False, True]
