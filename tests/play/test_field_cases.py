"""Faults that players of other game bots have reported, one test for each kind.

The kinds that need the real process are in tests/resilience and tests/hosting: two casts at once,
an interaction delivered twice, a second process, and a folder that cannot be written.
"""

import pytest
from markdown_it import MarkdownIt

HOSTILE = [
    "@everyone",
    "<@&123> <#1> <id:browse>",
    "**cold",
    "# Big",
    "-# small",
    "> quote",
    "1. first",
    "[x](https://example.org)",
    "```",
    "||hidden|| ~~gone~~ __under__",
    "back\\slash\\",
    "&amp; :smile:",
]


def rendered(message):
    """The plain text that a Markdown renderer leaves, and the kinds of markup that it found."""
    parser = MarkdownIt("gfm-like")
    blocks = parser.parse(message.raw)
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
    text = "".join(token.content for token in tokens if token.type == "text")
    return text, [token.type for token in tokens if token.type != "text"]


@pytest.mark.parametrize("typed", ["winter’s  OATH", "WINTER'S OATH", "winter"])
async def test_a_trait_typed_on_a_phone_is_the_same_trait(table, typed):
    assert "Winter's oath +3" in (await table[0].run("declare", trait=typed)).text


async def test_accents_match_however_they_are_encoded(table):
    ann, _, _ = table
    await ann.run("trait add", name="\u00c9l\u00e9onore")
    assert "+0" in (await ann.run("declare", trait="e\u0301le\u0301onore")).text


@pytest.mark.parametrize("hostile", HOSTILE)
async def test_players_text_is_shown_as_typed_and_pings_nobody(evening, hostile):
    async def cards_with(text, host):
        started = await host.run("start", name=text)
        draft = await host.create(text, traits=f"“{text}” +1\nTwo\nThree", ready=False)
        await host.run("trait rename", name="two", to="Second")
        conflict = await host.run("declare", want=text, avoid=text, trait="three")
        result = await host.press("Cast")
        told = await host.run("narrate", text="Prose keeps its marks, under a name that has none.")
        nemesis = await host.run("nemesis add", name=f"“{text}” +1", about=text)
        answers = (started, conflict, result, told, nemesis, await host.run("session recap"))
        return [draft, *(answer.card for answer in answers)]

    harmless = evening.person("Bo", channel=evening.server.create_text_channel("other"))
    pairs = zip(
        await cards_with(hostile, evening.person("Ann")),
        await cards_with("harmless", harmless),
        strict=True,
    )
    for card, reference in pairs:
        text, markup = rendered(card)
        assert hostile in text
        assert markup == rendered(reference)[1]
        assert card.pinged <= {"Ann"}


async def test_right_to_left_text_cannot_reorder_the_card(evening):
    ann = evening.person("Ann")
    await ann.run("start")
    await ann.create("\u202eכוכב")
    assert "\u2068כוכב\u2069’s Pool: 4 → 5" in (await ann.roll()).text


