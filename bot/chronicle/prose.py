"""Prose as HTML. Every tag is ours, and a link is the only thing that leads outside."""

from collections.abc import Callable

from markdown_it.token import Token
from markupsafe import Markup, escape

from bot.ui.markdown import is_underline, tokens_of
from bot.ui.prose import emoji_by_name

Hide = Callable[[Markup], Markup]

_EMPHASIS = {"em", "strong", "s"}


def for_a_book(prose: object) -> list[Token]:
    return tokens_of(emoji_by_name(str(prose)))


def as_html(prose: object, hide: Hide) -> Markup:
    """It is valid XHTML too. `hide` sets a spoiler."""
    return Markup("").join(_block(token, hide) for token in for_a_book(prose))


def _block(token: Token, hide: Hide) -> Markup:
    if token.type == "inline":
        return _inline(token.children or [], hide)
    if token.type == "fence":
        return Markup("<pre><code>{}</code></pre>").format(token.content)
    if token.hidden:
        return Markup("")
    if token.nesting < 0:
        return Markup("</{}>").format(token.tag)
    if start := token.attrGet("start"):
        return Markup('<ol start="{}">').format(start)
    return Markup('<{} dir="auto">').format(token.tag)


def _inline(tokens: list[Token], hide: Hide) -> Markup:
    """A spoiler or a link gathers what it holds. Emphasis nests too deep to be copied so."""
    opened: list[tuple[Token | None, list[Markup]]] = [(None, [])]
    for token in tokens:
        if token.tag in _EMPHASIS:
            tag = Markup("<{}>" if token.nesting > 0 else "</{}>")
            opened[-1][1].append(tag.format("u" if is_underline(token) else token.tag))
        elif token.nesting > 0:
            opened.append((token, []))
        elif token.nesting < 0:
            mark, held = opened.pop()
            opened[-1][1].append(_marked(mark or token, Markup("").join(held), hide))
        elif token.type in ("softbreak", "hardbreak"):
            opened[-1][1].append(Markup("<br/>"))
        elif token.type == "code_inline":
            opened[-1][1].append(Markup("<code>{}</code>").format(token.content))
        else:
            opened[-1][1].append(escape(token.content))
    return Markup("").join(opened[0][1])


def _marked(mark: Token, held: Markup, hide: Hide) -> Markup:
    if mark.tag == "spoiler":
        return hide(held)
    address = mark.attrs["href"]
    link = Markup('<a href="{0}" rel="noreferrer">{0}</a>').format(address)
    return link if mark.markup == "autolink" else Markup("{} ({})").format(held, link)
