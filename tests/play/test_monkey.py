"""People who press anything, on any card however old, never meet an error or a silence."""

import random

import pytest

COMMANDS = [
    ("table", {}),
    ("join", {}),
    ("leave", {}),
    ("undo", {}),
    ("cast", {}),
    ("declare", {}),
    ("declare", {"gamble": 1}),
    ("narrate", {}),
    ("game away", {}),
    ("game host", {}),
    ("session end", {}),
    ("character retire", {}),
    ("character pick", {}),
    ("character edit", {}),
    ("trait add", {"name": "Odd", "bonus": 1}),
    ("nemesis add", {"name": "Hrim", "bonus": 2}),
    ("nemesis add", {"name": "Frost"}),
    ("nemesis show", {"name": "Hrim"}),
    ("help", {}),
]
TYPED = ["", "1", "2", "Hrim", "*odd*", "Three\nfine +1\ntraits"]


async def do_anything(evening, player, rng):
    visible = [m for m in evening.messages(viewer=player) if m.buttons or m.menus]
    if rng.random() < 0.25 or not visible:
        command, options = rng.choice(COMMANDS)
        return await player.run(command, **options)
    message = rng.choice(visible if rng.random() < 0.2 else visible[-3:])
    control = rng.choice(message.buttons + list(message.menus))
    if control in message.menus:
        return await player.choose(control, rng.choice(message.options(control)), message)
    return await player.press(control, message)


def typed_into(form, rng):
    boxes = {name: field for name, field in form.items() if "options" not in field}
    return {
        name: rng.choice(
            [t for t in TYPED if len(t) <= box["max_length"] and (t or not box["required"])]
        )
        for name, box in boxes.items()
    }


@pytest.mark.parametrize(("seed", "rules"), [(1, "poolaris"), (2, "poolaris"), (3, "pool")])
async def test_every_press_is_answered(evening, seed, rules):
    rng = random.Random(seed)
    players = [evening.person(name) for name in ("Ann", "Bo", "Cy")]
    await players[0].run("start", rules=rules)
    await players[0].run("game settings", wait="30s")
    accepted = 0
    for _ in range(300):
        player = rng.choice(players)
        evening.dice.will_show(rng.choice((1, 2)))
        answer = await do_anything(evening, player, rng)
        if answer.result.modal:
            answer = await player.submit(answer, **typed_into(answer.form, rng))
        assert answer.result.acknowledged
        assert not answer.result.deferred or answer.messages
        accepted += answer.changed_a_game
        await evening.wait(rng.choice((0, 0, 0, 30)))
    assert accepted > 50
