"""The chronicle as files."""

import re
import unicodedata
from typing import Literal

from bot.chronicle.epub import bind_epub
from bot.chronicle.markdown import Markdown
from bot.chronicle.outline import outline
from bot.chronicle.parts import bind
from bot.chronicle.web_page import WebPage
from rules.model.events import Entry
from rules.model.state import Game

Format = Literal["markdown", "html", "epub"]

_LONGEST_NAME = 40


def publish(
    game: Game,
    entries: list[Entry],
    *,
    format: Format,
    session: int | None,
    size_limit: int,
) -> list[tuple[str, bytes]]:
    """Return the name and contents of each part. Give the whole journal, even for one session.

    Raises `ValueError` if `size_limit` cannot hold a title page and a single item.
    """
    book = outline(game, entries, session, folds=format == "html")
    if format == "epub":
        parts = bind_epub(book, size_limit)
    else:
        parts = bind(book, Markdown(book) if format == "markdown" else WebPage(book), size_limit)
    stem = _file_stem(game.name.text, session)
    suffix = "md" if format == "markdown" else format
    if len(parts) == 1:
        return [(f"{stem}.{suffix}", parts[0])]
    digits = len(str(len(parts)))
    return [
        (f"{stem}-part-{number:0{digits}}.{suffix}", part)
        for number, part in enumerate(parts, start=1)
    ]


def _file_stem(title: str, session: int | None) -> str:
    unaccented = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    words = re.findall(r"[a-z0-9]+", unaccented.lower()[:_LONGEST_NAME])
    return "-".join([*words, "chronicle" if session is None else f"session-{session}"])
