"""A person's words are theirs: to correct, to remove, and to have forgotten for good."""

import asyncio
import json
import random
import re
import shutil

import pytest

from bot.storage import erasure_log, file_lock
from bot.storage.backups import backup_folder, copy_database
from bot.storage.erasure_log import log_file
from rules.model import limits
from tests.evening import verb
from tests.hosting.host import query
from tests.play.test_privacy import DAY, forget, stored_bytes
from tests.play.test_transfer import SAMPLES

EDIT_NOTE = "Edit"
POST_MENUS = ("Add to chronicle", "Use as narration")


async def exported(person):
    (file,) = (await person.run("game export")).card.files.values()
    return file.decode()


async def imported(evening, name, export):
    person = evening.person(name, channel=await evening.new_channel(name.lower()))
    answer = await person.run("game import", file=("game.json", export.encode()))
    assert answer.changed_a_game, answer.text
    return person


def back_up(evening, name="manual.db"):
    copy_database(evening.database, backup := backup_folder(evening.database) / name)
    return backup


async def restore(evening, backup, *, how="restore"):
    await evening.stop_the_bot()
    if how != "restore":
        for file in evening.database.parent.glob(f"{evening.database.name}*"):
            file.unlink()
    if how == "copied by hand":
        shutil.copy(backup, evening.database)
    else:
        file_lock.restore(evening.database, backup)
    await evening.restart()


async def own_notes(person):
    return (await person.run("session note")).card


@pytest.mark.parametrize("how", ["restore", "database lost", "copied by hand"])
async def test_forget_me_outlives_a_restore(evening, table, how):
    ann, bo, cy = table
    await bo.roll(1, gamble=1, want="SECRET want")
    await bo.run("narrate", text="SECRET telling")
    await ann.run("session note", text="Ann’s own words")
    await bo.run("declare", want="SECRET plan", gamble=1)
    await bo.submit(await bo.run("character edit"), portrait="SECRET refused form")
    backup = back_up(evening)
    await forget(bo)

    await restore(evening, backup, how=how)

    assert "Nothing is kept" in (await bo.run("privacy")).text
    assert "SECRET" not in await exported(ann)
    assert "Ann’s own words" in await ann.book()
    await evening.wait(60)
    assert b"SECRET" not in stored_bytes(evening)
    assert bo.id.to_bytes(8, "big") not in stored_bytes(evening)
    assert not any("SECRET" in m.text for m in evening.messages() if m.controls)
    assert "Victory" in (await cy.roll(1, gamble=1)).text


async def test_the_erasure_log_holds_no_id_and_no_text(evening, table):
    game = await evening.table()
    await forget(table[1])
    assert re.fullmatch(
        r"\n[\d:T+-]+ [0-9a-f]{16} 2 erased", log_file(evening.database).read_text()
    )
    assert f"{game.id:x}" not in log_file(evening.database).read_text()


async def test_a_deleted_game_stays_deleted(evening, table):
    ann, _, _ = table
    backup = back_up(evening)
    await ann.run("game delete")
    await ann.press("Delete game")
    await restore(evening, backup, how="database lost")
    await evening.wait(60)
    assert "no game" in (await ann.run("table")).refusal
    assert b"Vega" not in stored_bytes(evening)


async def test_a_restore_erases_neither_a_newcomer_nor_what_was_written_after_coming_back(
    evening, table
):
    ann, bo, _ = table
    before_di = back_up(evening, "first.db")
    di, ed = evening.person("Di"), evening.person("Ed")
    await di.create("Mira", story="Di’s words")
    with_di = back_up(evening, "second.db")
    await restore(evening, before_di)
    await ed.create("Sirius")
    await forget(ed)
    await forget(bo)
    await bo.create("Rigel", story="Bo’s new words")
    with_bo_again = back_up(evening, "third.db")

    await restore(evening, with_bo_again)
    assert "Bo’s new words" in await exported(ann)
    await restore(evening, with_di)
    assert "Di’s words" in await exported(ann)


async def test_nobody_is_told_that_they_are_forgotten_unless_it_is_logged(evening, table, caplog):
    log_file(evening.database).mkdir(parents=True)
    card = (await table[1].run("privacy")).card
    await table[1].press(verb("ask_forget"), card)
    assert "backups cannot be written" in (await table[1].press(verb("forget"), card)).text
    caplog.clear()


