"""Players' words in CommonMark: a name as it was typed, and prose with the marks that we allow."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise

from bot.chronicle import captions
from bot.chronicle.prose import is_followable
from bot.ui.prose import emoji_by_name
from bot.ui.reading import Container, Run, blocks_of, by_spoiler, shared_depth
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
_UNSEEN = "\N{ZERO WIDTH SPACE}"
"""CommonMark takes a zero-width space for a letter, so a mark beside it always counts."""

LINE_BREAK = "  \n"


def escaped(text: Text | str) -> str:
    """Escape one line of a player's text, and isolate its direction from its neighbours."""
    return _isolated(_EDGE_SPACE.sub(lambda space: f"&#{ord(space[0])};", _literal(str(text))))


def as_commonmark(prose: Text) -> str:
    """Prose rewritten from its parsed blocks, so nothing that was read as text is markup."""
    written: list[str] = []
    opened: tuple[Container, ...] = ()
    markers: dict[Container, str] = {}
    for block in blocks_of(prose):
        depth = shared_depth(opened, block.within)
        margin = "".join(_indent(markers[container]) for container in opened[:depth])
        written += [margin.rstrip()] if written else []
        markers |= dict(_markers(block.within, opened, depth, markers))
        opened = block.within
        text = _fence(block.code) if block.code else LINE_BREAK.join(map(_line, block.lines))
        first, *rest = text.split("\n")
        entered = [markers[container] for container in opened[depth:]]
        written.append(margin + "".join(entered) + first)
        written += [margin + "".join(map(_indent, entered)) + line for line in rest]
    return "\n".join(written)


def _markers(
    within: tuple[Container, ...],
    before: tuple[Container, ...],
    depth: int,
    known: dict[Container, str],
) -> Iterator[tuple[Container, str]]:
    """Each new container's marker. Adjacent numbered lists alternate `.` and `)` to stay apart."""
    was = next((known[each] for each in before[depth : depth + 2] if each.tag == "li"), "")
    is_same_list = bool(before[depth:]) and before[depth].tag == "li"
    delimiter = ")" if was.endswith(") " if is_same_list else ". ") else "."
    for container in within[depth:]:
        item = f"{min(container.number, 10**9 - 1)}{delimiter} " if container.number else "- "
        yield container, {"blockquote": "> ", "li": item}.get(container.tag, "")


def _indent(marker: str) -> str:
    return marker if marker == "> " else " " * len(marker)


def _fence(code: str) -> str:
    fence = "`" * max(3, _longest_run(code) + 1)
    return f"{fence}\n{code.rstrip()}\n{fence}"


def _line(line: list[Run]) -> str:
    spoiler = f"<details><summary>{captions.spoiler()}</summary>"
    stretches = ((is_hidden, _styled(runs)) for is_hidden, runs in by_spoiler(line))
    text = "".join(
        f"{spoiler}{words}</details>" if hidden else words for hidden, words in stretches
    )
    text = re.sub(r"^[-+:]", r"\\\g<0>", text.strip())
    return _UNSEEN + text if not text or text.startswith(spoiler) else text


def _styled(runs: list[Run]) -> str:
    """Each style closes before the next opens, and its marks hug its words."""
    groups = [
        (marks, _isolated("".join(map(_words, alike)))) for marks, alike in groupby(runs, _marks)
    ]
    written = [""]
    for (marks, words), (_next, following) in pairwise([*groups, ((), "")]):
        if marks and (core := words.strip()):
            before, _core, after = words.partition(core)
            left, right = before or written[-1], after or following
            for mark in marks:
                core = mark + _pad(core[0], left[-1:]) + core + _pad(core[-1], right[:1]) + mark
            words = _UNSEEN * left.endswith(("*", "~")) + before + core + after
        written.append(words)
    return "".join(written)


def _pad(inside: str, outside: str) -> str:
    return _UNSEEN if outside.strip(" ") and not inside.isalnum() else ""


def _marks(run: Run) -> tuple[str, ...]:
    """A run's marks, innermost first. CommonMark has no underline, so that is emphasis."""
    stars = "*" * bool(run.styles & {"em", "u"}) + "**" * ("strong" in run.styles)
    return tuple(filter(None, (stars, "~~" * ("s" in run.styles))))


def _words(run: Run) -> str:
    if run.kind == "code":
        ticks = "`" * (_longest_run(run.text) + 1)
        return f"{ticks} {run.text} {ticks}{_UNSEEN}"
    is_link = run.kind in ("link", "target") and is_followable(run.text)
    words = f"<{run.text}>" if is_link else _literal(emoji_by_name(run.text))
    return f" ({words})" if run.kind == "target" else words


def _longest_run(code: str) -> int:
    return max(map(len, re.findall("`+", code)), default=0)


def _literal(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _isolated(line: str) -> str:
    if not line.isascii() and not _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, line)):
        return f"\N{FIRST STRONG ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"
    return line
