"""What another program can expect of the bot's factory and of the rules' models."""

import rules
from bot.app import create_bot


async def test_a_bot_that_never_logged_in_closes(tmp_path):
    await create_bot(tmp_path / "poolaris.db").close()
    assert not list(tmp_path.iterdir())


def test_an_action_knows_which_of_its_fields_were_given():
    assert rules.Declare(want="x").model_dump(exclude_unset=True) == {"want": "x"}
