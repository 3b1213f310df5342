"""The book as one HTML page, which runs no script and loads nothing."""

import base64
import hashlib

from markupsafe import Markup

from bot.chronicle import captions
from bot.chronicle.outline import Book, Chapter, Item
from bot.chronicle.templating import Macros, template_file, templates


class WebPage:
    suffix = "html"
    closing = "</section>\n"

    def __init__(self, book: Book) -> None:
        self._book = book
        self._macros = Macros(book, _spoiler)

    def page(self, part: str, contents: str, body: str) -> str:
        style = template_file("book.css")
        return (
            templates()
            .get_template("page.html")
            .render(
                book=self._book,
                part=part,
                contents=Markup(contents),
                body=Markup(body),
                style=Markup(style.decode()),
                style_hash=Markup(base64.b64encode(hashlib.sha256(style).digest()).decode()),
            )
        )

    def contents_line(self, chapter: Chapter) -> str:
        return self._macros.set("contents_line", chapter)

    def opening(self, chapter: Chapter) -> str:
        return self._macros.set("opening", chapter)

    def item(self, item: Item) -> str:
        return self._macros.item(item)


def _spoiler(hidden: Markup) -> Markup:
    return Markup('<span class="spoiler" tabindex="0" title="{}"><span>{}</span></span>').format(
        captions.spoiler(), hidden
    )
