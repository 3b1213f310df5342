"""A game's list of Nemeses, and the server's gallery."""

from collections.abc import Sequence

from bot.cards.names import nemesis_name
from bot.cards.nemesis.card import holders_line
from bot.cards.nemesis.villains import Branch, Sighting, Villain, family_tree
from bot.ui.card import Card, Tone, lines
from bot.ui.controls import does
from bot.ui.markup import escape, small
from rules.model.phrases import N_, _, ngettext
from rules.model.state import Game, Nemesis

_SIGHTINGS = 5


def sighting_line(seen: Sighting) -> str:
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
