"""The book as CommonMark. Each item stands alone, so a part may begin with any of them."""

import re

from bot.chronicle import captions
from bot.chronicle.arcs import Turning
from bot.chronicle.characters import Role
from bot.chronicle.chart import Strip
from bot.chronicle.commonmark import LINE_BREAK, as_commonmark, escaped
from bot.chronicle.family import Branch
from bot.chronicle.loose_ends import LooseEnd
from bot.chronicle.outline import Book, Chapter, Heading, Item, Summary
from bot.chronicle.phrases import pieces
from bot.chronicle.players import Players
from bot.chronicle.story_items import Aside, Beat, Note
from rules.model.phrases import _, labelled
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
            case Beat():
                return _beat(item, players)
            case Aside():
                prose = item.prose
                told = _told(prose, captions.told_by(prose, players)) if prose else ""
                return _blocks(_lines(f"◇ {_said(item.phrase)}", _pools(item)), told)
            case Note():
                return _blocks(_told(item.prose, captions.byline(item, players)))
            case Summary():
                return _blocks(_told(item.prose, captions.summary_byline(item.prose, players)))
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


def _beat(beat: Beat, players: Players) -> str:
    roll = beat.roll
    stakes = (
        "- " + _("**{label}:** {value}", label=label, value=escaped(text))
        for label, text in captions.stakes(roll)
    )
    handfuls = (
        labelled(_said(captions.source(handful, players)), _faces(handful.faces))
        for handful in roll.handfuls
    )
    dice = " · ".join((f"**{captions.dice_cast(roll)}**", *handfuls))
    return _blocks(
        f"#### {escaped(roll.who.name)} · {captions.outcome(beat)}",
        "\n".join(stakes),
        _lines(dice, _pools(beat)),
        _told(beat.prose, captions.byline(beat, players)) if beat.prose else "",
        *(_told(note, captions.note_byline(note, players)) for note in beat.notes),
        f"*{captions.turn(beat.turn)}*" if beat.turn else "",
    )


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
    return f"{_quoted(as_commonmark(prose))}\n\n— {_said(byline)}"


def _turning(turning: Turning) -> str:
    last_words = captions.last_words(turning.item)
    return _blocks(
        f"### {_said(captions.session_title(turning.session))}" if turning.session else "",
        f"◇ {_said(captions.turning(turning.item))}",
        _quoted(as_commonmark(last_words)) if last_words else "",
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


def _pools(item: Beat | Aside) -> str:
    return _said(captions.pools(item.moves)) if item.moves else ""


def _blocks(*blocks: str) -> str:
    return "".join(f"{block}\n\n" for block in blocks if block)


def _lines(*lines: str) -> str:
    return LINE_BREAK.join(line for line in lines if line)


def _quoted(text: str, depth: int = 1) -> str:
    return "\n".join("> " * depth + line for line in text.split("\n"))


def _said(phrase: str) -> str:
    return "".join(escaped(words) if isinstance(words, Text) else words for words in pieces(phrase))
