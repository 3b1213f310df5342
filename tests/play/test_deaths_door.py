"""Death's door, from a deadly failure to a new character."""

import pytest


async def bring_to_the_door(ann, bo, cy):
    await bo.press_behind("Deadly", await ann.roll())
    return (await cy.confirm("Deadly", None)).card


@pytest.mark.parametrize(("face", "heading"), [(1, "Survives"), (2, "Dies")])
async def test_the_published_final_roll(evening, table, face, heading):
    ann, bo, cy = table
    for player, pool in zip(table, (3, 9, 5), strict=True):
        await player.set_pool(pool)
    await ann.run("game settings", pings="always")
    door = await bring_to_the_door(*table)
    assert door.called == {"Ann", "Bo"}
    assert door.options("Stake your dice") == [f"Stake {n}" for n in range(10)]
    assert "stake 0 to 4" in (await ann.choose("Stake", "Stake 5")).refusal
    await ann.choose("Stake", "Stake 4")
    await bo.choose("Stake", "Stake 3")
    assert "Still waiting for Cy" in (await ann.press("Final roll")).refusal
    await cy.choose("Stake", "Stake 0")
    assert "**7 dice** · 72% to live" in door.text

    evening.dice.will_show(face)
    end = (await ann.press("Final roll")).card

    assert heading in end.text.splitlines()[0]
    assert "**7 dice**" in end.text
    assert "Vega’s Pool: 4 → 0\n-# Altair’s Pool: 9 → 6" in end.text
    assert [await bo.pool(), await cy.pool()] == [6, 5]
    assert ("Create a character" in end.buttons) == (heading == "Dies")
    assert end.called == (set() if heading == "Dies" else {"Cy"})
    assert door.buttons == []


async def test_accepting_death_frees_the_stakes_and_leads_to_a_new_character(table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim")
    door = await ann.go_to_the_door(await ann.roll())
    await bo.choose("Stake", "Stake 4")
    assert "choice is Ann’s" in (await bo.press("Accept death")).refusal

    end = (await ann.confirm("Accept death", door)).card

    assert "last Monologue" in end.text
    assert await bo.pool() == 4
    assert "Tell them I stood." in (await ann.fill("Narrate", text="Tell them I stood.")).text
    await ann.fill("Create a character", name="Mira")
    assert await ann.pool() == 20
    assert "Shared by nobody" in (await bo.run("nemesis show", name="hrim")).text


async def test_nothing_gets_around_the_door(table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim")
    door = await bring_to_the_door(*table)
    for command, options in [
        ("declare", {"want": "run"}),
        ("trait lower", {"name": "winter", "bonus": 0}),
        ("character retire", {}),
        ("game adjust", {"reason": "please", "to": 20}),
    ]:
        assert "death’s door" in (await ann.run(command, **options)).refusal
    assert "nothing to undo" in (await ann.run("undo")).refusal
    await bo.run("nemesis call", name="hrim")
    await bo.run("session end")
    await bo.press("End session")
    await bo.choose("Stake", "Stake 2")

    await ann.run("leave")
    assert "The final roll waits until Ann is back" in door.text
    assert "in use" not in (await bo.run("sheet")).text
    assert "at death’s door" in (await ann.run("join")).text
    assert await ann.pool() == 5


async def test_the_final_roll_waits_for_the_dying_players_own_stake(table):
    ann, bo, cy = table
    await bring_to_the_door(*table)
    for friend in (bo, cy):
        await friend.choose("Stake", "Stake 0")
    assert "your own stake" in (await ann.press("Final roll")).refusal
    await ann.choose("Stake", "Stake 0")
    assert "**0 dice**" in (await ann.press("Final roll")).text
