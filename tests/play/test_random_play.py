"""People press anything, on any card however old, while Discord fails and the bot restarts."""

import random
import re

import pytest

from bot.cards.scene.card import SceneCard
from bot.ui.controls import Press
from tests.evening import verb
from tests.truth import check_true

COMMANDS = [
    *[("table", {})] * 3,
    ("join", {}),
    ("leave", {}),
    ("undo", {}),
    ("cast", {}),
    ("declare", {}),
    *[("declare", {"gamble": 1})] * 2,
    ("gamble", {"dice": 2}),
    ("vote", {"choice": "lend"}),
    ("narrate", {}),
    ("narrate", {"text": "So it *goes*"}),
    ("session recap", {}),
    ("session scene", {"title": "The gate"}),
    ("session note", {"text": "Who?", "loose_end": True}),
    ("game away", {}),
    ("game host", {}),
    ("session end", {}),
    ("character retire", {}),
    ("character pick", {}),
    ("character edit", {}),
    ("trait add", {"name": "Odd", "bonus": 1}),
    ("nemesis add", {"name": "Hrim", "bonus": 2}),
    ("nemesis add", {"name": "Frost"}),
    ("nemesis call", {"name": "Hrim"}),
    ("nemesis defeat", {"name": "Hrim"}),
    ("nemesis cross-off", {"name": "Hrim", "dice": 1}),
    ("nemesis show", {"name": "Hrim"}),
    ("session start", {}),
    ("character bring", {}),
    ("nemesis escape", {"name": "Hrim", "text": "Away!"}),
    ("game settings", {"nemeses": True}),
    ("declare", {"player": "Bo", "want": "jump"}),
    ("help", {}),
    ("sheet", {}),
]
CAMPAIGN = [
    *[("table", {}), ("undo", {}), ("sheet", {}), ("session start", {}), ("game list", {})],
    *[("character bring", {}), ("character retire", {}), ("session end", {})],
    *[("declare", {"player": name, "want": "jump"}) for name in ("Ann", "Bo")],
    *[(f"nemesis {verb}", {"name": "Hrim"}) for verb in ("call", "defeat", "escape", "show")],
    ("nemesis call", {"name": "Hrim", "text": "It *comes*"}),
]
AROUND_SCENES = [
    *[("game away", {}), ("leave", {}), ("join", {}), ("undo", {}), ("table", {})],
    *[("session note", {"text": "Who?", "loose_end": True}), ("declare", {}), ("cast", {})],
]
SCENE_VERBS = {"new_scene", "another_idea", "give_scene", "pass_scene", "set_scene"}
TYPED = ["", "1", "2", "Hrim", "*odd*", "Three\nfine +1\ntraits"]
OUTAGES = [
    {"path": "*"},
    {"path": "*", "status": 403, "code": 50013, "times": 3},
    {"path": "/webhooks/*"},
    {"path": "/channels/*", "status": 503},
]


def typed_into(form, rng):
    boxes = {name: field for name, field in form.items() if "options" not in field}
    chosen = {
        name: rng.choice(field["options"])["label"]
        for name, field in form.items()
        if "options" in field and (field.get("required") or rng.random() < 0.5)
    }
    return chosen | {
        name: rng.choice(
            [t for t in TYPED if len(t) <= box["max_length"] and (t or not box["required"])]
        )
        for name, box in boxes.items()
        if not box.get("value") or rng.random() < 0.5
    }


def dice_on(text):
    return re.search(r"\*\*(\d+) (di(e|ce)|Würfel|dés?|dad[oi]s?)\*\*", text)[1]


async def do_anything(evening, player, rng, commands=COMMANDS):
    visible = [m for m in evening.messages(player.channel, player)[-60:] if m.controls]
    if rng.random() < 0.3 or not visible:
        command, options = rng.choice(commands)
        called = {"player": evening.people[options["player"]]} if "player" in options else {}
        return await player.run(command, **options | called)
    return await use_anything_on(
        rng.choice(visible if rng.random() < 0.3 else visible[-4:]), player, rng
    )


async def use_anything_on(message, player, rng):
    part = rng.choice([part for part in message.parts if "custom_id" in part])
    return await use(part, message, player, rng)


