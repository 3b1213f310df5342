"""How tall the cards are, in Chromium at 390 px. `-rP` shows the heights.

Every scene is measured in English, and in the translations that bring it within `NEAR` of its
limit. `POOLARIS_EVERY_SCENE=1` measures all of them, and fails where a `tallest_in` lacks one.
"""

import os
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.cards.help.topics import TOPICS
from bot.cards.table.directory import ON_A_PAGE
from bot.locales import CODES, in_language
from bot.lore.knights import knights
from rules.model.phrases import n_dice
from rules.model.rulesets import RULE_SETS
from tests import sample_campaign
from tests.conftest import a_table, an_evening
from tests.evening import ACCEPT, LEND, VEGA, VETO, verb
from tests.languages.tongues import Translated
from tests.play.test_companions import Newcomer
from tests.play.test_shared_villains import call
from tests.ruler import Ruler
from tests.visitor import PATIENCE_MS, PHONE, in_the_browsers_loop

pytestmark = in_the_browsers_loop

WANT, AVOID = "hold the bridge until the pilgrims cross", "the lantern goes out"
ABOUT = "Voices in the ice, who sing the names of those that we left behind."
TELLING = (
    "The lantern coughs, and the bridge begins to hum. One by one the pilgrims turn to listen. "
    "*We will be in the next light you trust,* it sings, and the snow closes over the sound."
)
CONFLICT, TRANSLATED_CONFLICT, ANY_CARD, NEAR = 400, 430, 560, 10
SCENE, TRANSLATED_SCENE = 330, 370
EXPORT = Path(__file__).parents[1] / "samples" / "export-2.json"


def usual_codes(test):
    mark = test.get_closest_marker("tallest_in")
    return ("en", *(mark.args if mark else ()))


def pytest_generate_tests(metafunc):
    codes = CODES if os.environ.get("POOLARIS_EVERY_SCENE") else usual_codes(metafunc.definition)
    metafunc.parametrize("tongue", codes, indirect=True)


@pytest.fixture
def tongue(request):
    tongue = Translated(request.param)
    tongue.is_usually_measured = request.param in usual_codes(request.node)
    return tongue


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def ruler(browser):
    return await Ruler.on(await browser.new_page(viewport=PHONE))


@pytest_asyncio.fixture(loop_scope="session")
async def evening(tmp_path, tongue, caplog):
    async with an_evening(tmp_path, tongue, caplog) as evening:
        yield evening


@pytest_asyncio.fixture(loop_scope="session")
async def table(evening):
    return await a_table(evening)


def knights_at(evening):
    return in_language(evening.tongue.code, knights)


def longest_first(evening):
    return sorted(knights_at(evening), key=lambda k: -len(k.story) - len(str(k.traits)))


async def check_all_fit(person, ruler):
    measured = await ruler.heights(person)
    print(*(f"{height} px: {text[:90]}" for height, text in sorted(measured)[-6:]), sep="\n")
    assert [(height, text) for height, text in measured if height > ANY_CARD] == []
    if not person.evening.tongue.is_usually_measured:
        assert max(measured)[0] < ANY_CARD - NEAR, "add this language to the scene’s tallest_in"


@pytest.mark.tallest_in(*CODES[1:])
async def test_the_fifth_conflict_of_four_players(evening, table, ruler):
    ann, bo, cy = table
    di = evening.person("Di")
    await di.create("Mira")
    for roller in (bo, cy, di, bo):
        await roller.roll()
    before = len(evening.messages())
    assert (len(WANT), len(AVOID)) == (40, 20)

    card = (await ann.run("declare", want=WANT, avoid=AVOID, trait="driven", gamble=2)).card
    await bo.press(LEND, card)
    word = {"en": "and", "de": "und", "fr": "et", "it": "e", "pt-BR": "e"}[evening.tongue.code]
    assert evening.tongue.shows("⏳ {players} to vote").format(players=f"Cy {word} Di") in card.text
    assert len(card.buttons) == 6
    height, text = (await ruler.heights(ann))[-1]
    print(f"open: {height} px")
    assert WANT in text
    assert height <= CONFLICT

    await cy.press(LEND, card)
    await di.press(ACCEPT, card)
    await ann.press(verb("cast"), card)
    left = evening.messages()[before:]
    height = sum(height for height, _text in (await ruler.heights(ann))[-len(left) :])
    print(f"finished: {height} px")
    assert f"**{in_language(evening.tongue.code, lambda: n_dice(6))}**" in left[-1].text
    assert height <= (CONFLICT if evening.tongue.code == "en" else TRANSLATED_CONFLICT)
    assert not any(message.pinged for message in evening.messages())


