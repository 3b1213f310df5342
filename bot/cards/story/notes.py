"""Notes and kept posts, as their author sees them in private."""

from bot.cards import buttons
from bot.cards.refusal import question_card
from bot.chronicle.notes import KeptNote, OwnNotes
from bot.ui.card import Beside, Button, Card, Tone, controls, line, lines, rows
from bot.ui.controls import Control, digest, does
from bot.ui.form import Field, Form
from bot.ui.markdown import excerpt, glimpse
from bot.ui.markup import escape, small
from bot.ui.paging import page_count, turning, within
from bot.ui.prose import as_prose
from rules.model import limits
from rules.model.phrases import _

NOTES_ON_A_PAGE = 4
_EXCERPT = 100


def noted_card(*, is_loose: bool = False) -> Card:
    text = (
        "🧵 " + _("It is in the chronicle, and comes up again until someone resolves it.")
        if is_loose
        else "📜 " + _("It is in the chronicle.")
    )
    return Card(text, controls=rows(buttons.own_notes()), tone=None)


def own_notes_card(notes: OwnNotes, number: int) -> Card:
    if not notes.shown:
        return line(_("You have no notes or posts in the chronicle."))
    pages = page_count(notes.total, NOTES_ON_A_PAGE)
    listed = (Beside(_listed(note), Button(_("Edit"), _editing(note))) for note in notes.shown)
    turner = turning(does("own_notes"), within(number, pages), pages)
    return Card("### " + _("Your notes and posts"), controls=controls(*listed, turner))


def _listed(note: KeptNote) -> str:
    mark = "🧵" if note.noted.is_loose else "📝"
    session = small(_("session {session}", session=note.session))
    return lines(f"{mark} {excerpt(note.noted.note, _EXCERPT)}", session)


def _editing(note: KeptNote) -> Control:
    return does("edit_note", note.step, note_mark(note.noted.key))


def note_mark(key: str) -> str:
    """A digest that identifies a note among its step's, even after a restore."""
    return digest(key)


def edit_note_form(note: KeptNote) -> Form:
    is_a_post, words = note.noted.post is not None, note.noted.note.text
    limit, hint = limits.NARRATION if is_a_post else limits.LINE, _("Empty it to remove it.")
    text = Field("text", _("What happened?"), limit, words, hint, has_lines=is_a_post)
    return Form(_("Edit your note"), _editing(note), (text,))


def note_removed_card(note: KeptNote) -> Card:
    return Card(
        _("**Your note is removed.** This is what it said:"),
        (as_prose(note.noted.note),),
        controls=rows(buttons.own_notes()),
        tone=Tone.ASH,
    )


def only_words_card() -> Card:
    return line(small(_("A chronicle keeps only words, so its pictures and files stay out.")))


def proxy_question(persona: str, text: str, keep: Control) -> Card:
    return question_card(
        _("Did you write this, as {persona}?", persona=escape(persona)),
        lines(
            glimpse(text),
            _("It came through another bot, so I cannot tell. Keep it only if it is yours."),
        ),
        Button(_("Keep it"), keep, "primary"),
    )