async def use(part, message, player, rng):
    if "options" in part:
        chosen = [rng.choice(part["options"])["value"]]
        select = player.actor.select(message.handle, chosen, custom_id=part["custom_id"])
        return await player.observe(select)
    shown, pressed = message.text, Press.decode(part["custom_id"]).control.verb
    answer = await player.observe(player.actor.click(message.handle, custom_id=part["custom_id"]))
    if pressed in ("cast", "final_roll") and answer.changed_a_game:
        assert dice_on(answer.text) == dice_on(shown)
    opened = [each for each in answer.messages if each.private and each.controls]
    if opened and (
        pressed in ("more", "own_sheet", "sheet_of") or opened[-1].custom_ids(verb("cancel"))
    ):
        return await use_anything_on(opened[-1], player, rng)
    return answer


async def upset(evening, rng):
    chance = rng.random()
    if chance < 0.03:
        await evening.restart()
    elif chance < 0.09:
        evening.fail(**rng.choice(OUTAGES))
    elif chance < 0.12:
        await evening.wait(20 * 60)  # The interactions' tokens expire.
    elif chance < 0.3:
        await evening.wait(30)


async def settle(evening, *channels):
    """The game is in the last of the channels, and has been in the others."""
    evening.recover()
    await evening.wait(3600)
    *left, here = channels or [evening.channel]
    table = await evening.table(here)
    # Another game may have begun in a channel that this one left.
    ours = [m for old in left for m in evening.messages(old) if f":{table.id}:" in str(m.controls)]
    shown = [message.stored.components for message in ours + evening.messages(here)]
    return check_true(table, shown, evening.env.bot.services.emoji, evening.database)


async def take_a_turn(evening, player, rng, commands=COMMANDS):
    evening.dice.will_show(rng.choice((1, 2)))
    answer = await do_anything(evening, player, rng, commands)
    if answer.result.modal:
        answer = await player.submit(answer, **typed_into(answer.form, rng))
    assert answer.result.acknowledged
    assert not answer.result.deferred or answer.messages
    return answer


async def play_at_random(evening, seed, rules, title="Sir"):
    """Returns how many steps were accepted."""
    rng = random.Random(seed)
    players = [evening.person(name) for name in ("Ann", "Bo", "Cy")]
    await players[0].run("start", rules=rules)
    await players[0].run("game settings", wait="30s", pings="always" if seed % 2 else "auto")
    for player in players[1:]:
        await player.create(f"{title} {player.actor.name}", "One +1\nTwo\nThree")
    accepted = 0
    for turn in range(1, 176):
        answer = await take_a_turn(evening, rng.choice(players), rng)
        accepted += answer.changed_a_game
        await (upset(evening, rng) if turn % 25 else settle(evening))
    return accepted


@pytest.mark.parametrize(("seed", "rules"), [(1, "poolaris"), (2, "poolaris"), (3, "pool")])
@pytest.mark.slow
async def test_every_press_is_answered_and_every_card_comes_true(evening, seed, rules):
    assert await play_at_random(evening, seed, rules) > 30


@pytest.mark.parametrize(("seed", "people"), [(7, ["Ann"]), (8, ["Ann", "Bo"])])
@pytest.mark.slow
async def test_so_it_is_with_companions(evening, seed, people):
    rng, players = random.Random(seed), [evening.person(name) for name in people]
    commands = [("table", {}), ("undo", {}), ("session end", {}), ("game away", {}), ("cast", {})]
    await players[0].run("start", pace="live" if seed % 2 else "by-post")
    for player in players:
        await player.create(f"Sir {player.actor.name}")
    for turn in range(1, 141):
        player, game = rng.choice(players), (await evening.table()).game
        if not game.companions:
            await player.press(verb("companions"), evening.messages()[0])
        await take_a_turn(evening, player, rng, commands)
        await (upset(evening, rng) if turn % 10 else settle(evening))
    assert evening.query("SELECT count(*) FROM journal WHERE body LIKE '%is_stock%'")[0][0] > 2


def verb_of(part):
    return Press.decode(part["custom_id"]).control.verb


async def use_a_scenes_control(evening, player, rng):
    """Returns its verb, if it changed the game."""
    card = [m for m in evening.messages() if "scene" in kinds_with_controls([m])][-1]
    shown = [card, await player.more(card)]
    if shown[-1].custom_ids(verb("ask_pass_scene")):
        shown.append((await player.press(verb("ask_pass_scene"), await player.more(card))).card)
    offered = [(p, m) for m in shown for p in m.parts if "custom_id" in p]
    part, message = rng.choice([(p, m) for p, m in offered if verb_of(p) in SCENE_VERBS])
    answer = await use(part, message, player, rng)
    if answer.result.modal:
        answer = await player.submit(answer, **typed_into(answer.form, rng))
    return verb_of(part) if answer.changed_a_game else None