@pytest.mark.tallest_in("de")
async def test_a_scene_with_any_idea_fits(evening, table, ruler):
    ann, bo, _ = table
    await ann.run("nemesis add", name="The Choir Under the Ice", party=True)
    await ann.run("nemesis call", name="choir")
    await ann.run("nemesis defeat", name="choir", text=TELLING)
    await ann.run("session note", text=ABOUT, loose_end=True)
    await ann.roll(want=WANT, avoid=AVOID)
    scene, heights = (await bo.press(verb("new_scene"))).card, []
    for _ in range(100 if os.environ.get("POOLARIS_EVERY_SCENE") else 6):
        heights.append((await ruler.heights(ann))[-1])
        await bo.press(verb("another_idea"), scene)
    print(*sorted(heights)[-2:], sep="\n")
    assert max(heights)[0] <= (SCENE if evening.tongue.code == "en" else TRANSLATED_SCENE)


@pytest.mark.tallest_in(*CODES[1:])
async def test_the_form_has_the_trait_and_the_gamble_in_view(table, tongue, ruler):
    form = await ruler.form(table[0], await table[0].press(verb("declare")))
    for menu in map(tongue.shows, ("Trait", "Gamble")):
        combobox = form.get_by_role("combobox", name=menu)
        await expect(combobox).to_be_in_viewport(ratio=1, timeout=PATIENCE_MS)


@pytest.mark.parametrize("rules", ["poolaris", "pool", "anti-pool", "questing-beast"])
@pytest.mark.tallest_in("de", "fr")
async def test_every_help_page_fits(evening, ruler, rules):
    ann = evening.person("Ann")
    await ann.run("start", rules=rules)
    await ann.run("help")
    for topic, (_name, pages) in TOPICS.items():
        for turns in range(len(pages(RULE_SETS[rules]))):
            page = (await ann.run("help", topic=topic)).card
            for _ in range(turns):
                await ann.press(page.next_page, page)
    await check_all_fit(ann, ruler)


@pytest.mark.tallest_in("de", "fr")
async def test_the_cards_of_the_questing_beast_fit(evening, ruler):
    gm, bo = evening.person("Gil"), evening.person("Bo")
    await gm.run("start", rules="questing-beast")
    await bo.press(verb("ready"), (await bo.run("character pick", name=knights()[0].name)).card)
    for face in (2, 6):
        await bo.run("declare", want="catch the white hart", avoid="the bog", gamble=2)
        await evening.wait(120)
        evening.dice.will_show(face)
        assert (await bo.run("cast")).changed_a_game
    assert (await bo.run("declare", want="follow it", avoid="the bog", gamble=1)).changed_a_game
    await bo.run("odds")
    await check_all_fit(bo, ruler)


@pytest.mark.tallest_in("de", "fr")
async def test_the_cards_of_a_game_with_companions_fit(evening, ruler):
    ann = Newcomer(evening.person("Ann"))
    await ann.sit_down()
    await ann.play_a_scene(2)
    await ann.press(verb("new_scene"))
    await check_all_fit(ann.person, ruler)
    await ann.press(LEND)
    await ann.press(verb("new_scene"))
    await ann.declare()
    await ann.person.run("help")
    await check_all_fit(ann.person, ruler)


@pytest.mark.parametrize("rules", ["poolaris", "pool"])
@pytest.mark.tallest_in("de")
async def test_the_cards_of_an_evening_fit(evening, ruler, rules):
    ann, bo, cy, di = (evening.person(name) for name in ("Ann", "Bo", "Cy", "Di"))
    await ann.run("start", name="The Last Winter", rules=rules)
    longest = longest_first(evening)
    await bo.press(verb("ready_made"))
    await bo.choose(verb("view_knight"), longest[1].name)
    drafts = [
        (await player.run("character pick", name=knight.name)).card
        for player, knight in zip((di, bo, cy), longest, strict=False)
    ]
    await ann.fill(verb("suggest"), drafts[0], name="Keeps every promise")
    await cy.fill(verb("suggest"), drafts[0], name="Knows the old roads")
    await bo.more(drafts[1])
    await bo.press(verb("ready"), drafts[1])
    await cy.press(verb("ready"), drafts[2])
    if rules == "poolaris":
        await bo.fill(verb("name_nemesis"), drafts[1])
    await bo.more(await bo.roll(1, gamble=2, want=WANT, avoid=AVOID))
    await cy.go_to_the_door(await cy.roll(want=WANT, avoid=AVOID))
    await bo.more((await bo.run("declare", want=WANT, avoid=AVOID, gamble=1)).card)
    for command in ("sheet", "game settings", "session end", "help", "privacy", "odds", "table"):
        await bo.run(command)
    await check_all_fit(bo, ruler)


