"""Nemeses beyond their own cards: one's past, a game's list, and the server's gallery."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.nemesis.card import NemesisCard, describe_nemesis, holders_line, nemesis_name
from bot.cards.nemesis.villains import Sighting, Villain, lineage_of
from bot.chronicle.lineage import History, histories
from bot.ui.card import Card, Tone, lines, paragraphs
from bot.ui.controls import does
from bot.ui.markup import escape, small
from rules.actions.nemeses import NEMESIS
from rules.model.base import find
from rules.model.events import Entry
from rules.model.names import match
from rules.model.phrases import N_, _, joined, listed, ngettext
from rules.model.state import Game, Nemesis
from rules.store import Table


def nemesis_story(
    wanted: int | str, gallery: Sequence[Villain], table: Table, entries: list[Entry]
) -> tuple[Card, NemesisCard]:
    """A Nemesis's past, and its live card. One that was crossed off can be looked up too."""
    game, past = table.game, histories(entries)
    gone = [history for history in past.values() if not find(game.nemeses, history.id)]
    known: list[History | Nemesis] = [*gone, *game.nemeses]
    found = match(known, wanted, NEMESIS)
    history = past.get(found.id) or History(found.id, found.name, found.bonus)
    elsewhere = []
    if isinstance(found, History):
        ending = _(
            "Crossed off at +{bonus} in session {session}.",
            bonus=found.bonus,
            session=found.crossed_off_in,
        )
        about = escape(found.about) if found.about else None
        card = Card(f"### ⚰️ {nemesis_name(found)}", paragraphs(about, ending), tone=Tone.ASH)
    elif game.ended:
        card = describe_nemesis(game, found)
    else:
        heading = _(
            "{name}, as of session {session}", name=nemesis_name(found), session=game.session
        )
        card = Card(f"### 📜 {heading}", tone=Tone.DUSK)
        same = (v for v in gallery if v.lineage == lineage_of(table, found))
        elsewhere = [_sighting(seen) for villain in same for seen in villain.sightings]
    story = paragraphs(
        _appearances(history),
        _family(history, past),
        lines(_("**In the gallery**"), *elsewhere) if elsewhere else None,
    )
    return replace(card, body=card.body + story, pager=does("nemesis", found.id)), NemesisCard(
        found.id
    )


def _appearances(history: History) -> str:
    if not history.appearances:
        return _("It has yet to appear.")
    defeats = ngettext("defeated once", "defeated {count:,} times", history.defeats)
    return lines(
        joined([_("**Appearances**"), defeats if history.defeats else None], " · "),
        *(
            ngettext(
                "Session {session}: once",
                "Session {session}: {count:,} times",
                calls,
                session=session,
            )
            for session, calls in history.appearances.items()
        ),
    )


def _family(history: History, past: dict[int, History]) -> str:
    forebear = past.get(history.forebear or 0)
    heirs = [f"{nemesis_name(past[heir])} +{past[heir].first_bonus}" for heir in history.heirs]
    return lines(
        None
        if forebear is None
        else _("**Forebear:** {name} +{bonus}", name=nemesis_name(forebear), bonus=forebear.bonus),
        _("**Heirs:** {names}", names=listed(heirs)) if heirs else None,
    )


def _sighting(seen: Sighting) -> str:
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
        body=tuple(lines(_listed(v.nemesis), *map(_sighting, v.sightings)) for v in gallery)
        or (_("It is empty. A game shows its Nemeses here once its `gallery` setting is on."),),
        foot=small(_("`/poolaris nemesis adopt` brings one to your table.")),
        pager=does("nemeses", "server"),
        tone=Tone.DUSK,
    )


def _listed(nemesis: Nemesis) -> str:
    about = escape(nemesis.about) if nemesis.about else None
    return lines(f"**{nemesis_name(nemesis)}** +{nemesis.bonus}", about)
