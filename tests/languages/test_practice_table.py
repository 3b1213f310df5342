"""`poolaris demo --language`, in a real browser."""

from typer.testing import CliRunner

from bot.cli import app
from tests.evening import ScriptedDice
from tests.visitor import in_the_browsers_loop, timeless_table, visiting


@in_the_browsers_loop
async def test_the_table_speaks_french(browser):
    in_french = timeless_table(dice=ScriptedDice(), code="fr")
    async with in_french as table, visiting(table.url, browser) as you:
        await you.press("Créer une partie")
        await you.press("Jouer avec des compagnons")
        assert "Invité 2" in await (await you.sees("Bienvenue")).inner_text()
        assert "chevalier" in await (await you.sees("Wren")).inner_text()


def test_a_language_that_has_no_catalog_is_named():
    ended = CliRunner().invoke(app, ["demo", "--language", "ja"])
    assert "en, de, fr, it, pt-BR, but not ja" in str(ended.exception)