async def check_shown_and_fit(person, ruler, *texts):
    """The texts prove the scene, which is the same in every language."""
    if person.evening.tongue.code == "en":
        shown = "\n".join(m.text for m in person.evening.messages(person.channel, person))
        assert [text for text in texts if text not in shown] == []
    await check_all_fit(person, ruler)


@pytest.mark.parametrize("rules", ["poolaris", "pool"])
@pytest.mark.parametrize("half", [0, 1])
@pytest.mark.tallest_in("de", "pt-BR")
async def test_every_knight_fits_in_the_picker_and_as_a_draft(evening, ruler, half, rules):
    ann, bo = evening.person("Ann"), evening.person("Bo")
    await ann.run("start", rules=rules)
    await ann.run("game settings", seats=6)
    for number, knight in enumerate(knights_at(evening)[half::2]):
        await bo.choose(verb("view_knight"), knight.name, (await bo.press(verb("ready_made"))).card)
        await evening.person(f"Annika{number}").run("character pick", name=knight.name)
    await check_shown_and_fit(bo, ruler, *(knight.epithet for knight in knights()[half::2]))


async def test_a_draft_fits_while_it_is_told_and_with_three_lists(evening, table, ruler):
    longest = longest_first(evening)
    await table[0].run("game settings", seats=6)
    di, ed, fay = (evening.person(name) for name in ("Di", "Ed", "Fay"))
    own = await ed.create("Mira", "", longest[0].story, ready=False)
    ready_made = (await di.run("character pick", name=longest[0].name)).card
    for teller, draft in ((ed, own), (di, ready_made)):
        draft = (await teller.press_behind(verb("tell_it"), draft)).card
        for listener, first, second in zip(table, longest[1::2], longest[2::2], strict=False):
            traits = [f"{name} +0" for name, _bonus in (*first.traits, *second.traits)][:6]
            await listener.fill(verb("write_list"), draft, traits="\n".join(traits))
        await evening.wait(61)
    await fay.run("join")
    await fay.more(draft)
    await fay.press_behind(
        verb("tell_it"), (await fay.run("character pick", name=longest[1].name)).card
    )
    await check_shown_and_fit(fay, ruler, "Cy suggests", "Fay tells it")


async def test_the_cards_of_a_nemesis_fit(evening, table, ruler):
    ann, bo, _ = table
    await evening.person("Di").create("Mira")
    for name, bonus in (("The Pale Choir", 5), ("Hrim the Oathless", 3)):
        await ann.run("nemesis add", name=name, bonus=bonus, about=ABOUT, party=True)
    await ann.run("nemesis call", name="the pale", text=TELLING)
    await bo.roll(1, gamble=2, want=WANT, avoid=AVOID)
    await ann.run("nemesis defeat", name="the pale", text=TELLING)
    await ann.end_session()
    await ann.run("session start")
    await bo.press(verb("choose_nemesis"), (await bo.run("sheet")).card)
    await bo.run("nemesis call", name="the pale", second="hrim", text=TELLING)
    await bo.run("declare", want=WANT, avoid=AVOID, trait="driven", gamble=2)
    await check_shown_and_fit(
        bo,
        ruler,
        *("Choir appears", "is defeated", "**At large:**", "who is here?", "Call a Nemesis"),
        *("Oathless, together", "Beaten by"),
    )


async def test_a_result_against_two_nemeses_and_every_page_of_a_saga_fit(table, ruler):
    ann, bo, _ = table
    for name in ("The Pale Choir", "Hrim the Oathless"):
        await ann.run("nemesis add", name=name, about=ABOUT, party=True)
    await ann.run("nemesis call", name="hrim")
    for _ in range(2):
        await ann.run("nemesis call", name="the pale", text=TELLING)
        await ann.run("nemesis defeat", name="the pale", text=TELLING)
    await ann.run("nemesis call", name="the pale")
    await bo.roll(1, gamble=2, want=WANT, avoid=AVOID, trait="driven")
    saga = (await bo.run("nemesis show", name="the pale")).public[0]
    while saga.next_page:
        await check_all_fit(bo, ruler)
        saga = (await bo.press(saga.next_page, saga)).card
    await check_shown_and_fit(bo, ruler, "Choir, as of session 1")


