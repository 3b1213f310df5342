"""Discord's Markdown, as rules for markdown-it.

It is not CommonMark. A mark closes at the nearest match, even in a later paragraph, so a whole
text is read as one inline stretch, and what begins a line is only a token in it.
"""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from bot.ui.markup import CODE, SPANS
from bot.ui.prose import EMOJI, HEADING_MARK, SHRUG
from rules.model.phrases import TIMESTAMP, with_dates

_Action = Callable[[StateInline, re.Match[str]], object]

_DEEPEST = 8
"""How deep marks may nest. Any deeper are text, except a spoiler's."""
_SPOILER = r"\|\|([\s\S]+?)\|\|"
_EMPHASIS = {
    "*": (
        ("em", re.compile(r"\*(?=\S)((?:\s*(?:\*\*|\\[\s\S]|[^\s*\\]))+?)\*(?!\*)")),
        ("strong", re.compile(r"\*\*((?:\\[\s\S]|[^\\])+?)\*\*(?!\*)")),
    ),
    "_": (
        ("em", re.compile(r"_((?:__|\\[\s\S]|[^\\_])+?)_\b", re.ASCII)),
        ("u", re.compile(r"__((?:\\[\s\S]|[^\\])+?)__(?!_)")),
    ),
    "~": (("s", re.compile(r"~~([\s\S]+?)~~")),),
}
_MARGIN = re.compile(
    r"(?P<quote> *>(?:>> | |$))?(?P<indent> *)"
    r"(?:(?![-*](?: [-*])+$)(?P<marker>[-*]|[1-9][0-9]{0,8}\.) +(?=\S))?",  # But no scene break.
    re.MULTILINE,
)
_HEADING = re.compile(HEADING_MARK)
_IN_AN_ADDRESS = r"[^\s<>|`\\\[\]\0]"
_BARE_LINK = rf"(https?://{_IN_AN_ADDRESS}*{_IN_AN_ADDRESS}(?<![.,:;!?)\"'*_~]))(\)?)"
_NAMED_LINK = re.compile(
    r"\[([^\[\]]+)\]\(<?(https?://(?:[^\s<>|`\\\[\]\0()]|\(\w*\))+)>?\)",
)


def tokens_of(prose: str) -> list[Token]:
    parser, tokens = _parser(), list[Token]()
    facts = {"outside": _without_spoilers(prose), "is_hidden": False, "is_all_quoted": False}
    return parser.inline.parse(prose, parser, facts, tokens)


def _without_spoilers(prose: str) -> str:
    """The text with its spoilers masked, so that no mark can end inside one."""
    return re.sub(
        rf"{SPANS}|{_SPOILER}", lambda span: "\0" * len(span[0]) if span[1] else span[0], prose
    )


@cache
def _parser() -> MarkdownIt:
    """A parser with only these rules, so there is no raw HTML or image."""
    rules = {
        "margin": _margin,
        "heading": _heading,
        "words": _on(r"(?:(?!https?://)[^\n\\*_~`|<\[¯])+", _text),
        "line_break": _on(r"\n", lambda state, _found: state.push("line_break", "", 0)),
        "shrug": _on(re.escape(SHRUG), _text),
        "escaped": _on(r"\\([^0-9A-Za-z\s])", _text),
        "spoiler": _on(_SPOILER, _spoiler),
        "marked": _emphasis,
        "code": _on(CODE, _whole("code")),
        "emoji": _on(EMOJI.pattern, _whole("emoji")),
        "timestamp": _on(TIMESTAMP.pattern, _timestamp),
        "quiet_link": _on(rf"<(https?://{_IN_AN_ADDRESS}+)>", _quiet_link),
        "bare_link": _on(_BARE_LINK, _bare_link),
        "named_link": _named_link,
    }
    parser = MarkdownIt("zero")
    for name, rule in rules.items():
        parser.inline.ruler.push(name, rule)
    parser.inline.ruler.enableOnly(list(rules))
    return parser