@pytest.mark.parametrize("head_start", [-3, 0, 1, 2, 4, "all of it"])
async def test_forget_me_reaches_a_table_that_is_adopting_ones_nemesis(evening, table, head_start):
    """The two commands take turns at the database, from a different start each time."""
    ann, bo, _ = table
    await ann.run("game settings", gallery=True)
    await bo.run("nemesis add", name="Hrim SECRET", about="SECRET about")
    di = evening.person("Di", channel=await evening.new_channel("south"))
    await di.run("start")
    await di.create("Mira")
    services = evening.env.bot.services

    async def after(reads, work):
        for _ in range(reads):
            await services.database.read("SELECT 1")
        await work

    adopting, forgetting = (
        di.run("nemesis adopt", name="hrim"),
        services.forgetting.everywhere(bo.id),
    )
    if head_start == "all of it":
        async with services.engine.paused((await evening.table(di.channel)).id):
            held_up = asyncio.create_task(adopting)
            await after(20, forgetting)
        await held_up
    else:
        await asyncio.gather(after(head_start, forgetting), after(-head_start, adopting))

    assert "Nothing is kept" in (await bo.run("privacy")).text
    await evening.wait(60)
    assert b"SECRET" not in stored_bytes(evening)
    assert not any("SECRET" in m.text for m in evening.messages(di.channel) if m.controls)


async def test_forget_me_reaches_a_nemesis_that_was_adopted_before_ones_claim(evening, table):
    ann, bo, _ = table
    await bo.run("nemesis add", name="Hrim", about="SECRET about")
    export = await exported(ann)
    await ann.run("game delete")
    await ann.press("Delete game")
    di = await imported(evening, "Di", export)
    await di.run("game settings", gallery=True)
    await ann.run("start")
    await ann.create("Rigel")
    assert "SECRET" in (await ann.run("nemesis adopt", name="hrim")).text

    await bo.at(di.channel).claim("Altair")
    await forget(bo)

    assert b"SECRET" not in stored_bytes(evening)


async def test_forget_me_reaches_every_card_that_the_bot_can_find(evening, table):
    ann, _, cy = table
    zed = evening.person("SECRETplayer")
    sheet = await zed.create("SECRET name", story="SECRET story")
    cards = [sheet]
    for number in range(12):
        await zed.set_pool(4)
        cards.append(await zed.roll(1, gamble=1, want=f"SECRET want {number}"))
        cards.append((await zed.run("narrate", text=f"SECRET telling {number}")).card)
    cards.append(failure := await zed.roll(want="SECRET failure"))
    told = (await cy.fill("Narrate", failure, text="Cy’s own words")).card
    await ann.end_session()
    await evening.wait(3600)
    assert all("SECRET" in card.text for card in [*cards, told])

    await forget(zed)
    await evening.restart()
    await evening.wait(60)
    await evening.wait(60)

    assert [card.text for card in [*cards, told] if "SECRET" in card.text] == []
    assert "Cy’s own words" in told.text


async def test_a_removed_or_corrected_telling_leaves_the_export_at_once_and_the_files_in_a_day(
    evening, table
):
    ann, _, _ = table
    first = await ann.roll(1, gamble=1)
    removed = (await ann.fill("Narrate", first, text="SECRET removed")).card
    second = await ann.roll(1, gamble=1)
    corrected = (await ann.fill("Narrate", second, text="SECRET typo")).card
    await ann.run("nemesis add", name="Hrim", bonus=1)
    await ann.run("nemesis call", name="Hrim")
    defeat = await ann.run("nemesis defeat", name="Hrim", text="It swears. " * 40 + "SECRET oath")
    await ann.run("nemesis cross-off", name="Hrim", dice=2)

    await ann.fill("Edit", removed, text="")
    await ann.fill("Edit", corrected, text="As it should be")
    await ann.fill("Edit", defeat.card, text="A better oath")

    di = evening.person("Di")
    await di.run("join")
    assert "SECRET" not in (export := await exported(di))
    assert "As it should be" in export
    await evening.env.advance_time(3600)
    assert evening.query("SELECT count(*) FROM erasures") == [(1,)], "one VACUUM serves them all"
    await evening.wait(DAY - 7200)
    await evening.env.advance_time(3600)
    assert b"SECRET" not in stored_bytes(evening)


