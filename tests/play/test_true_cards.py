"""A card is current, or visibly closed, or history, and a press counts only on its terms."""

import json
import re

import pytest

from bot.storage.backups import copy_database
from bot.storage.file_lock import restore
from tests.truth import check_channel


def showing(evening, label):
    return [message for message in evening.messages() if label in message.buttons]


async def test_cast_on_an_old_copy_moves_nothing(evening, table):
    ann, bo, cy = table
    await ann.set_pool(12)
    old = (await ann.run("declare", want="cross")).card
    await bo.press("Accept")
    await cy.press("Accept")
    cast = old.custom_id("Cast")
    new = (await ann.run("table")).card
    await ann.choose("Gamble", "Gamble 9", new)

    assert old.controls == []
    assert f"/{new.id})" in old.text
    assert "out of date" in (await ann.press_as_it_was(cast, old)).refusal
    assert await ann.pool() == 12
    assert "**9 dice**" in (await ann.press("Cast", new)).text


async def test_a_copy_that_could_not_be_edited_refuses_and_is_redrawn(evening, table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    await bo.press("Lend")
    await cy.press("Lend")
    evening.fail("*", "/channels/*")
    evening.fail("*", "/webhooks/*")
    await ann.run("gamble", dice=4)
    evening.recover()
    assert "**2 dice**" in card.text

    assert "out of date" in (await ann.press("Cast", card)).refusal
    assert "**6 dice**" in card.text
    assert "**6 dice**" in (await ann.press("Cast", card)).text


@pytest.mark.parametrize(
    ("pattern", "as_it_was"), [(r":_t\w+", ""), (":cast:", ":throw:"), (":_t", ":7:7:_t")]
)
async def test_an_older_releases_control_is_refused_and_its_card_drawn_again(
    evening, table, pattern, as_it_was
):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    for voter in (bo, cy):
        await voter.press("Accept", card)
    true = card.controls
    old = {"type": 2, "style": 1, "label": "Cast"}
    old["custom_id"] = re.sub(pattern, as_it_was, card.custom_id("Cast"))
    card.stored.components = [{"type": 1, "components": [old]}]

    refusal = (await ann.press("Cast", card)).refusal

    assert "out of date" in refusal or "don’t know that control" in refusal
    assert card.controls == true
    assert (await ann.press("Cast", card)).changed_a_game


async def test_a_vote_does_not_count_for_a_bargain_that_its_card_did_not_show(table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    lend = card.custom_id("Lend")
    await bo.fill("Bargain", terms="Deneb takes the blame")
    await ann.press("Take offer")
    assert "out of date" in (await cy.press_as_it_was(lend, card)).refusal


async def test_two_votes_from_the_same_look_of_a_card_both_count(table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    lend = card.custom_id("Lend")
    await bo.press("Lend")
    await ann.choose("Gamble", "Gamble 1")
    assert (await cy.press_as_it_was(lend, card)).changed_a_game


async def test_a_final_roll_and_a_call_count_only_as_shown(table):
    ann, bo, cy = table
    hrim = (await ann.run("nemesis add", name="Hrim")).card
    call = hrim.custom_id("Call")
    await ann.run("game adjust", reason="it grew", to=6, nemesis="hrim")
    assert "out of date" in (await bo.press_as_it_was(call, hrim)).refusal

    door = await ann.go_to_the_door(await ann.roll())
    for player in table:
        await player.choose("Stake", "Stake 0")
    final_roll = door.custom_id("Final roll")
    await cy.choose("Stake", "Stake 4")
    assert "out of date" in (await ann.press_as_it_was(final_roll, door)).refusal


async def go_back_to(evening, backup):
    await evening.stop_the_bot()
    restore(evening.database, backup)
    await evening.restart()


async def test_after_a_restore_an_old_card_lends_to_no_other_conflict(evening, table, tmp_path):
    ann, bo, cy = table
    copy_database(evening.database, backup := tmp_path / "backup.db")
    first = (await ann.run("declare", want="cross")).card
    lend = first.custom_id("Lend")
    await go_back_to(evening, backup)
    second = (await bo.run("declare", want="follow")).card

    assert second.custom_id("Lend").split(":")[:7] == lend.split(":")[:7]
    assert "out of date" in (await cy.press_as_it_was(lend, first)).refusal
    assert "Cy to vote" in second.text
    assert first.controls == []


async def test_a_restore_takes_the_cards_back_with_it(evening, table, tmp_path):
    ann, _, _ = table
    standing = (await ann.run("table")).card
    copy_database(evening.database, backup := tmp_path / "backup.db")
    await ann.set_pool(17)
    await ann.run("nemesis add", name="Hrim")
    await go_back_to(evening, backup)
    await evening.wait(20)
    assert "17" not in standing.text
    await check_channel(evening)


async def test_a_nemesis_has_one_live_card(evening, table):
    ann, _, _ = table
    await ann.run("nemesis add", name="Hrim")
    for _ in range(3):
        await ann.run("nemesis call", name="hrim")
        await ann.run("nemesis defeat", name="hrim")
    await ann.run("nemesis show", name="hrim")

    (card,) = showing(evening, "Call")
    assert "**Bonus: +4**" in card.text
    assert showing(evening, "Defeated") == []
    history = [message for message in evening.messages() if "**Hrim is defeated**" in message.text]
    assert [(message.buttons, message.text[-11:]) for message in history] == [
        (["Narrate", "New conflict", "New scene"], f"back at +{bonus}.") for bonus in (2, 3, 4)
    ]


async def test_table_leaves_one_copy_of_every_card(evening, table):
    ann, bo, cy = table
    await evening.person("Di").create("Mira", ready=False)
    await ann.run("nemesis add", name="Hrim", bonus=5)
    await ann.run("nemesis call", name="hrim")
    await bo.run("nemesis cross-off", name="hrim", dice=1)
    await cy.go_to_the_door(await cy.roll())
    await ann.run("declare", want="cross")
    for _ in range(2):
        await bo.run("table")
    assert sum("• **Vega** · Pool" in message.text for message in evening.messages()) == 1
    for label in ("Ready", "Defeated", "Pledge", "Final roll", "Cast"):
        assert len(showing(evening, label)) == 1
    entrance, result = showing(evening, "Narrate")
    assert ("Hrim appears" in entrance.text, "Failure" in result.text) == (True, True)
    await check_channel(evening)


async def test_the_card_of_a_character_in_play_stays_current(evening, table):
    ann, _, _ = table
    card = next(message for message in evening.messages() if "## Vega" in message.text)
    await ann.submit(await ann.run("character edit"), name="Vega the Grey")
    await ann.run("trait raise", name="starlight", bonus=2)
    assert "## Vega the Grey" in card.text
    assert "Starlight sword **+2**" in card.text
    assert "Pool" not in card.text


@pytest.mark.parametrize("restarts", [False, True])
async def test_when_a_live_wait_runs_out_both_cards_say_so(evening, table, restarts):
    ann, bo, _ = table
    standing = (await ann.run("table")).card
    card = (await ann.run("declare", want="cross")).card
    await bo.press("Lend")
    if restarts:
        await evening.restart()
    await evening.wait(119)
    assert "waits for votes" in standing.text
    assert "Cy to vote" in card.text

    await evening.wait(2)

    assert "**Ann can cast now.**" in card.text
    assert "no vote from Cy" in card.text
    assert "Ann can cast Vega’s conflict now." in standing.text


async def test_when_the_wait_at_the_door_runs_out_its_card_says_so(evening, table):
    ann, _, _ = table
    door = await ann.go_to_the_door(await ann.roll())
    await ann.choose("Stake", "Stake 1")
    await evening.wait(121)
    assert "Ann can make the final roll" in door.text


async def test_a_result_names_only_those_who_missed_its_own_roll(evening, table):
    ann, bo, cy = table
    first = (await ann.run("declare", want="cross")).card
    await bo.run("declare", want="follow")
    await cy.press("Lend", first)
    await evening.wait(121)
    assert "# Bo let the wait run out." in (await ann.press("Cast", first)).card.text


@pytest.fixture
async def drafting(evening):
    """Ann has her draft's form open, and has taken Bo's suggestion and added a Trait since."""
    ann, bo = evening.person("Ann"), evening.person("Bo")
    await ann.run("start")
    await bo.press("Join")
    draft = await ann.create("Vega", "Sword +1\nHorse", ready=False)
    await bo.fill("Suggest a Trait", name="Never sleeps")
    form = await ann.press("Edit")
    await ann.choose_behind("Take a suggestion", "Never", draft)
    await ann.run("trait add", name="Bow")
    return ann, draft, form


async def test_a_form_leaves_alone_what_changed_after_it_was_opened(drafting):
    ann, draft, form = drafting
    await ann.submit(form, story="She kept the lantern.")
    assert "She kept the lantern." in draft.text
    assert "Never sleeps **+0**" in draft.text


async def test_a_field_changed_in_both_places_is_refused_with_its_text_kept(drafting):
    ann, draft, form = drafting
    refusal = (await ann.submit(form, story="A tale.", traits="Sword +3\nHorse")).refusal
    assert "“Traits, one a line” has changed" in refusal
    assert "Bow +0" in refusal
    assert "Never sleeps **+0**" in draft.text
    again = (await ann.press("Back to the form")).form
    assert (again["story"]["value"], again["traits"]["value"]) == ("A tale.", "Sword +3\nHorse")


async def test_a_refused_form_reopens_with_what_has_changed_in_its_other_fields(drafting):
    ann, _, form = drafting
    assert "https://" in (await ann.submit(form, portrait="no address")).refusal
    assert "Bow" in (await ann.press("Back to the form")).form["traits"]["value"]


async def test_no_other_form_undoes_a_later_change(table):
    ann, bo, _ = table
    hrim = (await ann.run("nemesis add", name="Hrim")).card
    form = await ann.run("nemesis edit", name="hrim")
    await bo.submit(await bo.run("nemesis edit", name="hrim"), name="Hrim the Cold")
    await ann.submit(form, about="Once a friend.")
    assert "Hrim the Cold\nOnce a friend." in hrim.text

    await ann.roll(1, gamble=1)
    form = await ann.press("Narrate")
    told = (await ann.run("narrate", text="The long telling.")).card
    assert "has changed" in (await ann.submit(form, text="A first try.")).refusal
    assert "The long telling." in told.text


async def test_a_refused_declaration_keeps_its_trait_and_gamble(table):
    ann, _, _ = table
    assert (
        "300 characters"
        in (await ann.run("declare", want="x" * 301, trait="winter", gamble=3)).refusal
    )
    form = await ann.press("Back to the form")
    assert "Winter's oath +3 · 3 gambled" in (await ann.submit(form, want="cross")).text


async def test_a_mention_becomes_a_name_on_the_card_in_the_book_and_in_the_export(evening, table):
    ann, bo, _ = table
    di, role = evening.person("Di"), evening.server.create_role("Wardens")
    typed = f"shield <@{bo.id}>, <@!{di.id}> and <@&{role.id}> in <#{evening.channel.id}>"
    result = await ann.roll(1, gamble=1, want=typed, avoid=f"<@{10**18}> <a:wave:{10**18}>")
    await ann.fill("Narrate", text=f"<@{bo.id}> lives")

    (book,) = (await ann.run("chronicle")).card.files.values()
    (export,) = (await ann.run("game export")).card.files.values()
    for text in (result.text, book.decode(), export.decode()):
        assert "shield Bo, Di and Wardens in #the-ice" in text
        assert "someone :wave:" in text
    assert b"Bo lives" in book
    assert not re.search(r"\d{15}", json.dumps(json.loads(export)))


async def test_a_mention_does_not_reveal_a_hidden_channel(evening, table):
    hidden = await evening.thread("the plot", private=True)
    assert "find a channel" in (await table[0].run("declare", want=f"find <#{hidden.id}>")).text


async def test_a_new_nickname_shows_from_that_players_next_action(evening, table):
    ann, bo, _ = table
    standing = (await ann.run("table")).card
    card = (await ann.run("declare", want="cross")).card
    evening.env.backend.edit_member(evening.server.id, bo.id, {"nick": "Boreas"})
    await bo.press("Lend")
    assert "Boreas lends" in card.text
    assert "Pool **4** · Boreas" in standing.text
    assert "**Boreas** won" in (await ann.run("game stats")).text


async def test_a_recap_knows_a_nemesis_by_its_name_from_an_earlier_session(table):
    ann, _, _ = table
    await ann.run("nemesis add", name="Hrim")
    await ann.roll()
    await ann.run("session end")
    await ann.press("End session")
    await ann.submit(await ann.run("nemesis edit", name="hrim"), name="The Thaw")
    for recap in (await ann.run("session recap", session=2), await ann.run("session recap")):
        assert recap.text.endswith("in session 2\n-# Hrim is now known as The Thaw.")


async def test_the_recap_says_that_a_death_was_accepted(table):
    ann, _, _ = table
    await ann.confirm("Accept death", await ann.go_to_the_door(await ann.roll(gamble=1)))
    recap = (await ann.run("session recap")).text
    assert "Accepts death · Vega**\n" in recap
    assert "0 dice" not in recap


async def test_undoing_a_share_says_so(table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim")
    await bo.press("Share")
    assert "Altair no longer has a share in Hrim." in (await bo.run("undo")).text


async def test_heirs_are_shown_as_they_divided_the_bonus(table):
    ann, _, _ = table
    await ann.run("nemesis add", name="The Sun", bonus=4)
    await ann.run("nemesis cross-off", name="the sun", dice=4)
    await ann.fill("Name heirs", first="Noon", first_bonus="3", second="Dusk")
    await ann.run("nemesis call", name="noon")
    await ann.run("nemesis defeat", name="noon")
    assert "**Heirs:** Noon +3 and Dusk +1" in (await ann.run("nemesis show", name="the sun")).text


async def test_a_knight_is_not_offered_if_the_name_is_taken_or_they_died_here(evening):
    ann, bo = evening.person("Ann"), evening.person("Bo")
    await ann.run("start")
    offered = (await ann.press("Ready-made")).card.options("Choose a knight")
    await ann.create("ilvane")
    fallen = next(name for name in offered if name != "Ilvane")
    await bo.run("character pick", name=fallen)
    await bo.confirm("Accept death", await bo.go_to_the_door(await bo.roll()))

    left = [name for name in offered if name not in ("Ilvane", fallen)]
    assert len(left) == len(offered) - 2
    assert (await bo.press("Ready-made")).card.options("Choose a knight") == left
    assert [choice["value"] for choice in await bo.complete("character pick", "name")] == left


async def test_erased_nemeses_are_listed_by_the_names_that_commands_take(table):
    ann, bo, _ = table
    for number in range(5):
        await bo.run("nemesis add", name=f"Demon {number}", bonus=1)
    await bo.run("privacy")
    for _ in range(2):
        await bo.press("Forget me")
    names = re.findall(r"\*\*(\(erased.*?)\*\*", (await ann.run("nemesis list")).text)
    assert len(set(names)) == 5
    for name in names:
        assert f"{name} appears" in (await ann.run("nemesis call", name=name)).text
        await ann.run("nemesis escape", name=name)


async def test_ending_a_game_leaves_only_the_controls_that_read_or_write(evening, table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim")
    result = await ann.roll(4, gamble=1)
    await bo.run("declare", want="cross")
    await ann.run("table")
    await ann.run("game end")
    await ann.press("End game")
    assert [m.buttons for m in evening.messages() if m.controls and not m.pinged] == [
        *[["Sheet"]] * 3,
        ["Narrate", "More"],
        ["Epilogue", "Write it up", "Chronicle", "Export", "Delete"],
    ]
    assert not result.controls
    assert (await bo.press("More")).card.buttons == ["Narrate", "Note"]
