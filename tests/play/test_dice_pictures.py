"""Dice as the application's emoji, and as text where they cannot be."""

import io

from PIL import Image

from bot.discord_api.emoji import pictures
from tests.evening import Evening


def uploads(evening):
    requests = evening.requests(to="/applications/")
    return [r.json["name"] for r in requests if r.method == "POST" and r.path.endswith("/emojis")]


def test_each_face_of_each_kind_has_its_own_picture_within_discords_limits():
    kinds = ("trait", "lent", "gambled")
    assert set(pictures()) == {f"{kind}_die_{face}" for kind in kinds for face in range(1, 7)}
    assert len(set(pictures().values())) == 18
    for content in pictures().values():
        image = Image.open(io.BytesIO(content))
        assert (image.format, image.size) == ("PNG", (128, 128))
        assert len(content) <= 256 * 1024


async def test_a_result_says_which_colour_is_which(table):
    result = await table[0].roll(4, 1, 6, trait="driven", gamble=1)
    assert ":gambled_die_6:\n-# 🟦 Trait · ⬜ Gamble\n" in result.text
    assert "🟦 Trait · ⬜ Gamble" in (await table[1].press("More", result)).card.text


async def test_they_are_uploaded_once(evening, table):
    await evening.restart()
    await evening.wait(3600)
    assert ":gambled_die_5:" in (await table[0].roll(5, gamble=1)).text
    assert uploads(evening) == sorted(pictures())


async def test_dice_are_text_until_discord_takes_the_emoji(tmp_path):
    evening = Evening(tmp_path / "poolaris.db")
    evening.refuse_emoji()
    async with evening:
        ann = evening.person("Ann")
        await ann.run("start")
        await ann.create("Vega")
        result = await ann.roll(4, 1, 6, trait="driven", gamble=1)
        assert "Driven by love: `4` ⭐**1**\nGamble: `6`" in result.text
        assert "🟦" not in result.text

        evening.recover()
        for _ in range(3):
            await evening.wait(60)
        assert ":gambled_die_5:" in (await ann.roll(5, gamble=1)).text


async def test_dice_are_text_in_a_message_that_discord_refuses_with_emoji(evening):
    ann = evening.person("Ann")
    await ann.run("start")
    await ann.create("Vega")
    await ann.run("declare", gamble=1)
    evening.fail("POST", "/interactions/*", status=400, code=50035, times=1)
    assert "Gamble: `3`" in (await ann.run("cast")).public[0].text


async def test_a_roll_too_large_for_pictures_is_text(evening, table):
    players = [*table, evening.person("Di")]
    await players[-1].create("Mira")
    for player in players:
        await player.set_pool(9)
    await table[0].go_to_the_door(await table[0].roll())
    for player in players:
        await player.choose("Stake", "Stake 8")
    result = (await table[0].press("Final roll")).card
    assert result.text.count("`3`") == 32
    assert "_die_" not in result.text
