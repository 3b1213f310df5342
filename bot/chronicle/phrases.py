"""Taking a sentence apart into our words and the players', so that each format can guard theirs."""

from collections.abc import Iterator
from string import Formatter

from bot.chronicle.stand_ins import StandIn
from rules.model.phrases import Phrase, figure
from rules.model.text import Text


def pieces(sentence: str) -> Iterator[str | Text]:
    """Split a sentence into our words (`str`) and players' (`Text`). A stand-in is ours."""
    for place, piece in enumerate(filter(None, _pieces(sentence))):
        if isinstance(piece, StandIn):
            yield piece.text if place else str(piece)
        else:
            yield piece


def written(sentence: str) -> str:
    """A sentence as one line of plain text."""
    return " ".join("".join(map(str, pieces(sentence))).splitlines())


def _pieces(sentence: str) -> Iterator[str | Text]:
    if not isinstance(sentence, Phrase):
        yield sentence
        return
    for ours, name, spec, _ in Formatter().parse(sentence.template):
        yield ours
        match sentence.values[name] if name else "":
            case Text() as theirs:
                yield theirs
            case str() as inner:
                yield from _pieces(inner)
            case int() | float() as number:
                yield figure(number, spec or "")
            case other:
                yield str(other)