@pytest.mark.slow
async def test_every_text_at_its_limit_at_a_full_table_still_fits(evening):
    def stars(length, number=0):
        return f"{number:b}".translate(str.maketrans("01", "*_")).rjust(length, "*")

    players = [evening.person(f"P{number}") for number in range(8)]
    roller, *others = players
    await roller.run("start", name=stars(80))
    await roller.run("game settings", seats=8)
    for number, player in enumerate(players):
        traits = "\n".join(f"{stars(80, n)} +0" for n in range(3))
        draft = await player.create(stars(80, number), traits, stars(1500), ready=number < 7)
    for first in range(100, 175, 5):
        listed = "\n".join(f"{stars(80, first + number)} +0" for number in range(5))
        await roller.fill_behind("Write a list", draft, traits=listed)
    assert "75 open suggestions" in (await roller.press("Suggest a Trait", draft)).refusal
    assert len((await others[-1].more(draft)).controls) > 3
    assert "74 more" in draft.text
    assert stars(1500) in (await roller.run("sheet", player=others[-1])).text
    await others[-1].press("Ready", draft)
    for number in range(3, 25):
        await roller.run("trait add", name=stars(80, number))
    assert "25 Traits" in (await roller.run("trait add", name="One more")).refusal

    declared = await roller.run(
        "declare", want=stars(300), avoid=stars(300), trait=stars(80), gamble=9
    )
    for player in others:
        await player.fill("Bargain", terms=stars(100))
        await player.press("Veto")
    assert "Next" not in declared.card.buttons
    for _ in others:
        offer = next(control for control in declared.card.controls if ":take_offer:" in control)
        await evening.observe(roller.actor.click(declared.card.handle, custom_id=offer))
    assert "Next" not in declared.card.buttons
    result = (await roller.press("Cast")).card
    assert result.text.count(stars(100)) >= 7
    assert stars(1800) in (await others[0].run("narrate", text=stars(1800))).text
    await roller.go_to_the_door(result)
    for player in players:
        await player.choose("Stake", "Stake 9")
    assert "**72 dice**" in (await roller.press("Final roll")).text
    for command in ("table", "session recap", "game stats", "game settings", "session end"):
        assert (await others[0].run(command)).messages
    assert (await others[0].run("sheet")).messages


async def test_forty_nemeses_complete_as_the_best_twenty_five(table):
    ann, _, _ = table
    for number in range(40):
        await ann.run("nemesis add", name=f"Demon {number:02}", bonus=1)
    await ann.run("nemesis call", name="Demon 07")
    offered = await ann.complete("nemesis show", "name")
    assert len(offered) == 25
    assert offered[0]["value"] == "Demon 07"


async def test_gambled_dice_cannot_also_buy_a_trait(table):
    ann, _, _ = table
    await ann.run("declare", gamble=4)
    refusal = (await ann.run("trait raise", name="starlight", bonus=2)).refusal
    assert "4 already gambled" in refusal


