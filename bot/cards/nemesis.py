"""The cards of a Nemesis and of the collection that crosses it off."""

from bot.ui.card import Button, Card, Tone, controls, lines, paragraphs, row, when
from bot.ui.controls import does
from bot.ui.markup import character_name, escape, small
from rules.model.state import Collection, Game, Nemesis
from rules.model.words import listed, n_dice, times
from rules.store import Table


def nemesis_card(table: Table, nemesis: Nemesis) -> Card:
    """Its head is replaced by the news that it comes with, which later redrawing keeps."""
    fighting = nemesis.encounter is not None
    appearance = (nemesis.id, table.game.session, nemesis.calls)
    return Card(
        head=f"## 👁️ {escape(nemesis.name)}",
        body=paragraphs(
            escape(nemesis.about) if nemesis.about else None,
            lines(
                f"**Bonus: +{nemesis.bonus}**",
                holders_line(table.game, nemesis),
                f"⚔️ In an encounter in <#{nemesis.encounter}>" if fighting else None,
                f"Called {times(nemesis.calls)} this session" if nemesis.calls else None,
            ),
        ),
        foot=small(
            "Defeated, it comes back stronger. It does nothing to a roll."
            if fighting
            else "Anyone may narrate it in, and it pays its Bonus in dice to its holders."
        ),
        controls=controls(
            row(
                when(not fighting, Button("Call", does("call", nemesis.id), "primary")),
                when(fighting, Button("Defeated", does("defeat", *appearance), "success")),
                when(fighting, Button("Escaped", does("escape", *appearance))),
                Button("Cross off", does("cross_off", nemesis.id), "danger"),
            ),
            row(
                when(
                    _may_be_shared(table.game, nemesis), Button("Share", does("share", nemesis.id))
                ),
                when(nemesis.holders, Button("Drop share", does("drop_share", nemesis.id))),
            ),
        ),
        tone=Tone.DUSK,
    )


def collection_card(table: Table, nemesis: Nemesis, collection: Collection) -> Card:
    this = (nemesis.id, collection.id)
    pledges = (f"🎲 {character_name(table, p.player)} pledges {p.dice}" for p in collection.pledges)
    return Card(
        head=f"### A collection against {escape(nemesis.name)}",
        body=(
            lines(
                f"**{collection.total} of {n_dice(nemesis.bonus)}** pledged",
                *pledges,
                f"{nemesis.bonus - collection.total} more will cross it off for good.",
            ),
        ),
        foot=small("Pledges are set aside, and spent only when they reach the Bonus."),
        controls=controls(
            row(
                Button("Pledge", does("pledge", *this), "primary"),
                Button("Call it off", does("call_off", *this)),
            )
        ),
        tone=Tone.DUSK,
    )


def fallen_card(nemesis: Nemesis) -> Card:
    return Card(
        head=f"## ⚰️ {escape(nemesis.name)} is crossed off",
        foot=small(f"Until the session ends, two heirs may divide its +{nemesis.bonus}."),
        controls=controls(row(Button("Name heirs", does("heirs", nemesis.id), "primary"))),
        tone=Tone.DUSK,
    )


def holders_line(game: Game, nemesis: Nemesis) -> str:
    names = [escape(c.name) for c in game.characters if c.id in nemesis.holders]
    return f"Held by {listed(names)}" if names else "Held by nobody, so it pays everyone"


def _may_be_shared(game: Game, nemesis: Nemesis) -> bool:
    return any(character.id not in nemesis.holders for character in game.characters)
