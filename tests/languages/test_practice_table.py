"""`poolaris demo --language`, in a real browser."""

import re

from typer.testing import CliRunner

from bot.cli import app
from bot.demo.table import practice_table
from tests.visitor import visiting


async def test_the_companions_play_in_french(chromium):
    async with practice_table(code="fr") as table, visiting(table.url, chromium) as you:
        await you.press("Créer une partie")
        await you.sees("On n’attend personne.")
        await you.say("À vous, Sol")
        await you.press("Prêter")
        assert "Réserve" in await (await you.sees(re.compile("Victoire|Échec"))).inner_text()


def test_a_language_that_has_no_catalog_is_named():
    ended = CliRunner().invoke(app, ["demo", "--language", "ja"])
    assert "en, de, fr, it, pt-BR, but not ja" in str(ended.exception)