@pytest.mark.slow
async def test_so_it_is_of_scenes_and_all_their_controls(evening, table):
    rng, (ann, *_) = random.Random(6), table
    await ann.run("game settings", wait="24 hours")
    await ann.run("session note", text="Who rang the bell?", loose_end=True)
    await ann.press(verb("new_scene"))
    played, cited = set(), set()
    for _ in range(50):
        player = rng.choice(table)
        if rng.random() < 0.3:
            command, options = rng.choice(AROUND_SCENES)
            await player.run(command, **options)
        else:
            played.add(await use_a_scenes_control(evening, player, rng))
        await upset(evening, rng)
        (card,) = (each for each in await settle(evening) if isinstance(each, SceneCard))
        cited.add(card.cites((await evening.table()).game) is not None)
    assert played >= SCENE_VERBS
    assert cited == {True, False}, "some ideas quote the journal"


async def meanwhile(neighbour, host, name):
    """A villain that both tables share is defeated at the other, and then leaves heirs there."""
    await neighbour.run("nemesis add", name=name, bonus=2)
    await host.run("nemesis adopt", name=name)
    await neighbour.run("nemesis call", name=name)
    await neighbour.run("nemesis defeat", name=name, text="I shall thaw.")
    await neighbour.run("nemesis cross-off", name=name, dice=3)
    heirs = {"first": f"Son of {name}", "first_bonus": 1, "second": f"Daughter of {name}"}
    await neighbour.run("nemesis split", name=name, **heirs)
    await neighbour.set_pool(4)


def kinds_with_controls(messages):
    addresses = (Press.decode(control).address for m in messages for control in m.controls)
    return {address.partition("-")[0] for address in addresses}


@pytest.mark.parametrize(("seed", "rules"), [(4, "poolaris"), (5, "pool")])
@pytest.mark.slow
async def test_so_it_is_in_a_campaign_that_shares_villains_and_moves(evening, seed, rules):
    rng = random.Random(seed)
    neighbour = evening.person("Zed", channel=await evening.new_channel("south"))
    await neighbour.run("start")
    await neighbour.run("game settings", gallery=True)
    await neighbour.create("Sir Zed")
    players = ann, bo, cy = [evening.person(name) for name in ("Ann", "Bo", "Cy")]
    await ann.run("start", rules=rules)
    await ann.run("game settings", wait="10m" if seed % 2 else "30s", pings="always")
    if rules == "pool":
        await ann.run("game settings", nemeses=True)
    else:
        await ann.create("Sir Ann")
    await ann.run("game settings", gallery=True)
    await bo.create("Sir Bo", "One +1\nTwo\nThree")
    await ann.run("nemesis add", name="Hrim", bonus=2, party=True)
    await cy.submit(await cy.run("character bring"), name="Sir Cy", pool="3", nemeses="Hrim")
    await ann.run("declare", player=bo, want="jump")
    await bo.run("session start")
    channels, seen = [evening.channel], set()
    for turn in range(1, 121):
        here = channels[-1]
        if turn % 20 == 5:
            await meanwhile(neighbour, rng.choice((ann, bo)).at(here), f"Frost {turn}")
        seen |= kinds_with_controls(evening.messages(here))
        # Now and then someone presses what the game has left behind.
        place = rng.choice(channels) if rng.random() < 0.1 else here
        await take_a_turn(evening, rng.choice(players).at(place), rng, CAMPAIGN)
        if turn % 50 == 0:
            mover = evening.person(f"Mo{turn}", manager=True, channel=here)
            channels.append(await evening.new_channel(f"camp-{turn}"))
            assert (await mover.run("game move", channel=channels[-1])).changed_a_game
        await (upset(evening, rng) if turn % 10 else settle(evening, *channels))
    assert seen >= {"moment", "papers", "rollcall", "summons"}
    assert ("herecall" in seen) == bool(seed % 2), "a ping has controls only by post"
    for left in channels[:-1]:
        (line,) = (m for m in evening.messages(left) if re.search("has moved (to|·)", m.text))
        assert f"<#{channels[-1].id}>" in line.text
