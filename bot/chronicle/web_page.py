"""The book as one HTML page, which runs no script and loads nothing."""

import base64
import hashlib

from markupsafe import Markup

from bot.chronicle import captions
from bot.chronicle.outline import Book, Chapter
from bot.chronicle.templating import Macros, template_file, templates


class WebPage(Macros):
    closing = "</section>\n"

    def __init__(self, book: Book) -> None:
        super().__init__(book, _spoiler, folds=True)
        self._book = book

    def page(self, part: str, contents: str, body: str) -> str:
        style = template_file("book.css")
        template = templates().get_template("page.html")
        return template.render(
            book=self._book,
            part=part,
            contents=Markup(contents),
            body=Markup(body),
            style=Markup(style.decode()),
            style_hash=Markup(base64.b64encode(hashlib.sha256(style).digest()).decode()),
        )

    def contents_line(self, chapter: Chapter) -> str:
        return self.set("contents_line", chapter)


def _spoiler(hidden: Markup) -> Markup:
    return Markup('<span class="spoiler" tabindex="0" title="{}"><span>{}</span></span>').format(
        captions.spoiler(), hidden
    )