@pytest.mark.parametrize("is_long_ago", [False, True])
async def test_the_telling_of_an_undone_defeat_is_still_its_authors(evening, table, is_long_ago):
    ann, _, _ = table
    await ann.run("nemesis add", name="Hrim")
    await ann.run("nemesis call", name="Hrim")
    card = (await ann.run("nemesis defeat", name="Hrim", text="SECRET oath")).card
    await ann.run("undo")
    if is_long_ago:
        await ann.roll()
        await evening.wait(60)
    await ann.fill("Edit", card, text="")
    assert "SECRET" not in card.text + await exported(ann)
    assert card.buttons == []


async def test_a_corrected_story_or_portrait_is_in_no_export(evening, table):
    di = evening.person("Di")
    draft = await di.create("Mira", story="SECRET draft", ready=False)
    await di.submit(await di.run("character edit"), story="SECRET too")
    assert "SECRET draft" not in await exported(di)
    await di.press(verb("ready"), draft)
    await di.submit(await di.run("character edit"), portrait="https://example.org/SECRET.png")
    await di.submit(await di.run("character edit"), story="Her true story", portrait="")
    await di.run("character retire")
    await di.press(verb("retire"))
    assert evening.query("SELECT step FROM journal WHERE instr(body, 'SECRET')") == []
    assert "Her true story" in await table[0].book()


async def test_earlier_versions_that_a_game_already_holds_are_left_out_of_its_export(
    evening, table
):
    ann, _, _ = table
    told = (await ann.fill("Narrate", await ann.roll(1, gamble=1), text="First")).card
    await ann.fill("Edit", told, text="Second")
    as_an_earlier_release_wrote_it = (await exported(ann)).replace(
        '"narration":{"text":""', '"narration":{"text":"SECRET"'
    )
    di = await imported(evening, "Di", as_an_earlier_release_wrote_it)
    assert evening.query("SELECT count(*) FROM journal WHERE instr(body, 'SECRET')") == [(1,)]
    assert "SECRET" not in (export := await exported(di))
    assert "Second" in export


async def test_the_teller_gets_no_hidden_list_in_an_export_or_a_download(evening, table):
    di = evening.person("Di")
    draft = await di.create("Mira", "One", story="She walks.", ready=False)
    await di.press_behind(verb("tell_it"), draft)
    form = await table[0].press(verb("write_list"))
    await table[0].submit(form, **{next(iter(form.form)): "SECRET guess"})
    await di.submit(await di.run("character edit"), story="She runs.")

    assert "SECRET" not in await exported(di)
    await di.run("privacy")
    (download,) = (await di.press(verb("download"))).card.files.values()
    assert b"She runs" in download
    assert b"SECRET" not in download


@pytest.mark.parametrize(
    "link",
    [
        "https://discord.com/channels/112233445566778899/223344556677889900/334455667788990011",
        "<https://canary.discordapp.com/channels/@me/223344556677889900>",
        "[there](https://cdn.discordapp.com/attachments/223344556677889900/33445566778899001/a.png)",
    ],
)
async def test_a_link_into_discord_leaves_no_id_in_an_export(evening, table, link):
    ann, _, _ = table
    await ann.use_post("Add to chronicle", await ann.say(f"See {link}. It burns."))
    upload = "https://cdn.discordapp.com/attachments/223344556677889900/33445566778899001/a.png"
    await ann.submit(await ann.run("character edit"), portrait=upload)
    export = await exported(ann)
    assert not re.search(r"\d{17}", export)
    assert ". It burns." in await (await imported(evening, "Di", export)).book()


async def test_an_author_corrects_and_removes_a_note(evening, table):
    ann, bo, _ = table
    receipt = (await bo.run("session note", text="The SECRET gate")).card
    await ann.run("session note", text="Ann’s note")
    listed = (await bo.press("Your notes", receipt)).card
    assert "Ann’s note" not in listed.text

    await bo.fill(EDIT_NOTE, listed, text="The north gate")
    book = await ann.book()
    assert book.index("The north gate") < book.index("Ann’s note")
    assert "SECRET" not in book + await exported(ann)

    removed = await bo.fill(EDIT_NOTE, await own_notes(bo), text="")
    assert "The north gate" in removed.text
    assert "north gate" not in await ann.book() + await exported(ann)
    assert "no notes" in (await own_notes(bo)).text


