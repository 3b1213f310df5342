"""An evening in a real language, at which the tests still find a button by its English label."""

from functools import cache

from scripts import catalogs
from tests.evening import Tongue


class Translated(Tongue):
    def __init__(self, code):
        self.code = code

    def read(self, shown):
        if isinstance(shown, list):
            return list(map(self.read, shown))
        if not isinstance(shown, dict):
            return shown
        part = {key: self.read(inner) for key, inner in shown.items()}
        if part.get("type") == 2:
            part["label"] = _english(self.code).get(part["label"], part["label"])
        return part


@cache
def _english(code):
    buttons = (m for m in catalogs.read(code) if "At most 80 characters." in m.auto_comments)
    return {message.string: message.id for message in buttons}
