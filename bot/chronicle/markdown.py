"""The book as CommonMark. Each item stands alone, so a part may begin with any of them."""

import re
import unicodedata

from bot.chronicle import captions
from bot.chronicle.characters import Role
from bot.chronicle.chart import Strip
from bot.chronicle.family import Branch
from bot.chronicle.outline import Book, Chapter, Item
from bot.chronicle.phrases import pieces
from bot.chronicle.story_items import Aside, Note, Scene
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
_LINE_BREAK = "  \n"


class Markdown:
    suffix = "md"
    closing = ""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._players = book.players

    def page(self, part: str, contents: str, body: str) -> str:
        book = self._book
        facts = _lines(f"*{book.subtitle}*", book.summary, book.dates, part)
        front = _blocks(f"# {_escaped(book.title)}", facts, f"## {captions.contents_title()}")
        last = Chapter(captions.colophon_title(), "", ())
        colophon = _blocks(f"## {last.title}", *captions.colophon())
        return f"{front}{contents}- [{last.title}](#{last.anchor})\n\n{body}{colophon.rstrip()}\n"

    def contents_line(self, chapter: Chapter) -> str:
        gist = f": {chapter.gist}" if chapter.gist else ""
        return f"- [{chapter.title}](#{chapter.anchor}){gist}\n"

    def opening(self, chapter: Chapter) -> str:
        return _blocks(f"## {chapter.title}", chapter.lead and f"*{chapter.lead}*")

    def item(self, item: Item) -> str:
        match item:
            case Scene():
                return self._scene(item)
            case Aside():
                return _blocks(_lines(f"◇ {_said(item.phrase)}", _pools(item)))
            case Note():
                byline = _said(captions.byline(item, self._players))
                return _blocks(f"◇ {byline}:", _quoted(_prose(item.text)))
            case Role():
                return self._role(item)
            case Branch():
                return _branch(item)
            case Strip():
                return _blocks(f"**{_escaped(item.name)}** · {captions.course_of(item)}")

    def _scene(self, scene: Scene) -> str:
        roll = scene.roll
        stakes = (f"- **{label}:** {_escaped(text)}" for label, text in captions.stakes(roll))
        handfuls = (
            f"{_said(captions.source(handful, self._players))}: {_faces(handful.faces)}"
            for handful in roll.handfuls
        )
        dice = " · ".join((f"**{captions.dice_cast(roll)}**", *handfuls))
        telling = ""
        if scene.narration:
            byline = _said(captions.byline(scene, self._players))
            telling = _quoted(f"{_prose(scene.narration)}\n\n— {byline}")
        return _blocks(
            f"### {_escaped(roll.who.name)} · {captions.outcome(scene)}",
            "\n".join(stakes),
            _lines(dice, _pools(scene)),
            telling,
            f"*{captions.turn(scene)}*" if scene.turn else "",
        )

    def _role(self, role: Role) -> str:
        character = role.character
        return _blocks(
            f"### {_escaped(character.name)}",
            _said(captions.standing_of(role, self._players)),
            _quoted(_prose(character.story)) if character.story else "",
            "\n".join(f"- **+{trait.bonus}** {_escaped(trait.name)}" for trait in character.traits),
        )


def _branch(branch: Branch) -> str:
    history = branch.history
    text = _lines(
        f"**{_escaped(history.name)}** +{history.bonus}",
        _escaped(history.about) if history.about else "",
        _said(captions.record_of(branch)),
    )
    # Quotes show depth without leaning on an earlier line, as a nested list would.
    return _blocks(_quoted(text, depth=len(branch.rails)))


def _faces(faces: tuple[int, ...]) -> str:
    return " ".join("**★1**" if face == 1 else str(face) for face in faces)


def _pools(item: Scene | Aside) -> str:
    return _said(captions.pools(item.moves)) if item.moves else ""


def _blocks(*blocks: str) -> str:
    return "".join(f"{block}\n\n" for block in blocks if block)


def _lines(*lines: str) -> str:
    return _LINE_BREAK.join(line for line in lines if line)


def _quoted(text: str, depth: int = 1) -> str:
    return "\n".join("> " * depth + line for line in text.split("\n"))


def _said(phrase: str) -> str:
    return "".join(
        _escaped(words) if isinstance(words, Text) else words for words in pieces(phrase)
    )


def _prose(text: Text) -> str:
    paragraphs = re.split(r"\n{2,}", str(text))
    return "\n\n".join(_lines(*map(_escaped, paragraph.split("\n"))) for paragraph in paragraphs)


def _escaped(text: Text | str) -> str:
    """One line of a player's, which can neither be markup nor turn its neighbours around."""
    line = _MARKUP.sub(r"\\\g<0>", str(text))
    line = _EDGE_SPACE.sub(lambda space: f"&#{ord(space[0])};", line)
    if not line.isascii() and not _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, line)):
        return f"\N{FIRST STRONG ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"
    return line