async def test_a_note_on_an_old_result_is_corrected_on_its_card(evening, table):
    ann, bo, _ = table
    result = await ann.roll(1, gamble=1)
    await bo.fill_behind("Note", result, text="SECRET")
    await ann.end_session()
    await evening.wait(60)
    await bo.fill(EDIT_NOTE, await own_notes(bo), text="Mended")
    assert "Bo: Mended" in result.text
    assert "SECRET" not in result.text + await ann.book() + await exported(ann)
    await bo.fill(EDIT_NOTE, await own_notes(bo), text="")
    assert "Bo:" not in result.text


async def test_a_result_says_how_many_notes_it_does_not_show(evening, table):
    ann, bo, _ = table
    result = await ann.roll(1, gamble=1)
    for number in range(4):
        await bo.fill_behind("Note", result, text=f"Note {number}")
    assert ("Note 0" in result.text, "1 more note is" in result.text) == (False, True)
    await ann.end_session()
    await evening.wait(60)
    await bo.fill_behind("Note", result, text="Note 4")
    assert "2 more notes are" in result.text


async def test_a_corrected_loose_end_stays_open_or_tied_off_as_it_was(table):
    ann, bo, _ = table
    await bo.run("session note", text="SECRET who?", loose_end=True)
    await bo.fill(EDIT_NOTE, await own_notes(bo), text="SECRET whom?")
    ends = (await ann.press("Loose ends", (await ann.run("session recap")).card)).card
    assert ends.text.count("SECRET") == 1
    await ann.press("Resolve", ends)
    await bo.fill(EDIT_NOTE, await own_notes(bo), text="Who rang?")
    assert "SECRET" not in await exported(ann)
    assert "Loose ends" not in (await ann.run("session recap")).card.buttons


async def test_a_kept_post_is_removed_by_its_author_alone(evening, table):
    ann, bo, _ = table
    webhook = evening.server.create_webhook(evening.channel)
    post = await webhook.send("SECRET lantern", username="SECRET lady")
    await ann.use_post("Add to chronicle", post)
    await ann.press("Keep it")
    for menu in ("Add to chronicle", "Use as narration"):
        await bo.use_post(menu, post)
        assert "Only Ann" in (await bo.press("Keep it")).refusal
    listed = await own_notes(ann)
    stolen = await bo.press_as_it_was(listed.controls[0], await own_notes(bo))
    assert "Only Ann" in stolen.refusal

    await ann.fill(EDIT_NOTE, listed, text="")
    assert "SECRET" not in await ann.book() + await exported(ann)


async def test_many_notes_are_listed_a_few_at_a_time(table):
    ann, _, _ = table
    for number in range(9):
        await ann.run("session note", text=f"Note {number}")
    assert re.findall(r"Note (\d)", await ann.every_page(await own_notes(ann))) == list("876543210")


@pytest.mark.parametrize("is_kept_too", [False, True])
async def test_adding_an_edited_post_that_is_a_telling_gives_the_new_words(
    evening, table, is_kept_too
):
    ann, _, _ = table
    await ann.roll(1, gamble=1)
    post = await ann.say("SECRET old words")
    if is_kept_too:
        await ann.use_post("Add to chronicle", post)
    await ann.use_post("Use as narration", post)
    await ann.actor.edit(post, "New words")

    await ann.use_post("Add to chronicle", post)

    assert (await ann.book()).partition("## The arc")[0].count("New words") == 1
    assert "SECRET" not in await exported(ann)


async def test_an_edited_post_never_replaces_more_than_itself_unasked(table):
    ann, _, _ = table
    await ann.roll(1, gamble=1)
    await ann.use_post("Use as narration", await ann.say("First."))
    await ann.use_post("Use as narration", second := await ann.say("Second."))
    await ann.press("Add to it")
    await ann.actor.edit(second, "Second, mended.")
    assert "You have told this already" in (await ann.use_post("Add to chronicle", second)).refusal


