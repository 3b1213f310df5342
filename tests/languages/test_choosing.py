"""Which language is spoken to whom."""

import shutil
from pathlib import Path

import pytest

from bot.locales import CODES, language
from bot.ui.typed_input import read_seconds
from rules.model.phrases import _, duration, speaking
from rules.model.refusals import BadText
from tests.evening import Evening, Tongue
from tests.languages.tongues import Translated
from tests.loopback import BotProcess, Loopback

SAMPLES = Path(__file__).parents[1] / "samples"


def said(code, english):
    translated = language(code).catalog.gettext(english)
    assert code == "en" or translated != english
    return translated


@pytest.fixture
async def discord(tmp_path):
    async with Loopback(answer_deadline=None) as discord, BotProcess(discord, tmp_path):
        yield discord


async def test_a_new_game_takes_the_servers_language_where_there_is_a_catalog(discord):
    for locale, code in [("pt-BR", "pt-BR"), ("it", "it"), ("en-GB", "en"), ("ja", "en")]:
        discord.servers_locale = locale
        ada = discord.add_user("Ada", discord.add_channel(), locale="de")
        assert said(code, "Join") in (await ada.run("start").reply()).labels


async def test_a_person_is_answered_in_their_own_language_until_there_is_a_game(discord):
    ada = discord.add_user("Ada", discord.add_channel(), locale="de")
    assert said("de", "Start a game") in (await ada.run("sheet").reply()).labels
    await ada.run("start", language="fr").reply()
    assert said("fr", "Create a character") in (await ada.run("sheet").reply()).labels


async def test_two_tables_at_once_keep_their_own_languages(discord):
    codes = ["de", "fr", "en", "it"] * 3
    people = [discord.add_user("Ada", discord.add_channel()) for _ in codes]
    starts = [ada.run("start", language=code) for ada, code in zip(people, codes, strict=True)]
    for start, code in zip(starts, codes, strict=True):
        assert said(code, "Join") in (await start.reply()).labels


async def test_changing_the_language_redraws_the_open_cards_and_outlives_a_restart(evening, table):
    ann, bo, _cy = table
    card = (await ann.run("declare", want="cross")).card
    await ann.run("game settings", language="it")
    await evening.wait(10)
    assert said("it", "Lend") in card.buttons
    await evening.restart()
    assert (await bo.press(said("it", "Lend"), card)).changed_a_game
    assert said("it", "Lend") in card.buttons


async def test_a_vote_by_command_is_told_in_the_games_language(table):
    ann, bo, _cy = table
    await ann.run("game settings", language="de")
    await ann.run("declare", want="cross")
    (receipt,) = (await bo.run("vote", choice="lend")).public
    assert receipt.text == "-# 🎲 Bo leiht Ann einen Würfel."


async def test_a_stored_game_stays_english(tmp_path):
    german = Tongue()
    german.code = "de"
    shutil.copy(SAMPLES / "format-3.db", tmp_path / "old.db")
    async with Evening(tmp_path / "old.db", german) as evening:
        games = [game for (game,) in evening.query("SELECT game FROM snapshots")]
        tables = [await evening.env.bot.services.engine.table(game) for game in games]
    assert {table.game.settings.language for table in tables} == {"en"}


async def test_an_export_carries_its_language(evening, table):
    ann = table[0]
    await ann.run("game settings", language="fr")
    (file,) = (await ann.run("game export")).card.files.items()
    elsewhere = await evening.new_channel("elsewhere")
    await ann.at(elsewhere).run("game import", file=file)
    assert (await evening.table(elsewhere)).game.settings.language == "fr"


@pytest.mark.parametrize("tongue", [Translated("fr")])
async def test_a_refused_import_names_the_broken_rule_in_the_persons_language(evening, table):
    ann = table[0]
    ((name, export),) = (await ann.run("game export")).card.files.items()
    afar = ann.at(await evening.new_channel("elsewhere"))
    answer = await afar.run("game import", file=(name, export.replace(b"Vega", b"Altair")))
    assert "(deux personnages ont le même nom)" in answer.refusal


def test_a_refusal_is_english_as_a_string():
    with speaking(language("de")):
        refusal = BadText(_("“{typed}” is not a whole number, such as 2.", typed="x"))
        assert str(refusal) == "“x” is not a whole number, such as 2."
        assert "ganze Zahl" in refusal.sentence


