"""Taking a sentence apart into our words and the players', so that each format can guard theirs."""

from collections.abc import Iterator
from string import Formatter

from rules.model.phrases import Phrase, figure
from rules.model.text import Text


def pieces(sentence: str) -> Iterator[str | Text]:
    if not isinstance(sentence, Phrase):
        yield sentence
        return
    for ours, name, spec, _ in Formatter().parse(sentence.template):
        yield ours
        match sentence.values[name] if name else "":
            case Text() as theirs:
                yield theirs
            case str() as inner:
                yield from pieces(inner)
            case int() | float() as number:
                yield figure(number, spec or "")
            case other:
                yield str(other)