@pytest.mark.tallest_in("de", "pt-BR", "fr")
async def test_a_result_that_offers_a_die_against_two_nemeses_fits(evening, ruler):
    ann, bo = evening.person("Ann"), evening.person("Bo")
    await ann.run("start", rules="pool")
    await ann.run("game settings", nemeses=True)
    await bo.create("Altair", "Driven by love +2")
    for name in ("The Pale Choir", "Hrim the Oathless"):
        await ann.run("nemesis add", name=name, party=True)
    await ann.run("nemesis call", name="the pale", second="hrim")
    assert (await bo.roll(1, gamble=2, want=WANT, avoid=AVOID)).custom_ids(verb("take_die"))
    await check_all_fit(bo, ruler)


FOES = ("The Pale Choir", "Hrim the Oathless", "The Glass Widow", "Brother Ash", "The Salt King")


async def knights_of(evening, count, **options):
    names = ("Annika", "Boris", "Cyrus", "Dilys", "Edmund")
    players = [evening.person(name) for name in names[:count]]
    await players[0].run("start", name="The Last Winter", **options)
    for player, knight in zip(players, knights_at(evening), strict=False):
        await player.press(
            verb("ready"), (await player.run("character pick", name=knight.name)).card
        )
    return players


@pytest.mark.parametrize("offers", [1, 2])
@pytest.mark.tallest_in("it", "pt-BR")
async def test_a_conflict_with_offers_and_a_nemesis_fits(evening, ruler, offers):
    ann, *others = await knights_of(evening, 4)
    await ann.run("nemesis add", name=FOES[0], party=True)
    await ann.run("nemesis call", name=FOES[0])
    trait = knights_at(evening)[0].traits[0][0]
    card = (await ann.run("declare", want=WANT, avoid=AVOID, trait=trait, gamble=2)).card
    await others[0].press(VETO, card)
    for other in others[:offers]:
        await other.fill(verb("offer"), card, terms="if you leave the grey mare behind")
    await check_shown_and_fit(ann, ruler, "Boris offers")


@pytest.mark.parametrize("count", [4, 5])
@pytest.mark.tallest_in("fr", "it", "pt-BR")
async def test_the_cards_of_a_busy_table_fit(evening, ruler, count):
    ann, bo, cy, *_ = await knights_of(evening, count, pace="by-post")
    await ann.run("game settings", gallery=True)
    for foe in FOES:
        await ann.run("nemesis add", name=foe, about=ABOUT, party=True)
    await ann.run("session scene", title="The bridge at Karn")
    await ann.run("nemesis call", name=FOES[0])
    await bo.fill(verb("narrate"), await bo.roll(1, gamble=1), text=TELLING)
    await ann.run("nemesis defeat", name=FOES[0], text=f"{TELLING} {TELLING}")
    await ann.run("nemesis call", name=FOES[0])
    await cy.roll(1, gamble=1, want=WANT)
    for player in (ann, bo):
        await player.run("declare", want=WANT, gamble=1)
    for trait in ("Keeps every promise", "Scarred by the Choir", "Knows the old roads"):
        await bo.run("trait add", name=trait)
    await bo.run("table")
    await bo.run("sheet")
    await bo.run("nemesis list", scope="server")
    await check_shown_and_fit(bo, ruler, "Beaten by", "is to narrate", "server’s gallery")


async def test_the_stats_and_the_recaps_of_five_players_fit(evening, ruler):
    players = await knights_of(evening, 5)
    for player in players:
        await player.fill(verb("narrate"), await player.roll(1, gamble=1, want=WANT), text=TELLING)
    await players[0].end_session()
    for command in ("game stats", "session start"):
        await players[0].run(command)
    await check_shown_and_fit(players[0], ruler, "Faces rolled", "Previously")


@pytest.mark.tallest_in(*CODES[1:])
async def test_a_full_page_of_the_game_list_fits(evening, ruler):
    mo = evening.person("Mo", manager=True)
    for number in range(ON_A_PAGE + 1):
        channel = await evening.new_channel(f"the-long-night-{number}")
        host, *others = (
            evening.person(f"{name}{number}", channel=channel) for name in ("Annika", "Boris", "Cy")
        )
        await host.run("start", name=f"The Last Winter {number}")
        for player in others:
            await player.run("join")
        await host.create("Vega")
        await host.run("declare", gamble=1)
    await mo.run("game list")
    await mo.choose(verb("manage"), "The Last Winter")
    await mo.run("game list")
    await check_shown_and_fit(mo, ruler, "Page 1 of 2", "waits for")


