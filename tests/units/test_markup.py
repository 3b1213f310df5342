from itertools import product
from string import punctuation

from bot.ui.markup import escape

NOT_A_WORD = "❄"


def test_the_shortcut_for_plain_words_skips_nothing_that_needs_escaping():
    for characters in product([*punctuation, *"aÉ1 \n", ""], repeat=3):
        text = "".join(characters)
        assert escape(text) + NOT_A_WORD == escape(text + NOT_A_WORD)
