"""Players' words in CommonMark: a name as it was typed, and prose with the marks that we allow."""

import re
import unicodedata

from markdown_it.token import Token

from bot.chronicle import captions
from bot.chronicle.prose import for_a_book
from bot.ui.markdown import is_underline
from rules.model.text import Text

# Ordinary punctuation is left alone where it can mean nothing, so the file also reads well raw.
_MARKUP = re.compile(
    r"""
      [\\`*_\[\]<>&~|#$^={}@]
    | [.:](?=[^\s.”"'’)])     # an address, or an :emoji:
    | /(?=/)
    | ^[-+:]                  # a list, a rule or a table
    | (?<=\d)[.)](?=\s|$)     # a numbered list
    """,
    re.VERBOSE,
)
_EDGE_SPACE = re.compile(r"^\s|\s$")
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_MARKS = {"em": "*", "strong": "**", "s": "~~"}

LINE_BREAK = "  \n"


def escaped(text: Text | str) -> str:
    """One line of a player's, which can neither be markup nor turn its neighbours around."""
    return _isolated(_EDGE_SPACE.sub(lambda space: f"&#{ord(space[0])};", _literal(str(text))))


def as_commonmark(prose: Text) -> str:
    """It is written again from its tree, so nothing that the parser took for text is markup."""
    written: list[str] = []
    margins: list[str] = []
    for token in for_a_book(prose):
        if token.type in ("blockquote_open", "list_item_open"):
            is_item = token.tag == "li"
            margins.append(f"{token.info}{'.' if token.info else '-'} " if is_item else "> ")
        elif token.type in ("blockquote_close", "list_item_close"):
            margins.pop()
            written[-1:] = ["".join(margins).rstrip()] if written else []
        elif token.type in ("inline", "fence"):
            text = _fence(token.content) if token.type == "fence" else _inline(token.children or [])
            for line in (*text.split("\n"), ""):
                written.append("".join(margins) + line)
                margins = [m if m == "> " else " " * len(m) for m in margins]
    return "\n".join(written).rstrip()


def _fence(code: str) -> str:
    fence = "`" * max(3, _longest_run(code) + 1)
    return f"{fence}\n{code.rstrip()}\n{fence}"


def _inline(tokens: list[Token]) -> str:
    text, addresses, is_bare = "", [], False
    for token in tokens:
        match token.type:
            case "softbreak" | "hardbreak":
                text += LINE_BREAK
            case "code_inline":
                ticks = "`" * (_longest_run(token.content) + 1)
                text += f"{ticks} {token.content} {ticks}\u200b"
            case "spoiler_open":
                text += f"\u200b<details><summary>{captions.spoiler()}</summary>"
            case "spoiler_close":
                text += "</details>"
            case "link_open":
                addresses.append(token.attrs["href"])
                is_bare = token.markup == "autolink"
            case "link_close":
                text += f"<{addresses.pop()}>" if is_bare else f" (<{addresses.pop()}>)"
                is_bare = False
            case _ if token.nesting:
                text += "*" if is_underline(token) else _MARKS[token.tag]
            case _:
                text += "" if is_bare else _isolated(_literal(token.content))
    return text


def _longest_run(code: str) -> int:
    return max(map(len, re.findall("`+", code)), default=0)


def _literal(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _isolated(line: str) -> str:
    if not line.isascii() and not _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, line)):
        return f"\N{FIRST STRONG ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"
    return line
