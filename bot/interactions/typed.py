"""What a player typed into a form or a command, which a refusal must not lose."""

from dataclasses import dataclass

from bot.ui.controls import Control
from bot.ui.typed_input import read_number


@dataclass
class Typed:
    fields: dict[str, str]
    form: Control | None = None
    """The form that can take a command's text back."""

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def chosen(self, menu: str) -> int:
        """The number chosen in a form's menu, or 0."""
        return read_number(self[menu] or "0")

    def keep_for(self, form: Control, **typed: str) -> None:
        """Should this command be refused, offer its text back in this form."""
        self.form, self.fields = form, typed

    def hand_back(self, text: str) -> None:
        """Should this command be refused, show its text again."""
        self.fields = {"text": text}