async def test_the_answer_says_what_of_a_post_was_left_out(evening, table):
    ann, _, _ = table
    post = await ann.actor.send(evening.channel, "The map.", attachments=[("map.png", b"png")])
    answer = await ann.use_post("Add to chronicle", post)
    assert "pictures and files stay out" in answer.text
    assert "The map." in await ann.book()


async def test_a_forwarded_post_is_refused_as_such(evening, table):
    ann, bo, _ = table
    forwarded = await ann.actor.forward(await bo.say("Mine"), evening.channel)
    assert "is forwarded" in (await ann.use_post("Add to chronicle", forwarded)).refusal


async def test_a_game_whose_seats_were_claimed_a_thousand_times_exports_and_imports(evening, table):
    export = json.loads(await exported(table[0]))
    claims = [{"player": 5 + n, "former": 4 + n} for n in range(limits.SUCCESSIONS)]
    export["game"] |= {"successions": claims, "last_player": 5 + limits.SUCCESSIONS}
    di = await imported(evening, "Di", json.dumps(export))
    await di.claim("Vega")
    assert await imported(evening, "Ed", await exported(di))


@pytest.mark.parametrize("new_words", ["", "Mended"])
@pytest.mark.parametrize("menus", [POST_MENUS, POST_MENUS[::-1]])
async def test_a_kept_post_that_is_a_telling_is_corrected_with_it(evening, table, menus, new_words):
    ann, _, _ = table
    await ann.roll(1, gamble=1)
    post = await ann.say("SECRET words")
    for menu in menus:
        await ann.use_post(menu, post)
    assert (await ann.book()).partition("## The arc")[0].count("SECRET words") == 1
    await ann.run("narrate", text="Mended")
    await ann.press("Replace")
    if not new_words:
        await ann.fill("Edit", text="")
    assert "SECRET" not in await ann.book() + await exported(ann)


async def test_undo_after_a_correction_loses_no_other_telling(table):
    ann, bo, _ = table
    tellings = []
    for person, text in ((ann, "She waits."), (ann, "She waits."), (bo, "…")):
        result = await person.roll(1, gamble=1)
        tellings.append((await person.fill("Narrate", result, text=text)).card)
    await ann.end_session()
    await ann.fill("Edit", tellings[0], text="She runs.")
    await ann.run("undo")
    assert (await ann.press("Undo")).changed_a_game
    forms = [
        await who.press("Edit", card) for who, card in zip((ann, ann, bo), tellings, strict=True)
    ]
    assert [each.form["text"].get("value") for each in forms] == ["She runs.", "She waits.", "…"]


async def test_a_note_is_removed_after_the_game_has_ended(evening, table):
    ann, bo, _ = table
    await bo.run("session note", text="SECRET")
    await bo.fill_behind("Note", result := await ann.roll(1, gamble=1), text="SECRET too")
    await ann.run("game end")
    await ann.press("End game")
    await evening.wait(60)
    for _ in range(2):
        listed = await own_notes(bo)
        await bo.submit(await bo.press_as_it_was(listed.controls[0], listed), text="")
    assert "SECRET" not in result.text + await ann.book() + await exported(ann)


async def test_a_removed_player_can_remove_a_note_but_not_rewrite_it(table):
    ann, bo, _ = table
    await bo.run("session note", text="SECRET")
    await ann.run("game remove", player=bo)
    assert "empty" in (await bo.fill(EDIT_NOTE, await own_notes(bo), text="Insults")).refusal
    await bo.fill(EDIT_NOTE, await own_notes(bo), text="")
    assert "SECRET" not in await ann.book()


async def test_a_crash_just_after_an_erasure_is_logged_leaves_no_word_on_a_card(evening, table):
    _, bo, _ = table
    result = await bo.roll(1, gamble=1, want="SECRET want")
    await evening.wait(60)
    game = await evening.table()
    await evening.stop_the_bot()
    erasure_log.record(evening.database, game.id, [game.players[bo.id]], evening.now())
    await evening.restart()
    await evening.wait(60)
    assert "SECRET" not in result.text


