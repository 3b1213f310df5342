"""People press anything, on any card however old, while Discord fails and the bot restarts."""

import random
import re

import pytest

from tests.truth import check_channel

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


async def do_anything(evening, player, rng):
    visible = [m for m in evening.messages(viewer=player)[-60:] if m.controls]
    if rng.random() < 0.3 or not visible:
        command, options = rng.choice(COMMANDS)
        called = {"player": evening.people[options["player"]]} if "player" in options else {}
        return await player.run(command, **options | called)
    return await use_anything_on(
        rng.choice(visible if rng.random() < 0.3 else visible[-4:]), player, rng
    )


async def use_anything_on(message, player, rng):
    part = rng.choice([part for part in message.parts if "custom_id" in part])
    if "options" in part:
        chosen = [rng.choice(part["options"])["value"]]
        select = player.actor.select(message.handle, chosen, custom_id=part["custom_id"])
        return await player.observe(select)
    shown, label = message.text, part["label"]
    answer = await player.observe(player.actor.click(message.handle, custom_id=part["custom_id"]))
    if label in ("Cast", "Final roll") and answer.changed_a_game:
        assert dice_on(answer.text) == dice_on(shown)
    opened = [each for each in answer.messages if each.private and each.controls]
    if opened and (label in ("More", "Sheet") or "Cancel" in opened[-1].buttons):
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


async def settle(evening):
    evening.recover()
    await evening.wait(3600)
    await check_channel(evening)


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
        player = rng.choice(players)
        evening.dice.will_show(rng.choice((1, 2)))
        answer = await do_anything(evening, player, rng)
        if answer.result.modal:
            answer = await player.submit(answer, **typed_into(answer.form, rng))
        assert answer.result.acknowledged
        assert not answer.result.deferred or answer.messages
        accepted += answer.changed_a_game
        await (upset(evening, rng) if turn % 25 else settle(evening))
    return accepted


@pytest.mark.parametrize(("seed", "rules"), [(1, "poolaris"), (2, "poolaris"), (3, "pool")])
async def test_every_press_is_answered_and_every_card_comes_true(evening, seed, rules):
    assert await play_at_random(evening, seed, rules) > 30
