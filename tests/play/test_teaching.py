"""Teaching that steps back, and catching up in private."""

import re

from bot.lore.knights import knights


async def taught(roller, *voters):
    """Whether a conflict's card and its result each have a tip."""
    card = (await roller.run("declare", want="cross")).card
    on_the_card = "Lend adds a die" in card.text
    for voter in voters:
        await voter.press("Accept", card)
    return on_the_card, "Whoever fails" in (await roller.press("Cast", card)).text


async def test_tips_show_while_someone_present_has_sat_through_fewer_than_three(evening, table):
    assert [await taught(*table) for _ in range(4)] == [*[(True, True)] * 3, (False, False)]
    di = evening.person("Di")
    await di.run("join")
    assert await taught(*table, di) == (True, True)
    await di.run("game away")
    assert await taught(*table) == (False, False)


async def test_a_latecomer_is_welcomed_in_private(evening, table):
    assert "Welcome to" not in (await evening.person("Di").run("join")).text
    await table[0].roll(want="hold the bridge")
    ed = evening.person("Ed")

    joined, welcome = (await ed.run("join")).messages

    assert (joined.private, joined.text) == (False, "-# Ed joins the game.")
    assert welcome.private
    assert "**Any 1 wins**" in welcome.text
    assert {"Ready-made", "Create a character"} <= set(welcome.buttons)
    assert "hold the bridge" in (await ed.press("Previously…", welcome)).refusal


async def test_catching_up_posts_nothing(table):
    ann, bo, _ = table
    await ann.roll(want="hold the bridge")
    standing = (await ann.run("table")).public[0]
    assert "hold the bridge" in (await bo.run("session recap", private=True)).refusal
    assert "hold the bridge" in (await bo.press_behind("Previously…", standing)).refusal


async def test_help_opens_on_what_waits_for_you_oldest_first_with_links(evening, table):
    ann, bo, cy = table
    thread = await evening.thread("the tower")
    untold = await ann.roll()
    cys = (await cy.at(thread).run("declare", want="climb")).card
    own = (await bo.run("declare", want="follow")).card

    waiting = (await bo.run("help")).refusal

    assert re.findall(r"^\S+ (\w+).*/(\d+)/(\d+)\)", waiting, re.MULTILINE) == [
        ("Narrate", str(evening.channel.id), str(untold.id)),
        ("Vote", str(thread.id), str(cys.id)),
        ("Choose", str(evening.channel.id), str(own.id)),
    ]
    await bo.at(thread).press("Lend", cys)
    assert "Vote" not in (await bo.run("help")).refusal


async def test_a_knight_is_read_before_being_chosen(evening):
    ann, knight = evening.person("Ann"), knights()[3]
    await ann.run("start")
    await ann.press("Ready-made")
    await ann.choose("Choose a knight", knights()[0].name)

    preview = (await ann.choose("Choose a knight", knight.name)).refusal

    assert knight.story in preview
    assert all(f"{name} **+{bonus}**" in preview for name, bonus in knight.traits)
    assert knight.story in (await ann.press(f"Play {knight.name}")).public[0].text