async def test_forget_me_that_was_cut_short_reaches_early_copies_when_pressed_again(evening, table):
    ann, bo, _ = table
    await bo.run("nemesis add", name="Hrim", about="SECRET about")
    export = await exported(ann)
    await ann.run("game delete")
    await ann.press("Delete game")
    di = await imported(evening, "Di", export)
    await di.run("game settings", gallery=True)
    for adopter in (ann, ann.at(await evening.new_channel("south"))):
        await adopter.run("start")
        await adopter.create("Rigel")
        await adopter.run("nemesis adopt", name="hrim")
    await bo.at(di.channel).claim("Altair")
    services = evening.env.bot.services
    async with services.engine.paused((await evening.table()).id):
        forgetting = asyncio.create_task(services.forgetting.everywhere(bo.id))
        for _ in range(200):
            await services.database.read("SELECT 1")
        forgetting.cancel()
    await evening.restart()

    await forget(bo)

    await evening.wait(60)
    assert b"SECRET" not in stored_bytes(evening)


async def test_a_post_that_told_an_undone_defeat_can_be_kept(table):
    ann, _, _ = table
    await ann.run("nemesis add", name="Hrim")
    await ann.run("nemesis call", name="Hrim", text="It comes.")
    await ann.run("nemesis defeat", name="Hrim")
    await ann.use_post("Use as narration", post := await ann.say("It falls."))
    await ann.choose(verb("tell"), "")
    await ann.run("undo")
    await ann.press("Undo")
    assert "It falls." not in await ann.book()
    await ann.use_post("Add to chronicle", post)
    assert "It falls." in await ann.book()


ODD_WORDS = [
    *(f"<{moves}:wolf:11223344556677889{last}>" for moves in ("", "a") for last in "01"),
    *(f"discord.com/channels/11223344556677889{last}" for last in "01"),
    *(":wolf:", ":wolf~1:", "discord.com", "discord.com/1", "<t:1798761600:F>", "👩‍👩‍👧", "…"),
    *('"by":99', "\\", "||", "<#112233445566778890>", "<@&112233445566778890>", "\u00a0", "别"),
]


@pytest.mark.parametrize("seed", [1, 2])
async def test_whatever_is_exported_imports(evening, table, seed):
    ann, bo, _ = table
    rng = random.Random(seed)

    def odd():
        return rng.choice(("", " ")).join(rng.choices(ODD_WORDS, k=rng.randint(1, 4)))

    for name in rng.sample(ODD_WORDS[:11], k=9):
        await rng.choice(table).run("nemesis add", name=name, about=odd())
    for person in (ann, bo):
        await person.fill("Narrate", await person.roll(1, gamble=1, want=odd()), text=f"A{odd()}")
        await person.fill("Edit", text=odd())
        await person.run("session note", text=f"A{odd()}", loose_end=True)
        await person.fill(EDIT_NOTE, await own_notes(person), text=odd())
        await person.use_post("Add to chronicle", await person.say(f"{odd()}\n{odd()}"))
        await person.submit(await person.run("character edit"), name=odd(), story=odd())
    await imported(evening, "Di", await exported(ann))
    await forget(bo)
    export = await exported(ann)
    assert not re.search(r"\d{15}", export)
    await imported(evening, "Fay", await exported(await imported(evening, "Ed", export)))


async def test_forget_me_reaches_the_cards_of_an_ended_game(evening, table):
    ann, bo, _ = table
    result = await bo.roll(1, gamble=1, want="SECRET want")
    told = (await bo.run("narrate", text="SECRET telling")).card
    await ann.run("game end")
    await ann.press("End game")
    await evening.wait(60)
    await forget(bo)
    await evening.wait(60)
    assert "SECRET" not in result.text + told.text


def test_restoring_a_backup_of_an_earlier_format_gives_out_no_id_again(tmp_path):
    database, ids = (
        tmp_path / "poolaris.db",
        "SELECT json_extract(body, '$.last_player') FROM snapshots",
    )
    shutil.copy(SAMPLES / "format-6.db", database)
    query(database, "UPDATE snapshots SET body = json_set(body, '$.last_player', 9)")
    file_lock.restore(database, shutil.copy(SAMPLES / "format-6.db", tmp_path / "old.db"))
    assert query(database, ids) == [(9,)]
