"""A game's list of Nemeses, and the server's gallery."""

from collections.abc import Sequence

from bot.cards.names import nemesis_name
from bot.cards.nemesis.card import holders_line
from bot.cards.nemesis.villains import Branch, Villain, family_tree
from bot.cards.refusal import question_card
from bot.chronicle.word import Sighting
from bot.ui.card import Button, Card, Row, Tone, line, lines, rows
from bot.ui.controls import does
from bot.ui.markup import escape, small
from rules.model.phrases import N_, _, ngettext
from rules.model.state import Game, Nemesis

_SIGHTINGS = 5


def sighting_line(seen: Sighting) -> str:
    if seen.table.home.is_lobby:
        return "• " + _("Written for every table, at +{bonus}", bonus=seen.nemesis.bonus)
    last = seen.nemesis.last_session
    template = (
        N_("{game}: +{bonus}, last seen in session {session}")
        if last
        else N_("{game}: +{bonus}, yet to appear")
    )
    return "• " + _(
        template, game=escape(seen.table.game.name), bonus=seen.nemesis.bonus, session=last
    )


def nemesis_list_card(game: Game) -> Card:
    return Card(
        head="### " + _("Nemeses of {game}", game=escape(game.name)),
        body=tuple(
            lines(_listed(nemesis), small(holders_line(game, nemesis)))
            for nemesis in sorted(game.nemeses, key=lambda nemesis: -nemesis.bonus)
        )
        or (_("None yet. `/poolaris nemesis add` names one."),),
        pager=does("nemeses", "game"),
        tone=Tone.DUSK,
    )


def gallery_card(gallery: Sequence[Villain]) -> Card:
    return Card(
        head="### " + _("This server’s gallery"),
        body=tuple(map(_branch, family_tree(gallery)))
        or (_("It is empty. A game shows its Nemeses here once its `gallery` setting is on."),),
        foot=small(_("`/poolaris nemesis adopt` brings one to your table.")),
        pager=does("nemeses", "server"),
        tone=Tone.DUSK,
    )


def _branch(branch: Branch) -> str:
    indent = "\N{EM SPACE}" * (branch.depth - 1) + "↳ " if branch.depth else ""
    if (villain := branch.villain) is None:
        return f"{indent}⚰️ ~~{escape(branch.name)}~~"
    seen = villain.sightings[:_SIGHTINGS]
    more = ngettext(
        "And at {count} more table",
        "And at {count} more tables",
        len(villain.sightings) - len(seen),
    )
    return lines(
        indent + _listed(villain.nemesis),
        small(lines(*map(sighting_line, seen), more if seen != villain.sightings else None)),
    )


def _listed(nemesis: Nemesis) -> str:
    about = escape(nemesis.about) if nemesis.about else None
    return lines(f"**{nemesis_name(nemesis)}** +{nemesis.bonus}", about)


def gallery_offer() -> Card:
    return Card(
        _(
            "**Follow it across the server?** In the gallery your table hears when others beat "
            "it. They see this game’s name, its Nemeses, and what you tell of them."
        ),
        controls=rows(Button(_("Turn gallery on"), does("join_gallery"), "primary")),
        tone=Tone.DUSK,
    )


def organisers_row(villain: Nemesis) -> Row:
    edit = Button(_("Edit"), does("edit_villain", villain.id))
    return Row((edit, Button(_("Withdraw"), does("ask_withdraw_villain", villain.id), "danger")))


def withdraw_question(villain: Nemesis) -> Card:
    return question_card(
        _("Withdraw {name}?", name=nemesis_name(villain)),
        _("What you wrote leaves the gallery. Tables that have adopted it keep it."),
        Button(_("Withdraw"), does("withdraw_villain", villain.id), "danger"),
    )


def withdrawn_card(villain: Nemesis) -> Card:
    return line(_("{name} is withdrawn.", name=nemesis_name(villain)))
