"""The cards of a Nemesis's end: the collection against it, and the wait for its heirs."""

from bot.cards.live import LiveCardOf, Terms, agreeing_to, closed_line
from bot.cards.names import character_name, nemesis_name
from bot.ui.card import Button, Card, Tone, lines, rows
from bot.ui.controls import does
from bot.ui.markup import small
from rules.model.base import find
from rules.model.phrases import N_, _, ngettext
from rules.model.state import Collection, Game, Nemesis
from rules.store import Table


class CollectionCard(LiveCardOf[tuple[Nemesis, Collection]]):
    kind = "collection"
    label = N_("A collection")

    def _find(self, game: Game) -> tuple[Nemesis, Collection] | None:
        for nemesis in game.nemeses:
            if nemesis.collection and nemesis.collection.id == self.number:
                return nemesis, nemesis.collection
        return None

    def _draw(self, table: Table, against: tuple[Nemesis, Collection]) -> Card:
        nemesis, collection = against
        this, needed = (nemesis.id, collection.id), nemesis.bonus - collection.total
        pledged = ngettext(
            "**{total} of {count} die** pledged",
            "**{total} of {count} dice** pledged",
            nemesis.bonus,
            total=collection.total,
        )
        pledges = (
            "🎲 "
            + _("{name} pledges {dice}", name=character_name(table.game, p.player), dice=p.dice)
            for p in collection.pledges
        )
        to_go = _("{needed} more will cross it off for good.", needed=needed)
        return Card(
            head="### " + _("A collection against {name}", name=nemesis_name(nemesis)),
            body=(lines(pledged, *pledges, to_go),),
            foot=small(_("Pledged dice are spent only when they add up to its Bonus.")),
            controls=rows(
                Button(_("Pledge"), does("pledge", *this), "primary"),
                Button(_("Call it off"), does("call_off", *this)),
            ),
            tone=Tone.DUSK,
        )

    def _terms(self, game: Game, against: tuple[Nemesis, Collection]) -> Terms:
        nemesis = against[0]
        yield agreeing_to((nemesis.name.text, nemesis.bonus), "pledge", "call_off")


class FallenCard(LiveCardOf[Nemesis]):
    kind = "fallen"
    label = N_("A Nemesis without heirs")

    def _find(self, game: Game) -> Nemesis | None:
        return find(game.fallen, self.number)

    def _draw(self, table: Table, fallen: Nemesis) -> Card:
        return Card(
            head="### " + _("Who follows {name}?", name=nemesis_name(fallen)),
            foot=small(
                _("Until the session ends, two heirs may divide its +{bonus}.", bonus=fallen.bonus)
            ),
            controls=rows(Button(_("Name heirs"), does("heirs", fallen.id), "primary")),
            tone=Tone.DUSK,
        )

    def _terms(self, game: Game, fallen: Nemesis) -> Terms:
        yield agreeing_to((fallen.name.text, fallen.bonus), "heirs")

    def _close(self, table: Table, fallen: Nemesis, after: Game) -> Card:
        return closed_line(f"⚰️ {nemesis_name(fallen)}")
