"""Seeded prose with every kind of mark, and what a reader sees of it."""

import html
import random
import re

from markdown_it import MarkdownIt

from rules.actions.story import AddPost
from rules.model import limits
from tests.chronicle.tables import ANA
from tests.rules.sitting import DAWN

PAIRS = (
    *((mark, mark) for mark in ("*", "**", "***", "_", "__", "~~", "||", "`", "``", "```")),
    *(("```\n", "\n```"), ("```", "\n```"), ("(", ")"), ("<", ">"), ("「", "。」"), ("![", "]")),
    *(("[", "](https://a.org/b)"), ("[a](https://a.org/", ")"), ("<https://a.org/", ">")),
    *(('[a](https://a.org "', '")'), ("\n[a]: ", "\n"), ("<!-- ", " -->"), ("<b title='", "'>")),
)
LOOSE = (
    *("\n> ", "\n>>> ", "\n> > ", "\n- ", "\n  - ", "\n      * ", "\n1. ", "\n   12. ", "\n> - "),
    *("\n# ", "\n-# ", "\n", "\n\n", "\n    ", "\n---\n", "\n" + "- " * 12, " ", " ", " ", "\\"),
    *(
        "https://a.org/",
        "https://",
        "https://a.org/%zz#a#[",
        "https://雪.org/",
        "https://1.2.3.999/",
    ),
    *("<t:1:R>", "<:ice:123456789012345678>", "¯\\_(ツ)_/¯", "&amp;", "|", "\n|-|-|\n", "א", "雪"),
    *{mark for pair in PAIRS for mark in pair},
)
WORD = re.compile(r"w\d+w")


def any_prose(chance):
    def stretch(depth):
        for _ in range(chance.randint(1, 4)):
            kind = chance.random()
            if kind < 0.35 and depth < 5:
                opening, closing = chance.choice(PAIRS)
                yield from (opening, *stretch(depth + 1), closing)
            else:
                yield chance.choice(sorted(LOOSE)) if kind < 0.7 else "\0"
                yield "\0"

    typed = "".join(stretch(0))[: limits.NARRATION // 10]
    return re.sub("\0", lambda _: f"w{chance.randrange(10**6)}w", typed + chance.choice(("", "\0")))


def many(count, seed):
    chance = random.Random(seed)
    return [prose for _ in range(count) if WORD.search(prose := any_prose(chance))]


def seen(page):
    """What a reader sees of some HTML."""
    return re.sub("[\u200b\u2068\u2069]", "", html.unescape(re.sub(r"<[^>]*>", "", page)))


def rendered(markdown):
    return MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(markdown)


def posted(table, every):
    for number, prose in enumerate(every):
        table.do(ANA, AddPost(key=f"post{number}", posted_at=DAWN, text=prose))
    return table
