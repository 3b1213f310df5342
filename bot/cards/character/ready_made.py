"""The ready-made knights that a table can still choose from."""

from collections.abc import Sequence

from bot.cards import buttons
from bot.lore.knights import Knight, knights
from bot.ui.card import Button, Card, Option, Tone, controls, lines, menu, row, rows
from bot.ui.controls import does
from bot.ui.markup import small
from bot.ui.paging import first_that_fits, height_of
from bot.ui.prose import quoted
from rules.model.phrases import _

_LINES_FOR_A_KNIGHT = 17


def ready_made_card(free: Sequence[Knight], shown: Knight | None = None) -> Card:
    """The knight picker, with a preview of `shown`, or a notice that it has been taken."""
    options = (
        Option(knight.name, knights().index(knight), knight.epithet, chosen=knight == shown)
        for knight in free
    )
    choice = menu(_("Choose a knight"), does("view_knight"), options)
    if shown is None or shown not in free:
        invitation = (
            _("**{name}** is already in this story. Choose another knight.", name=shown.name)
            if shown
            else _("Choose one to read about them. You can still change anything.")
        )
        return Card(lines("### " + _("Ready-made knights"), invitation), controls=controls(choice))
    play = Button(
        _("Play {name}", name=shown.name), does("pick", knights().index(shown)), "success"
    )
    traits = lines(*(f"• {name} **+{bonus}**" for name, bonus in shown.traits))
    head = lines(f"### {shown.name}", small(shown.epithet))
    aside = quoted(shown.story, is_small=True)
    room = _LINES_FOR_A_KNIGHT - height_of(head)
    return Card(
        head=head,
        body=first_that_fits(room, (shown.story, traits), (aside, traits), (aside, small(traits))),
        controls=controls(row(play), choice),
        tone=Tone.DUSK,
    )


def picked_card(knight: Knight) -> Card:
    text = _(
        "You play **{name}**. Press **Ready** below, or change the draft first.", name=knight.name
    )
    return Card(text, controls=rows(buttons.new_conflict()))
