"""The templates that the web page and the EPUB share."""

from functools import cache, partial
from importlib import resources

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.chronicle import captions, chart
from bot.chronicle.outline import Book, Chapter, Item
from bot.chronicle.phrases import pieces
from bot.chronicle.prose import Hide, as_html


class Macros:
    """Sets each item with the macro that is named for its class."""

    def __init__(self, book: Book, hide: Hide, *, folds: bool) -> None:
        self._players = book.players
        items = templates().get_template("items.html")
        shared = {"prose": partial(as_html, hide=hide), "folds": folds}
        self._macros = vars(items.make_module(shared))

    def set(self, macro: str, *arguments: object) -> str:
        return str(self._macros[macro](*arguments))

    def opening(self, chapter: Chapter) -> str:
        return self.set("opening", chapter)

    def item(self, item: Item) -> str:
        return self.set(type(item).__name__.lower(), item, self._players)


def template_file(name: str) -> bytes:
    return (resources.files("bot.chronicle") / "templates" / name).read_bytes()


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("bot.chronicle"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(captions=captions, pieces=pieces, chart_width=chart.WIDTH)
    return environment
