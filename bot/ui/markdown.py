"""Prose as a tree, for whatever cannot hand it to Discord whole: an excerpt, or a book."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from bot.ui.markup import FENCE, SPANS, SPOILER, escape
from bot.ui.prose import EMOJI, as_prose

_RULES = (
    "autolink",
    "backticks",
    "blockquote",
    "emphasis",
    "escape",
    "fence",
    "link",
    "list",
    "newline",
    "strikethrough",
)
_HIDE, _SHOW = "\x02", "\x03"  # No text may hold a control code.
_BLOCK_MARKS = r"(?:> +)*(?:\s*(?:[-*]|\d{1,9}\.) +)?"
_BARE_LINK = r"(?<![<(\[])(https?://[^\s<>|\x02\x03]*[^\s<>|.,:;!?)\]\"'*_~\x02\x03])(\)?)"
_DISCORD_MARKS = {"em": "*", "strong": "**", "s": "~~", "spoiler": SPOILER}


def tokens_of(prose: object) -> list[Token]:
    return _parser().parse(_as_commonmark(str(prose)))


def is_underline(token: Token) -> bool:
    return token.markup == "__"


@cache
def _parser() -> MarkdownIt:
    """Only what is listed is markup, so there is no raw HTML, image or heading."""

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:  # noqa: N802
            return url.lower().startswith(("http://", "https://"))

    parser = Parser("zero").enable(list(_RULES))
    parser.block.ruler.push("unquoted_line", _unquoted_line, {"alt": ["blockquote"]})
    parser.inline.ruler.before("text", "spoiler", _spoiler)
    parser.inline.add_terminator_char(_HIDE)
    parser.inline.add_terminator_char(_SHOW)  # The text rule looks past `posMax` for its end.
    return parser


def _unquoted_line(_state: StateBlock, _start: int, _end: int, silent: bool) -> bool:
    """A line with no `>` ends a quote, or else each quote would scan all the lines after it."""
    return silent


def _spoiler(state: StateInline, silent: bool) -> bool:
    end = state.src.find(_SHOW, state.pos, state.posMax) if state.src[state.pos] == _HIDE else -1
    if end < 0:
        return False
    if not silent:
        limit, state.pos, state.posMax = state.posMax, state.pos + 1, end
        state.push("spoiler_open", "spoiler", 1)
        state.md.inline.tokenize(state)
        state.push("spoiler_close", "spoiler", -1)
        state.posMax = limit
    state.pos = end + 1
    return True


def _as_commonmark(prose: str) -> str:
    """Where Discord reads the same marks differently."""
    prose = re.sub(r"(?ms)^>>> (.*)", lambda rest: re.sub(r"(?m)^", "> ", rest[1]), prose, count=1)
    prose = "".join(_with_spoilers_marked(prose))
    prose = re.sub(r"(?m)^>(?! |$)", r"\\>", prose)
    prose = re.sub(r"(?m)^(?=[-*](?: [-*])+$)", r"\\", prose)  # A scene break is no empty list.
    return re.sub(
        r"(?m)^( *(?:>|[-*]|\d{1,9}\.) .*\n)(?![\s>]|(?:[-*]|\d{1,9}\.) )", r"\1\n", prose
    )


def _with_spoilers_marked(prose: str) -> Iterator[str]:
    """A spoiler may span anything, so each of its lines is hidden by itself."""
    parts: list[list[str]] = [[]]
    for index, piece in enumerate(re.split(rf"({SPANS}|\|\|)", prose)):
        if piece == SPOILER:
            parts.append([])
        else:
            parts[-1].append(piece if index % 2 else _outside_code(piece))
    for index, pieces in enumerate(parts):
        if index % 2 and index < len(parts) - 1:
            yield _hidden("".join(pieces).replace(FENCE, ""))
        else:
            yield SPOILER * (index % 2) + "".join(map(_fenced, pieces))


def _outside_code(text: str) -> str:
    """Discord has no unclosed fence and none of tildes, so neither may swallow a spoiler."""
    return re.sub(r"`|~(?=~~)", r"\\\g<0>", re.sub(_BARE_LINK, _bracketed, text))


def _bracketed(link: re.Match[str]) -> str:
    """A closing parenthesis is the address's own if it opened one, as Wikipedia's do."""
    address, after = link[1], link[2]
    return (
        f"<{address}{after}>" if address.count("(") > address.count(")") else f"<{address}>{after}"
    )


def _hidden(text: str) -> str:
    text = re.sub(SPANS, lambda code: code[0].replace("\n", " "), text)
    first, *rest = text.split("\n")
    later = (re.sub(rf"^({_BLOCK_MARKS})(.+)", rf"\1{_HIDE}\2{_SHOW}", line) for line in rest)
    return "\n".join([first and f"{_HIDE}{first}{_SHOW}", *later])


def _fenced(piece: str) -> str:
    found = re.fullmatch(r"```(?:\w*\n)?(.+?)\n?```", piece, re.DOTALL)
    return f"\n{FENCE}\n{found[1]}\n{FENCE}\n" if found and "\n" in piece else piece


def excerpt(prose: object, length: int) -> str:
    """Its beginning as one line for Discord, in which every mark that opens also closes."""
    shown = ""
    open_marks: list[str] = []
    for token in _inline(tokens_of(prose)):
        if mark := "__" if is_underline(token) else _DISCORD_MARKS.get(token.tag):
            shown += mark
            if token.nesting > 0:
                open_marks.append(mark)
            else:
                open_marks.pop()
            continue
        words = " " if token.type == "softbreak" else re.sub(r"\s+", " ", token.content)
        if (length := length - len(words)) < 0:
            kept = words[:length].rpartition(" ")[0] or words[:length]
            return shown + _with_emoji(kept) + "…" + "".join(reversed(open_marks))
        shown += _with_emoji(words)
    return shown.strip()


def glimpse(prose: object, length: int = 120) -> str:
    """Its beginning, as a quote."""
    return "> " + excerpt(prose, length)


def _inline(blocks: list[Token]) -> Iterator[Token]:
    for block in blocks:
        if block.type == "list_item_open" and block.info:
            yield Token("text", "", 0, content=f"{block.info}{block.markup} ")
        elif block.content:
            yield from block.children or [block]
            yield Token("softbreak", "br", 0)


def _with_emoji(words: str) -> str:
    pieces = re.split(rf"({EMOJI.pattern.replace('(', '(?:')})", words)
    return "".join(as_prose(p) if index % 2 else escape(p) for index, p in enumerate(pieces))
