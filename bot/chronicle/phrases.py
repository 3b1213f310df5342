"""Sentences that keep the players' words apart from ours, so that each format can guard them."""

from collections.abc import Iterable

from rules.model.text import Text

Phrase = tuple[str | Text, ...]


def one_line(phrase: Phrase) -> str:
    """A phrase as one line of unescaped text."""
    return " ".join("".join(map(str, phrase)).splitlines())


def joined(phrases: Iterable[Phrase], between: str, last: str | None = None) -> Phrase:
    listed = list(phrases)
    words: list[str | Text] = []
    for index, phrase in enumerate(listed):
        if index:
            words.append(last if last and index == len(listed) - 1 else between)
        words.extend(phrase)
    return tuple(words)
