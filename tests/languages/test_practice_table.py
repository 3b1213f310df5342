"""`poolaris demo --language`, in a real browser."""

from typer.testing import CliRunner

from bot.cli import app
from tests.evening import ScriptedDice
from tests.visitor import in_the_browsers_loop, timeless_table, visiting


@in_the_browsers_loop
async def test_the_companions_play_in_french(browser):
    in_french = timeless_table(dice=ScriptedDice(), code="fr")
    async with in_french as table, visiting(table.url, browser) as you:
        await you.press("Créer une partie")
        await you.sees("La prochaine scène est pour")
        await you.say("À vous, Sol")
        await you.press("Prêter")
        assert "Réserve" in await (await you.sees("❄️ Échec")).inner_text()


def test_a_language_that_has_no_catalog_is_named():
    ended = CliRunner().invoke(app, ["demo", "--language", "ja"])
    assert "en, de, fr, it, pt-BR, but not ja" in str(ended.exception)
