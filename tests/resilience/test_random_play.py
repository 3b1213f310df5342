"""People press anything at once, while Discord lags and fails and the real process is killed."""

import asyncio
import contextlib
import os
import random
from collections import Counter, defaultdict

import pytest

from bot.cards.conflict.card import ConflictCard
from bot.cards.door.card import DoorCard
from bot.cards.result.card import ResultCard
from bot.ui.controls import Press, does
from tests.ledger import PATIENCE
from tests.limits import BUTTON, MENU, TEXT_INPUT, walk
from tests.loopback import Answer
from tests.party import Party
from tests.truth import check_true

SEEDS = [int(seed) for seed in os.environ.get("RANDOM_SEEDS", "1,2").split(",")]
TABLES, ROUNDS, BURSTS = 5, 3, 14
COMMANDS = [
    *[("declare", {"want": "jump"})] * 3,
    *[("declare", {"want": "leap", "gamble": 9})] * 3,
    *[("vote", {"choice": "lend"}), ("cast", {})] * 2,
    *[("table", {}), ("undo", {}), ("narrate", {"text": "So it goes"})],
]
OUTAGES = [
    ("*", ".", 503),
    ("POST", "/callback", 503),
    ("*", "^/webhooks/", 503),
    ("*", "^/channels/", 503),
]
WEIGHTS = {"vote": 4, "cast": 6, "more": 3, "deadly": 40, "court_death": 40, "stake": 3}
"""So that play gets somewhere. Other verbs weigh 1."""


@pytest.fixture
def discord(discord):
    """With dice as text, a card does not depend on when it was drawn."""
    discord.faults.fail("*", "/emojis", 403, times=None)
    return discord


def controls_of(message):
    return [] if message.deleted else message.find(BUTTON, MENU)


def press_of(control):
    return Press.decode(control["custom_id"])


async def do_anything(player, rng):
    """One command or press, and the form or private question that it leads to."""
    visible = [m for m in player.channel.messages if not m.ephemeral or m.user.id == player.id]
    controls = [(m, control) for m in visible for control in controls_of(m)]
    if not controls or rng.random() < 0.3:
        command, options = rng.choice(COMMANDS)
        sent = player.run(command, **options)
    else:
        controls = controls if rng.random() < 0.2 else controls[-20:]
        weights = [WEIGHTS.get(press_of(control).control.verb, 1) for _, control in controls]
        ((message, control),) = rng.choices(controls, weights)
        chosen = {}
        if "options" in control:
            chosen = {"component_type": MENU, "values": [rng.choice(control["options"])["value"]]}
        sent = player.press(message, control["custom_id"], **chosen)
    with contextlib.suppress(TimeoutError):
        if (await sent.answered(timeout=0.5)).answer is Answer.FORM:
            fields = [part for part in walk(sent.data["components"]) if part["type"] == TEXT_INPUT]
            with contextlib.suppress(AssertionError):  # The client holds back an unfinished form.
                player.submit(sent, {field["custom_id"]: "1" for field in fields})


async def burst(party, rng):
    players = rng.choices(party.players, k=rng.randint(1, 3))
    await asyncio.gather(*(do_anything(player, rng) for player in players))


def copies_of_cards(party):
    copies = defaultdict(list)
    for message in party.channel.messages:
        if not message.ephemeral and (controls := controls_of(message)):
            copies[press_of(controls[0]).address].append(message)
    return copies


def must_be_shown(game):
    untold = (each for each in game.results if not each.narration and not each.has_expired)
    return [
        *(ConflictCard(conflict.id) for conflict in game.conflicts),
        *(DoorCard(door.id) for door in game.doors),
        *(ResultCard(result.id) for result in untold),
    ]


def check_shown(party):
    table, copies = party.ledger.table(party.game_id), copies_of_cards(party)
    shown = {str(card): len(copies[str(card)]) for card in must_be_shown(table.game)}
    assert set(shown.values()) <= {1}, shown
    assert len(copies.pop("table", ())) <= 1  # Its edit may wait for a roll's deadline.
    messages = [m.components for each in copies.values() for m in each]
    check_true(table, messages, database=party.ledger.database)


async def press_the_strays(party, from_before_a_kill):
    """The bot never learns of a card whose post it did not live to record, until it is pressed."""
    strays = from_before_a_kill - party.ledger.followed_messages(party.game_id)
    for address, copies in copies_of_cards(party).items():
        for message in (each for each in copies if address and each.id in strays):
            look = Press(party.game_id, address, does("page", address, 1)).encode()
            await party.roller.press(message, look).answered(PATIENCE)


async def soon(check):
    """Wait for a check to pass, and fail as it does if it never will."""
    for _ in range(PATIENCE * 5):
        with contextlib.suppress(AssertionError):
            return check()
        await asyncio.sleep(0.2)
    return check()


async def settled(party, from_before_a_kill):
    def check_nothing_is_owed():
        assert not party.ledger.owed(party.game_id)

    await soon(check_nothing_is_owed)
    await press_the_strays(party, from_before_a_kill)
    await soon(lambda: check_shown(party))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.usefixtures("crowded")
@pytest.mark.slow
async def test_once_things_settle_each_open_card_is_shown_once(discord, bot, seed):
    rng, figures, strays = random.Random(seed), Counter(), set()
    parties = await asyncio.gather(*(Party.seated(discord, bot, size=3) for _ in range(TABLES)))
    await bot.restart(requests_a_second=500, defer_after=2, late_after=1.5)
    discord.faults.latency = lambda: rng.uniform(0, 0.06)

    async def play(party):
        for _ in range(BURSTS):
            await burst(party, rng)

    for number in range(ROUNDS):
        is_killed = number % 2 == 1
        playing = asyncio.gather(*map(play, parties))
        await asyncio.sleep(rng.uniform(0.3, 1))
        if is_killed:
            await bot.kill()
            playing.cancel()
            await asyncio.gather(playing, return_exceptions=True)
            await bot.start()
            strays = {message.id for party in parties for message in party.channel.messages}
            playing = asyncio.gather(*map(play, parties))
        outage = discord.faults.fail(*rng.choice(OUTAGES), times=rng.randint(5, 25))
        await playing
        outage.lift()
        for party in parties:
            await settled(party, strays)
            game = party.ledger.table(party.game_id).game
            figures.update(card.kind for card in must_be_shown(game))
    assert figures["conflict"] > 0
    assert '"level": "error"' not in bot.stderr
