"""Prose as HTML. Every tag is ours, and a link is the only thing that leads outside."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import quote

from markupsafe import Markup, escape

from bot.ui.prose import emoji_by_name
from bot.ui.reading import Block, Container, Run, blocks_of, by_spoiler, shared_depth

Hide = Callable[[Markup], Markup]

_EMPHASIS = ("em", "strong", "u", "s")
_SITE = re.compile(
    r"https?://(?=[^/?#]{,250}(?:[/?#]|$))(?:\w(?:-?\w){,30}\.)+[a-z]{2,30}(?::\d{1,4})?(?=[/?#]|$)",
    re.ASCII | re.IGNORECASE,
)


def as_html(prose: object, hide: Hide) -> Markup:
    """Prose as HTML that is valid XHTML too. `hide` wraps each spoiler."""
    return Markup("").join(_pieces(blocks_of(prose), hide))


def is_followable(address: str) -> bool:
    """Whether an address is safe to link, since one bad link makes a whole EPUB invalid."""
    site = _SITE.match(address)
    return site is not None and "_" not in site[0]


def _pieces(blocks: list[Block], hide: Hide) -> Iterator[Markup]:
    opened: tuple[Container, ...] = ()
    for block in blocks:
        depth = shared_depth(opened, block.within)
        yield from map(_closing, reversed(opened[depth:]))
        yield from map(_opening, block.within[depth:])
        opened = block.within
        lines = Markup("<br/>").join(_line(line, hide) for line in block.lines)
        if block.code:
            yield Markup("<pre><code>{}\n</code></pre>").format(block.code)
        elif opened[depth:] and opened[-1].tag == "li":
            yield lines
        else:
            yield Markup('<p dir="auto">{}</p>').format(lines)
    yield from map(_closing, reversed(opened))


def _opening(container: Container) -> Markup:
    if container.tag == "ol" and container.number > 1:
        return Markup('<ol dir="auto" start="{}">').format(container.number)
    return Markup('<{} dir="auto">').format(container.tag)


def _closing(container: Container) -> Markup:
    return Markup("</{}>").format(container.tag)


def _line(line: list[Run], hide: Hide) -> Markup:
    stretches = ((hidden, Markup("").join(map(_run, runs))) for hidden, runs in by_spoiler(line))
    return Markup("").join(hide(words) if hidden else words for hidden, words in stretches)


def _run(run: Run) -> Markup:
    words = escape(emoji_by_name(run.text))
    if run.kind == "code":
        words = Markup("<code>{}</code>").format(words)
    elif run.kind in ("link", "target") and is_followable(run.text):
        words = Markup('<a href="{}" rel="noreferrer">{}</a>').format(_href(run.text), words)
    if run.kind == "target":
        words = Markup(" ({})").format(words)
    for tag in _EMPHASIS:
        if tag in run.styles:
            words = Markup("<{0}>{1}</{0}>").format(tag, words)
    return words


def _href(address: str) -> str:
    parts = re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", address).split("#", 1)
    return "#".join(quote(part, safe="%/:?=&@!$'()*+,;") for part in parts)
