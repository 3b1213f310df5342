"""Word of a shared villain: at the tables that share it, and in the server's news."""

from collections.abc import Sequence

from bot.cards.live import LiveCardOf, Terms, agreeing_to
from bot.cards.names import nemesis_name
from bot.cards.nemesis.villains import Villain
from bot.chronicle.event_sentences import WORD_OF
from bot.chronicle.nemesis_sentences import of_nemesis
from bot.ui.card import Button, Card, Option, Tone, controls, line, lines, menu, row
from bot.ui.controls import digest, does
from bot.ui.markup import escape, small
from rules.model.base import find
from rules.model.events import Entry, NemesisChanged, Undone
from rules.model.names import label
from rules.model.phrases import N_, _
from rules.model.state import Game, Nemesis, Tidings
from rules.store import Table

Word = tuple[Tidings, Nemesis]


class TidingsCard(LiveCardOf[Word]):
    kind = "tidings"
    label = N_("Word from another table")

    def _find(self, game: Game) -> Word | None:
        tidings = find(game.tidings, self.number)
        nemesis = find(game.nemeses, tidings.nemesis) if tidings else None
        return (tidings, nemesis) if tidings and nemesis else None

    def _draw(self, table: Table, word: Word) -> Card:
        if word[0].change != "crossed_off":
            return line(_word(word))
        adopt = Button(_("Adopt an heir"), does("choose_heir", self.number), "primary")
        return Card(
            head=_word(word),
            foot=small(_("It can stay as it is, or fall here too if that table names its heirs.")),
            controls=controls(
                row(adopt, Button(_("It lives on here"), does("live_on", self.number)))
            ),
            tone=Tone.DUSK,
        )

    def _terms(self, game: Game, word: Word) -> Terms:
        return agreeing_to(
            (word[1].name.text, word[0].change), "live_on", "choose_heir", "adopt_heir"
        )

    def _close(self, table: Table, word: Word, after: Game) -> Card:
        return line(small(_word(word)))


def _word(word: Word) -> str:
    tidings, nemesis = word
    name = f"**{nemesis_name(nemesis)}**"
    return "📯 " + _(WORD_OF[tidings.change], name=name, game=escape(tidings.table))


def heirs_question(tidings: int, fallen: Nemesis, heirs: Sequence[Villain]) -> Card:
    options = (
        Option(
            label(heir, heir.nemesis.bonus), heir_mark(heir), str(heir.sightings[0].table.game.name)
        )
        for heir in heirs
    )
    return Card(
        head=_(
            "**Which heir?** {name} then leaves your table, and its holders share the heir.",
            name=nemesis_name(fallen),
        ),
        controls=controls(menu(_("Choose an heir"), does("adopt_heir", tidings), options)),
        tone=Tone.DUSK,
    )


def heir_mark(heir: Villain) -> str:
    return digest((heir.lineage, heir.name.text, heir.nemesis.bonus), 8)


def news_line(game: Game, entry: Entry, nemesis: int) -> Card | None:
    known = {a.id: a.name for heir in game.nemeses for a in heir.ancestors}
    changes = (
        e
        for e in entry.events
        if isinstance(e, NemesisChanged) and nemesis in (e.nemesis, e.forebear)
    )
    told = [escape(aside.sentence) for e in changes if (aside := of_nemesis(e, (), known))]
    if any(isinstance(event, Undone) for event in entry.events) and (
        back := find(game.nemeses, nemesis)
    ):
        told.append(_("The last news of {name} was a mistake.", name=nemesis_name(back)))
    return line(lines(f"📯 **{escape(game.name)}**", *told)) if told else None


def news_channel_card(*, is_on: bool) -> Card:
    if is_on:
        return line("📯 " + _("This channel now has the server’s news of shared villains."))
    return line("📯 " + _("The server’s news of shared villains is turned off."))
