"""Something goes wrong that nobody planned for."""

import json
import re

from tests.hosting.host import query
from tests.party import Party


def reference_in(text):
    return re.search(r"reference: `(\w+)`", text)[1]


async def test_dice_that_raise_leave_the_conflict_open(evening, table, caplog):
    ann, bo, cy = table
    card = (await ann.run("declare", want="hold the bridge", gamble=2)).card
    await bo.press("Lend")
    await cy.press("Lend")
    evening.dice.throws.append(1 / zero for zero in [0])

    apology = (await ann.press("Cast", card)).refusal

    (logged,) = [record for record in caplog.records if record.levelname == "ERROR"]
    assert logged.facts["reference"] == reference_in(apology)
    assert logged.exc_info[0] is ZeroDivisionError
    caplog.clear()
    assert "Failure" in (await ann.press("Cast", card)).card.text


async def test_the_log_of_the_process_holds_the_reference_and_not_the_text(discord, bot):
    broken, sound = await Party.many(2, discord, bot)
    query(
        bot.database,
        f"CREATE TRIGGER broken BEFORE INSERT ON journal WHEN new.game = {broken.game_id} "
        "BEGIN SELECT raise(ROLLBACK, 'broken'); END",
    )
    for send in [await broken.prepare(), await sound.prepare()]:
        send()

    reference = reference_in((await broken.said("reference")).text)

    (logged,) = [json.loads(line) for line in bot.stderr.splitlines() if reference in line]
    assert (logged["level"], logged["reference"]) == ("error", reference)
    assert broken.want not in bot.stderr
    await sound.see_step()
    sound.check_journal()
