"""An evening in a real language, at which tests find each control by its `verb`."""

from bot.locales import language
from tests.evening import Tongue


class Translated(Tongue):
    def __init__(self, code):
        self.code = code

    def shows(self, english):
        return language(self.code).catalog.gettext(english)
