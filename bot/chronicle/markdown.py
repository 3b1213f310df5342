"""The book as CommonMark. Each item stands alone, so a part may begin with any of them."""

import re

from bot.chronicle import captions
from bot.chronicle.arcs import Turning
from bot.chronicle.characters import Role
from bot.chronicle.chart import Strip
from bot.chronicle.commonmark import LINE_BREAK, as_commonmark, escaped
from bot.chronicle.epilogues import Epilogue
from bot.chronicle.family import Branch
from bot.chronicle.loose_ends import LooseEnd
from bot.chronicle.outline import Book, Chapter, Heading, Item, Ledger, WriteUp
from bot.chronicle.phrases import pieces
from bot.chronicle.players import Players
from bot.chronicle.story_items import Aside, Beat, Note, StoryItem
from rules.model.phrases import labelled
from rules.model.text import Text


class Markdown:
    closing = ""

    def __init__(self, book: Book) -> None:
        self._book = book

    def page(self, part: str, contents: str, body: str) -> str:
        book = self._book
        facts = _lines(f"*{book.subtitle}*", book.summary, book.dates, part)
        front = _blocks(f"# {escaped(book.title)}", facts, f"## {captions.contents_title()}")
        last = captions.colophon_title()
        colophon = _blocks(f"## {last}", *captions.colophon())
        return f"{front}{contents}- [{last}](#{_anchor(last)})\n\n{body}{colophon.rstrip()}\n"

    def contents_line(self, chapter: Chapter) -> str:
        gist = f": {chapter.gist}" if chapter.gist else ""
        return f"- [{_said(chapter.title)}](#{_anchor(chapter.title)}){gist}\n"

    def opening(self, chapter: Chapter) -> str:
        return _blocks(f"## {_said(chapter.title)}", chapter.lead and f"*{chapter.lead}*")

    def item(self, item: Item) -> str:
        players = self._book.players
        match item:
            case Beat() | Aside() | Note():
                return _happening(item, players)
            case WriteUp():
                byline = _byline(captions.write_up_byline(item.prose, players))
                return _blocks(_quoted(as_commonmark(item.prose)), byline)
            case Epilogue():
                told = _told(item.prose, captions.told_by(item.prose, players))
                return _blocks(f"### {escaped(item.who.name)}", told)
            case Ledger():
                title = f"###### {captions.ledger_title()}" if item.is_first else ""
                return _blocks(title, _ledger(item.item, players))
            case Heading():
                return _blocks(f"### {_said(item.title)}")
            case Turning():
                return _turning(item)
            case LooseEnd():
                text = escaped(item.text) if item.bargainer else as_commonmark(item.text)
                return _blocks(f"◇ {_said(captions.origin_of(item))}:", _quoted(text))
            case Role():
                return _role(item, players)
            case Branch():
                return _branch(item)
            case Strip():
                return _blocks(f"**{escaped(item.name)}** · {captions.course_of(item)}")


def _happening(item: StoryItem, players: Players) -> str:
    notes = item.notes if isinstance(item, Beat) else ()
    return _blocks(
        "" if isinstance(item, Note) else _line(item),
        _told(item.prose, captions.byline(item, players)) if item.prose else "",
        *(_told(note, captions.note_byline(note, players)) for note in notes),
    )


def _line(item: Beat | Aside) -> str:
    if isinstance(item, Aside):
        return f"◇ {_said(item.phrase)}"
    line = f"◆ {_said(captions.roll_line(item))} · **{captions.outcome(item)}**"
    return _lines(line, *map(_said, captions.bargains(item.roll)))


def _ledger(item: Beat | Aside, players: Players) -> str:
    if isinstance(item, Aside):
        return _said(captions.pools(item.moves))
    roll = item.roll
    handfuls = (
        labelled(_said(captions.source(handful, players)), _faces(handful.faces))
        for handful in roll.handfuls
    )
    who = f"◆ {escaped(roll.who.name)} · {captions.outcome(item)} · {captions.dice_cast(roll)}"
    return " · ".join((who, *handfuls, *map(_said, captions.small_print(item))))


def _role(role: Role, players: Players) -> str:
    character = role.character
    return _blocks(
        f"### {escaped(character.name)}",
        _said(captions.standing_of(role, players)),
        _quoted(as_commonmark(character.story)) if character.story else "",
        "\n".join(
            f"- **+{trait.bonus}** {escaped(trait.name)}" for trait in captions.traits_of(role)
        ),
    )


def _anchor(title: str) -> str:
    """The link target that Markdown viewers derive from a heading."""
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def _told(prose: Text, byline: str) -> str:
    return f"{as_commonmark(prose)}\n\n{_byline(byline)}"


def _byline(byline: str) -> str:
    return f"— {_said(byline)}"


def _turning(turning: Turning) -> str:
    return _blocks(
        f"#### {_said(captions.session_title(turning.session))}" if turning.session else "",
        _line(turning.item),
        _quoted(as_commonmark(turning.words)) if turning.words else "",
    )


def _branch(branch: Branch) -> str:
    history = branch.history
    text = _lines(
        f"**{escaped(history.name)}** +{history.bonus}",
        escaped(history.about) if history.about else "",
        _said(captions.record_of(branch)),
    )
    # Quotes show depth without leaning on an earlier line, as a nested list would.
    return _blocks(_quoted(text, depth=len(branch.rails)))


def _faces(faces: tuple[int, ...]) -> str:
    return " ".join("**★1**" if face == 1 else str(face) for face in faces)


def _blocks(*blocks: str) -> str:
    return "".join(f"{block}\n\n" for block in blocks if block)


def _lines(*lines: str) -> str:
    return LINE_BREAK.join(line for line in lines if line)


def _quoted(text: str, depth: int = 1) -> str:
    return "\n".join("> " * depth + line for line in text.split("\n"))


def _said(phrase: str) -> str:
    return "".join(escaped(words) if isinstance(words, Text) else words for words in pieces(phrase))