def _on(pattern: str, action: _Action) -> Callable[[StateInline, bool], bool]:
    compiled = re.compile(pattern)

    def rule(state: StateInline, _silent: bool) -> bool:
        if found := compiled.match(state.src, state.pos, state.posMax):
            action(state, found)
            state.pos = found.end()
        return bool(found)

    return rule


def _text(state: StateInline, found: re.Match[str]) -> None:
    state.pending += found[found.lastindex or 0]


def _whole(kind: str) -> _Action:
    return lambda state, found: _push(state, kind, found[0])


def _push(state: StateInline, kind: str, content: str) -> None:
    state.push(kind, "", 0).content = content


def _timestamp(state: StateInline, found: re.Match[str]) -> None:
    state.pending += with_dates(found[0])


def _margin(state: StateInline, _silent: bool) -> bool:
    """A quote's mark, an indent and a list's marker. Quotes do not nest."""
    if state.pos and state.src[state.pos - 1] != "\n":
        return False
    found = _MARGIN.match(state.src, state.pos, state.posMax)
    if found is None or (found["quote"] and state.env["is_all_quoted"]):
        return False
    is_secret = state.env["is_hidden"] and (found["marker"] or "").endswith(".")
    state.env["is_all_quoted"] |= ">>>" in (found["quote"] or "")
    margin = {part: found[part] or "" for part in ("quote", "indent", "marker")}
    state.push("margin", "", 0).meta = margin | ({"marker": ""} if is_secret else {})
    end = found.end("indent") if is_secret else found.end()
    has_moved, state.pos = end > state.pos, end
    return has_moved


def _heading(state: StateInline, _silent: bool) -> bool:
    found = _HEADING.match(state.src, state.pos, state.posMax)
    if found is None or state.pending:
        return False
    if next(token for token in reversed(state.tokens) if token.nesting < 1).type != "margin":
        return False
    state.push("subtext" if found[0].startswith("-") else "heading", "", 0)
    state.pos = found.end()
    return True


def _spoiler(state: StateInline, found: re.Match[str]) -> None:
    state.env["is_hidden"] = True
    _read_within(state, "spoiler", found)
    state.env["is_hidden"] = False


def _emphasis(state: StateInline, _silent: bool) -> bool:
    """Read emphasis. Where two marks match, such as `*` and `**`, the longer match wins."""
    readings = [
        (tag, found)
        for tag, pattern in _EMPHASIS.get(state.src[state.pos], ())
        if (found := _match_around_spoilers(pattern, state))
    ]
    if readings:
        _read_within(state, *max(readings, key=lambda reading: reading[1].end()))
    return bool(readings)


def _named_link(state: StateInline, _silent: bool) -> bool:
    if found := _match_around_spoilers(_NAMED_LINK, state):
        _read_within(state, "label", found)
        _push(state, "target", found[2])
    return bool(found)


def _match_around_spoilers(pattern: re.Pattern[str], state: StateInline) -> re.Match[str] | None:
    source = state.src if state.env["is_hidden"] else state.env["outside"]
    return pattern.match(source, state.pos, state.posMax) if state.level < _DEEPEST else None


def _read_within(state: StateInline, tag: str, found: re.Match[str]) -> None:
    limit, (state.pos, state.posMax) = state.posMax, found.span(1)
    state.push("mark", tag, 1)
    state.md.inline.tokenize(state)
    state.push("mark", tag, -1)
    state.pos, state.posMax = found.end(), limit


def _quiet_link(state: StateInline, found: re.Match[str]) -> None:
    _push(state, "link", found[1])


def _bare_link(state: StateInline, found: re.Match[str]) -> None:
    """A closing parenthesis is the address's own if it opened one, as Wikipedia's do."""
    is_its_own = found[1].count("(") > found[1].count(")")
    _push(state, "link", found[0] if is_its_own else found[1])
    state.pending += "" if is_its_own else found[2]
