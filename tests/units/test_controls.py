from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui.controls import Press, UnknownControl, does

A_VOTE = "p1:1456074443980800010:conflict-17:vote:17:0:lend"

pieces = st.sampled_from([*A_VOTE.split(":"), "", "p2", "-1", "9" * 19, "٣", "\n", "table"])


def test_a_custom_id_names_its_game_card_verb_and_arguments():
    press = Press(1456074443980800010, "conflict-17", does("vote", 17, 0, "lend"))
    assert Press.decode(A_VOTE) == press
    assert press.encode() == A_VOTE


@given(st.text(max_size=100) | st.lists(pieces, max_size=9).map(":".join))
def test_any_custom_id_is_decoded_or_cleanly_refused(custom_id):
    with suppress(UnknownControl):
        press = Press.decode(custom_id)
        assert Press.decode(press.encode()) == press
        assert 0 <= press.game < 2**63


@pytest.mark.parametrize("arguments", [(), ("x",), (-1,), (2**63 - 1,) * 2, (2**70,), (0, 0, 0)])
@pytest.mark.slow
async def test_any_arguments_to_any_verb_are_played_or_cleanly_refused(evening, table, arguments):
    ann, _, _ = table
    await ann.run("declare", want="cross")
    card = (await ann.run("inspire")).card
    (button,) = [part for part in card.parts if "custom_id" in part]
    game = Press.decode(button["custom_id"]).game
    final = {"delete", "forget", "end_game"}
    verbs = sorted({verb for _, verb in evening.env.bot.router.handlers} - final)
    for verb in [*verbs, "unknown"]:
        button["custom_id"] = Press(game, "", does(verb, *arguments)).encode()
        answer = await ann.press("Another", card)
        assert answer.messages or answer.result.modal or answer.changed_a_game, verb
