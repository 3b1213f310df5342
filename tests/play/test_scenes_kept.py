"""A scene that comes back: by undo, or from a file."""

import json

import pytest

from tests.evening import verb
from tests.play.test_own_words import exported, imported, own_notes
from tests.play.test_scenes import new_scene


@pytest.mark.parametrize("correction", ["Sleet.", ""])
async def test_undoing_a_sessions_end_brings_back_no_corrected_opening(evening, table, correction):
    ann, bo, _ = table
    scene = await new_scene(ann)
    await bo.fill_behind("Set the scene", scene, text="SECRET snow.")
    await ann.roll()
    await ann.press(verb("end_session"), (await ann.press_behind("End session", scene)).card)
    await bo.fill("Edit", await own_notes(bo), text=correction)
    await ann.run("undo")
    await ann.press(verb("surely_undo", (await evening.table()).game.undoable[-1].step))
    await evening.wait(60)
    assert "New scene" in scene.buttons
    assert correction in scene.text
    assert "SECRET" not in scene.text + await exported(ann)


async def test_an_imported_scene_of_people_who_are_not_there_is_shown_and_played(evening, table):
    await new_scene(table[0])
    file = json.loads(await exported(table[0]))
    file["game"]["last_player"] = 902
    (scene,) = file["game"]["scenes"]
    scene["who"] |= {"player": 900, "character": 901}
    scene |= {"setter": 902, "idea": {"source": "trait", "question": "none", "subject": 903}}
    di = await imported(evening, "Di", json.dumps(file))
    assert "Vega’s scene" in (await di.run("table")).text
    await di.create("Mira")
    await di.run("game move", channel=(camp := await evening.new_channel("camp")))
    (card,) = (m for m in evening.messages(camp) if m.text.startswith("🎬"))
    di.channel = camp
    assert "Vega’s scene" in (await di.more(card)).text
    assert "Mira’s scene" in (await new_scene(di, card)).text
