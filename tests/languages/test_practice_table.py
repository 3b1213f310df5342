"""`poolaris demo --language`, in a real browser."""

from typer.testing import CliRunner

from bot.cli import app
from bot.demo.table import practice_table
from tests.evening import ScriptedDice
from tests.visitor import visiting


async def test_the_companions_play_in_french(chromium):
    in_french = practice_table(dice=ScriptedDice(), code="fr")
    async with in_french as table, visiting(table.url, chromium) as you:
        await you.press("Créer une partie")
        await you.sees("On n’attend personne.")
        await you.say("À vous, Sol")
        await you.press("Prêter")
        assert "Réserve" in await (await you.sees("❄️ Échec")).inner_text()


def test_a_language_that_has_no_catalog_is_named():
    ended = CliRunner().invoke(app, ["demo", "--language", "ja"])
    assert "en, de, fr, it, pt-BR, but not ja" in str(ended.exception)