@pytest.mark.parametrize("code", CODES)
def test_every_wait_that_the_bot_writes_is_read_back(code):
    with speaking(language(code)):
        for seconds in (30, 61, 300, 5400, 12 * 3600, 21 * 3600, 5 * 86400):
            assert read_seconds(duration(seconds)) == seconds


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        *(("en", typed) for typed in ("half an hour", "A half hour", "half-hour")),
        ("de", "half an hour"),
        ("de", "eine halbe Stunde"),
        ("fr", "une demi-heure"),
        ("it", "mezz’ora"),
        ("it", "mezzora"),
        ("pt-BR", "meia hora"),
    ],
)
def test_half_an_hour_is_read(code, typed):
    with speaking(language(code)):
        assert read_seconds(typed) == 1800


@pytest.mark.parametrize(
    "typed", ["an hour and a half", "one and a half hours", "a quarter of an hour", "2 half days"]
)
def test_a_wait_in_other_words_is_refused_for_its_true_cause(typed):
    with pytest.raises(BadText, match=f"can’t read “{typed}” as a wait. Write a number in digits"):
        read_seconds(typed)


async def test_the_list_of_games_asks_in_the_persons_own_language(evening):
    ann = evening.person("Ann")
    await ann.run("start", language="fr", name="Hiver")
    afar = ann.at(await evening.new_channel("lobby"))
    await afar.run("game list")
    await afar.choose("Export, move", "Hiver")
    assert "Cancel" in (await afar.press("Delete")).card.buttons


@pytest.mark.parametrize(
    ("code", "typed", "seconds"),
    [
        ("de", "90 Sekunden", 90),
        ("de", "eine Stunde und 30 Minuten", 5400),
        ("de", "1,5 Std.", 5400),
        ("de", "2 Tage", 172800),
        ("de", "1 Std 30", 5400),
        ("fr", "1h30", 5400),
        ("fr", "1 heure 30", 5400),
        ("pt-BR", "90 seg", 90),
        ("fr", "une heure", 3600),
        ("fr", "2 j", 172800),
        ("fr", "3\N{NO-BREAK SPACE}jours", 259200),
        ("it", "un’ora", 3600),
        ("it", "un'ora e 5 minuti", 3900),
        ("it", "2 giorni", 172800),
        ("pt-BR", "uma semana", 604800),
        ("pt-BR", "2 dias", 172800),
        ("pt-BR", "5 minutes", 300),
        ("en", "two hours and a minute", 7260),
        ("de", "1 Tag,eine Stunde", 90000),
        ("de", "Zwölf Stunden", 43200),
        ("fr", "5 mn", 300),
        ("fr", "deux heures dix", 7800),
        ("it", "due ore", 7200),
        ("pt-BR", "duas horas e três minutos", 7380),
    ],
)
async def test_a_wait_is_read_in_the_games_language(evening, code, typed, seconds):
    ann = evening.person("Ann")
    await ann.run("start", language=code)
    await ann.run("game settings", wait=typed)
    assert (await evening.table()).game.settings.wait == seconds


@pytest.mark.parametrize(
    ("code", "typed"),
    [("en", "twenty one minutes"), ("fr", "dix-sept minutes"), ("pt-BR", "vinte e dois minutos")],
)
async def test_a_number_in_several_words_is_not_taken_for_its_last(evening, code, typed):
    ann = evening.person("Ann")
    await ann.run("start", language=code)
    assert "90" in (await ann.run("game settings", wait=typed)).refusal


async def test_a_point_between_thousands_is_not_taken_for_a_decimal_one(evening):
    ann = evening.person("Ann")
    await ann.run("start", language="de")
    assert "1.500 Minuten" in (await ann.run("game settings", wait="1.500 Minuten")).refusal


@pytest.mark.parametrize(
    ("code", "typed"), [("de", "2 Würfel"), ("fr", "2 des"), ("it", "2 dadi"), ("pt-BR", "2 dados")]
)
async def test_a_number_of_dice_is_read_in_the_games_language(evening, table, code, typed):
    ann = table[0]
    await ann.run("nemesis add", name="Hrim", bonus=3)
    await ann.run("game settings", language=code)
    card = (await ann.run("nemesis cross-off", name="Hrim", dice=1)).card
    pledge = next(control for control in card.controls if ":pledge" in control)
    await ann.submit(await ann.observe(ann.actor.click(card.handle, custom_id=pledge)), dice=typed)
    assert (await evening.table()).game.nemeses[-1].collection.total == 2


async def test_in_a_games_channel_even_what_needs_no_game_is_in_its_language(evening):
    ann = evening.person("Ann")
    await ann.run("start", language="it")
    assert said("it", "The chance to win") in (await ann.run("odds")).text
    assert "already has a game" not in (await ann.run("start")).refusal
    assert said("it", "It is in the chronicle.") in (await ann.run("session note", text="z")).text
