"""Three game nights for four players, with the bot restarted between them."""

WEEK = 7 * 24 * 3600


async def next_week(evening, player):
    await player.run("session end")
    await player.press("End session")
    await evening.wait(WEEK)
    await evening.restart()


async def test_a_three_session_campaign(evening):
    players = ann, bo, cy, di = [evening.person(name) for name in ("Ann", "Bo", "Cy", "Di")]
    await ann.run("start", name="The Last Winter")
    for player, name in zip(players, ("Vega", "Altair", "Deneb", "Mira"), strict=True):
        await player.create(name)

    async def pools():
        return [await player.pool() for player in players]

    # Two Nemeses at once, and Di leaves early.
    await ann.run("nemesis add", name="The Sun", bonus=4, party=True)
    await bo.run("nemesis add", name="Hrim")
    await cy.run("nemesis call", name="the sun", second="hrim")
    assert await pools() == [5, 6, 5, 5]
    await ann.roll(1, gamble=3, want="drive back the dawn")
    await ann.run("nemesis defeat", name="the sun")
    await bo.run("nemesis escape", name="hrim")
    await di.run("leave")
    await next_week(evening, bo)

    # Di is back. The Sun is crossed off and leaves heirs, and Deneb survives the door.
    await di.run("join")
    assert await pools() == [9, 9, 9, 9]
    await ann.run("nemesis cross-off", name="the sun", dice=2)
    await di.fill("Pledge", dice="3")
    await cy.fill("Name heirs", first="Noon", first_bonus="3", second="Dusk")
    await ann.press_behind("Deadly", await cy.roll(want="cross the thin ice"))
    await bo.confirm("Deadly", None)
    for player, dice in zip(players, (1, 0, 6, 2), strict=True):
        await player.choose("Stake", f"Stake {dice}")
    evening.dice.will_show(5, 1)
    assert "Survives" in (await cy.press("Final roll")).text
    assert await pools() == [6, 9, 4, 4]
    await next_week(evening, di)

    # The host never turns up again, and Altair dies.
    await bo.run("declare", want="face Hrim alone", gamble=9)
    await cy.press("Lend")
    await di.press("Accept")
    await evening.wait(120)
    failure = (await bo.press("Cast")).card
    await cy.press_behind("Mark away", failure)
    assert "Cy is now the host" in (await cy.run("game host")).text
    await bo.go_to_the_door(failure)
    await bo.choose("Stake", "Stake 9")
    await evening.restart()
    await evening.wait(120)
    assert "Dies" in (await bo.press("Final roll")).text
    await bo.fill("Narrate", text="The stars were very close.")
    await bo.create("Sirius")
    await cy.run("nemesis call", name="noon")
    await next_week(evening, cy)

    assert await pools() == [9, 9, 10, 10]
    standing = (await di.run("table")).text
    assert "session 4" in standing
    assert "0 victories, 1 failure and 1 death" in standing
    assert "👁️ Noon +3 · Dusk +2 · Hrim +1" in standing
    assert "The stars were very close." in (await di.run("session recap", session=3)).text
    assert "Appeared once, in session 1" in (await di.run("nemesis show", name="the sun")).text