async def test_no_dice_appear_from_a_negative_number(table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim", bonus=5)
    await bo.run("declare", want="cross")
    for player, command, options in [
        (ann, "declare", {"gamble": -3}),
        (bo, "gamble", {"dice": -3}),
        (ann, "trait add", {"name": "Cheat", "bonus": -3}),
        (ann, "trait raise", {"name": "winter", "bonus": -3}),
        (ann, "trait lower", {"name": "winter", "bonus": -3}),
        (ann, "nemesis add", {"name": "Cheat", "bonus": -3}),
        (ann, "nemesis cross-off", {"name": "hrim", "dice": -3}),
        (ann, "game adjust", {"reason": "cheat", "to": -3}),
    ]:
        assert " to " in (await player.run(command, **options)).refusal


async def test_casting_no_dice_is_a_failure_that_reads_sensibly(table):
    result = await table[0].roll()
    assert "Failure" in result.text
    assert "No dice were cast, so there is no 1.\n-# **0 dice**" in result.text
    assert "4 → 5" in result.text


async def test_lend_on_a_card_from_before_a_revision(table):
    ann, bo, _ = table
    old = (await ann.run("declare", want="cross")).card
    lend = old.custom_id("Lend")
    await ann.fill_behind("Revise", old, want="cross unseen")
    assert "has been revised" in (await bo.press_as_it_was(lend, old)).refusal
    assert "cross unseen" in old.text
    assert "Bo and Cy to vote" in old.text


async def test_lend_on_a_card_from_an_earlier_game(table):
    ann, bo, _ = table
    old = (await ann.run("declare", want="cross")).card
    lend = old.custom_id("Lend")
    await ann.run("game end")
    await ann.press("End game")
    await ann.run("start")
    await ann.create("Vega")
    await bo.run("join")
    await ann.run("declare", want="cross again")
    assert "has ended" in (await bo.press_as_it_was(lend, old)).refusal
    assert old.buttons == []


async def test_an_onlooker_is_told_how_to_join(evening, table):
    await table[0].run("declare", want="cross")
    di = evening.person("Di")
    assert "/poolaris join" in (await di.press("Veto")).refusal
    assert "Vega" in (await di.run("sheet", player=table[0])).text
    assert "Di joins" in (await di.press("Join")).public[0].text


async def test_buttons_and_an_open_form_outlive_a_restart(evening, table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    form = await cy.press("Bargain")
    await evening.restart()
    await bo.press("Lend", card)
    await cy.submit(form, terms="you are seen")
    assert "Bo lends" in card.text
    assert "you are seen" in card.text


async def test_late_votes_count_and_the_table_sees_them(evening, table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    for _ in range(20):
        await evening.wait(60)
    await bo.press("Lend")
    await evening.wait(24 * 3600)
    await evening.restart()
    assert (await cy.run("vote", choice="lend")).public
    assert "2 lent" in card.text


async def test_a_step_stands_once_when_discord_refuses_the_reply(evening, table):
    ann, bo, cy = table
    await ann.run("declare", want="cross")
    await bo.press("Accept")
    await cy.press("Accept")
    evening.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=1)
    evening.env.inject_error("POST", "/channels/*", status=500, times=1)
    assert "Failure" not in (await ann.run("cast")).text
    assert "Failure" in (await ann.run("table")).text
    assert await ann.pool() == 5


async def test_the_table_brings_back_a_deleted_card(evening, table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    evening.env.backend.delete_message(evening.channel.id, card.id)
    again = (await bo.run("table")).card
    await bo.press("Lend", again)
    evening.env.backend.delete_message(evening.channel.id, again.id)
    assert "2 lent" in (await cy.run("vote", choice="lend")).card.text


async def test_a_player_who_leaves_the_server_blocks_nobody(evening, table):
    ann, bo, cy = table
    await ann.run("declare", want="cross")
    await bo.press("Lend")
    evening.server.remove_member(cy.actor)
    await evening.wait(120)
    assert "Failure" in (await ann.press("Cast")).text
    assert "Cy is removed" in (await ann.run("game remove", player=cy.actor.user)).text


async def test_a_public_thread_plays_its_channels_game(evening, table):
    ann, bo, _ = table
    thread = await evening.thread("the tower")
    card = (await ann.at(thread).run("declare", want="climb")).card
    await bo.run("vote", choice="lend")
    assert "Bo lends" in card.text
    assert f"/{thread.id}/{card.id}" in (await bo.run("table")).card.text
    assert "Own game" in (await bo.at(thread).run("start", name="Own game")).text
    assert "watching" in (await ann.at(thread).run("declare", want="climb")).refusal


async def test_a_private_thread_a_forum_post_and_a_voice_chat_have_their_own(evening, table):
    ann, _, _ = table
    forum = evening.server.create_forum_channel("tales")
    for place in (
        await evening.thread("secrets", private=True),
        await evening.thread("a tale", parent=forum),
        evening.server.create_voice_channel("the hall"),
    ):
        there = ann.at(place)
        assert "no game in this channel" in (await there.run("table")).refusal
        await there.run("start")
        await there.create("Vega")
        assert "Failure" in (await there.roll()).text


async def test_play_goes_on_where_the_bot_may_not_send_messages(evening):
    muted = await evening.muted_channel()
    ann, bo = evening.person("Ann", channel=muted), evening.person("Bo", channel=muted)
    await ann.run("start")
    await bo.run("join")
    await ann.create("Vega")
    await ann.run("declare", want="cross")
    assert "Bo lends" in (await bo.run("vote", choice="lend")).card.text
    assert "**1 die**" in (await ann.press("Cast")).text
    assert not [r for r in evening.env.http_requests if r.path.startswith("/channels")]


async def test_the_dice_are_rigged(table):
    ann, bo, _ = table
    await ann.set_pool(9)
    await ann.roll(*[6] * 9, gamble=9)
    assert "too few to tell" in (await bo.run("game stats")).text
    for _ in range(4):
        await ann.roll(*[6] * 9, gamble=9)
    stats = (await bo.run("game stats")).public[0].text
    assert "**Ann** won 0 of 5, with 4.0 expected" in stats
    assert "7.5 of each expected" in stats
    assert "Very unusual" in stats
