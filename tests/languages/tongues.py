"""An evening in a real language, at which the tests still find a control by its English label."""

import re
from functools import cache

from bot.locales import language
from scripts import catalogs
from tests.evening import Tongue

_TO_VOTE = "⏳ {players} to vote"


class Translated(Tongue):
    def __init__(self, code):
        self.code = code

    def shows(self, english):
        return language(self.code).catalog.gettext(english)

    def read(self, shown):
        if isinstance(shown, list):
            return list(map(self.read, shown))
        if not isinstance(shown, dict):
            return shown
        part = {key: self.read(inner) for key, inner in shown.items()}
        for key in filter(part.get, ("label", "placeholder")):
            part[key] = _label_in_english(self.code, part[key], is_button=part.get("type") == 2)
        if "content" in part:
            part["content"] = re.sub(
                _pattern(self.shows(_TO_VOTE)),
                lambda found: _TO_VOTE.format_map(found),
                part["content"],
            )
        return part


@cache
def _label_in_english(code, label, *, is_button):
    for english, pattern in _labels(code, is_button):
        if found := pattern.fullmatch(label):
            return english.format_map(found)
    return label


@cache
def _labels(code, is_button):
    """Those with no placeholder first, since one with a placeholder may match them too."""
    rooms = {f"At most {most} characters." for most in ([80] if is_button else [100, 150])}
    labels = (m for m in catalogs.read(code) if rooms & {*m.auto_comments} and not m.pluralizable)
    ranked = sorted(labels, key=lambda message: message.id.count("{"))
    return [(message.id, re.compile(_pattern(message.string))) for message in ranked]


def _pattern(template):
    return re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+)", re.escape(template))
