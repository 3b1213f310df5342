"""The book as one HTML page, which runs no script and loads nothing."""

import base64
import hashlib
from functools import cache
from importlib import resources

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bot.chronicle import captions, chart
from bot.chronicle.outline import Book, Chapter, Item
from bot.chronicle.phrases import pieces


class WebPage:
    """Sets each item with the macro that is named for its class."""

    suffix = "html"
    closing = "</section>\n"

    def __init__(self, book: Book) -> None:
        self._book = book
        self._page = _templates().get_template("page.html")
        self._macros = vars(_templates().get_template("items.html").module)

    def page(self, part: str, contents: str, body: str) -> str:
        return self._page.render(
            book=self._book, part=part, contents=Markup(contents), body=Markup(body)
        )

    def contents_line(self, chapter: Chapter) -> str:
        return self._set("contents_line", chapter)

    def opening(self, chapter: Chapter) -> str:
        return self._set("opening", chapter)

    def item(self, item: Item) -> str:
        return self._set(type(item).__name__.lower(), item, self._book.players)

    def _set(self, macro: str, *arguments: object) -> str:
        return str(self._macros[macro](*arguments))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("bot.chronicle"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    style = (resources.files("bot.chronicle") / "templates" / "book.css").read_text("utf-8")
    templates.globals.update(
        captions=captions,
        pieces=pieces,
        chart_width=chart.WIDTH,
        style=Markup(style),
        style_hash=Markup(base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()),
    )
    return templates
