"""Cards as release f1b0490 left them in a channel. Their buttons carry no terms."""

import json
import shutil
from itertools import count
from pathlib import Path

import pytest

from tests.evening import Evening, Message
from tests.limits import COMPONENTS_V2

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = json.loads((SAMPLES / "channel-p1.json").read_text())


@pytest.fixture
async def upgraded(tmp_path, monkeypatch):
    """Bo gambled 3 on the second copy of a conflict's card. Cy is at the door. Hrim is at +2."""
    evening = Evening(Path(shutil.copy(SAMPLES / "channel-p1.db", tmp_path)))
    backend, cards = evening.env.backend, {}
    evening.refuse_emoji()
    for _ in range(100):  # Whatever the bot registers as it starts gets an id past the sample's.
        backend.snowflake()
    async with evening:
        [(server,)] = evening.query("SELECT server FROM games")
        with monkeypatch.context() as patch:
            patch.setattr(backend, "snowflake", count(server).__next__)
            evening.server = evening.env.create_guild("The North")
            ids = iter([SAMPLE["channel"], *SAMPLE["people"].values()])
            patch.setattr(backend, "snowflake", ids.__next__)
            evening.channel = evening.server.create_text_channel("the-ice")
            people = [evening.person(name) for name in SAMPLE["people"]]
        await evening.env.settle()
        for name, posted in SAMPLE["messages"].items():
            stored = backend.create_message(
                evening.channel.id,
                backend.bot_user.id,
                components=posted["components"],
                flags=COMPONENTS_V2,
            )
            messages = backend.messages[evening.channel.id]
            messages[posted["id"]] = messages.pop(stored.id)
            stored.id = posted["id"]
            cards[name] = Message(evening, stored)
        await evening.wait(60)
        yield people, cards


async def test_the_buttons_of_a_true_card_work(upgraded):
    (ann, bo, cy), cards = upgraded
    assert (await ann.press("Lend", cards["conflict"])).changed_a_game
    assert (await cy.press("Accept", cards["old conflict"])).changed_a_game
    assert "**4 dice**" in (await bo.press("Cast", cards["conflict"])).text
    assert (await cy.choose("Stake", "Stake 2", cards["door"])).changed_a_game
    assert (
        "The gate falls."
        in (await ann.fill("Narrate", cards["result"], text="The gate falls.")).text
    )
    assert "Vega’s Pool: 7 → 9" in (await bo.press("Call", cards["Hrim at +2"])).text


async def test_cast_works_as_the_first_press_on_the_live_copy(upgraded):
    (_, bo, _), cards = upgraded
    cast = cards["conflict"].custom_id("Cast")
    await bo.evening.wait(600)
    assert "**3 dice**" in (await bo.press_as_it_was(cast, cards["conflict"])).text


async def test_the_buttons_of_a_stale_card_move_nothing(upgraded):
    (_, bo, _), cards = upgraded
    await bo.evening.wait(600)
    assert "out of date" in (await bo.press("Cast", cards["old conflict"])).refusal
    assert cards["old conflict"].controls == []
    assert "out of date" in (await bo.press("Call", cards["Hrim at +1"])).refusal
    assert "**Bonus: +2**" in cards["Hrim at +1"].text


async def test_a_settled_result_can_be_told_and_keeps_its_dice(upgraded):
    (_, bo, _), cards = upgraded
    result = cards["settled result"]
    assert "settled" in (await bo.press("Deadly", result)).refusal
    assert result.buttons == ["Narrate", "More"]
    assert "The ice breaks." in (await bo.fill("Narrate", result, text="The ice breaks.")).text
    assert "cross the ice" in result.text
    assert "Gamble: `4`" in result.text


async def test_what_the_release_left_stale_is_redrawn_at_the_next_step(upgraded):
    (_, bo, _), cards = upgraded
    assert "The grey mare" in cards["Vega"].text
    await bo.run("trait add", name="Wary")
    assert "The white mare" in cards["Vega"].text