@pytest.mark.tallest_in(*CODES[1:])
async def test_the_tables_that_help_offers_a_newcomer_fit(evening, ruler):
    olga, di = evening.person("Olga"), evening.person("Di")
    for number in range(ON_A_PAGE + 1):
        channel = await evening.new_channel(f"the-long-night-{number}")
        await olga.at(channel).run("start", name=f"The Last Winter {number}", seat=False)
    await di.run("help")
    await check_all_fit(di, ruler)


@pytest.mark.tallest_in("de", "it")
async def test_the_cards_of_a_brought_character_fit(evening, ruler):
    ann, bo, cy = (evening.person(name) for name in ("Ann", "Bo", "Cy"))
    await ann.run("start", session=12)
    longest = longest_first(evening)
    papers = [
        await player.submit(
            await player.run("character bring"),
            name=knight.name,
            story=knight.story,
            traits=f"{VEGA}\nKeeps every promise +1",
            pool="12",
            nemeses="The Pale Choir +5",
        )
        for player, knight in zip((bo, cy), longest, strict=False)
    ]
    await ann.press(verb("approve"), papers[0].card)
    await bo.run("sheet")
    await check_shown_and_fit(bo, ruler, "once the host approves", "is approved")


async def test_the_cards_of_an_import_fit(evening, ruler):
    ann, bo = evening.person("Ann"), evening.person("Bo")
    await ann.run("game import", file=("game.json", EXPORT.read_bytes()))
    if evening.tongue.code != "en":
        await ann.run("game settings", language=evening.tongue.code)
    await bo.run("join")
    await bo.choose(verb("claim_seat"), "")
    await bo.run("table")
    await check_all_fit(bo, ruler)


async def test_the_cards_of_the_sample_campaign_fit(evening, ruler):
    ann, bo, cy = await sample_campaign.gather(evening)
    await sample_campaign.a_night_in_writing(evening, ann, bo, cy)
    await sample_campaign.a_night_on_voice(evening, ann, bo, cy)
    await cy.run("session recap", private=True)
    await cy.run("narrate", text="Late")
    await check_all_fit(cy, ruler)


@pytest.mark.tallest_in("de", "fr")
async def test_the_cards_that_end_a_story_of_four_fit(evening, ruler):
    players = await knights_of(evening, 4)
    await players[0].run("nemesis add", name=FOES[0], party=True)
    await players[0].run("session note", text=ABOUT, loose_end=True)
    await players[0].roll(want=WANT)
    await players[0].run("game end")
    ending = (await players[0].press(verb("end_game"))).public[0]
    for player in players:
        await player.fill(verb("edit_epilogue"), ending, text=TELLING)
    await check_all_fit(players[0], ruler)


TABLES = ("The Thursday Knights", "Sunday at the Pole", "The Long Remembering", "Night Watch")


@pytest.mark.tallest_in("de")
async def test_the_cards_of_villains_that_five_tables_share_fit(evening, ruler):
    ann, *_ = await knights_of(evening, 5)
    await ann.run("game settings", gallery=True)
    mo = evening.person("Mo", manager=True, channel=await evening.new_channel("lobby"))
    for foe in FOES:
        await mo.run("nemesis add", name=foe, about=ABOUT, bonus=2)
        await ann.run("nemesis adopt", name=foe)
    for name in TABLES:
        host = evening.person("Zed", channel=await evening.new_channel("elsewhere"))
        await host.run("start", name=name)
        await host.run("game settings", gallery=True)
        await host.create("Vega")
        for foe in FOES[-3:]:
            await host.run("nemesis adopt", name=foe)
            await host.run("game adjust", nemesis=foe, to=9, reason="the season")
            await call(host, foe)
            await host.run("nemesis defeat", name=foe, text=f"{TELLING} {TELLING}")
    await ann.run("session start")
    await ann.run("nemesis call", name=FOES[-2])
    await call(ann, FOES[-1], text=TELLING)
    await check_shown_and_fit(ann, ruler, "So did others", "at most 3", "Sworn at", "who is here")

    await mo.run("nemesis list")
    page = (await mo.run("nemesis show", name=FOES[-1])).card
    await check_shown_and_fit(mo, ruler, "Written for every table")
    await mo.press(page.next_page, page)
    await check_all_fit(mo, ruler)
