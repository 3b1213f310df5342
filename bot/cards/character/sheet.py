"""The private sheet. One's own has the buttons for all that changes between rolls."""

from bot.cards.buttons import call_nemesis_button
from bot.cards.character.parts import (
    Played,
    heading,
    in_short,
    played,
    portrait_of,
    story_of,
    traits_of,
)
from bot.cards.live import PrivateCardOf
from bot.cards.more import may_call_a_nemesis
from bot.cards.names import nemeses_in_a_line
from bot.ui.card import Button, Card, controls, lines, paragraphs, row, when
from bot.ui.controls import does
from bot.ui.markup import escape, small
from bot.ui.paging import height_of
from rules.actions.traits import lowerable
from rules.model.phrases import N_, _
from rules.model.state import Character, Game
from rules.store import Table

_LINES_ABOVE_THE_BUTTONS = 12.5
_LINES_FOR_A_BUTTON = 1.5


class OwnSheet(PrivateCardOf[Played]):
    kind = "sheet"
    label = N_("A sheet")
    keeps_more_open = True

    def _find(self, game: Game) -> Played | None:
        return played(game, self.number)

    def _draw(self, table: Table, subject: Played) -> Card:
        game, (player, character) = table.game, subject
        this, traits = character.id, character.traits
        may_change = not game.door_of(player)
        undoable = [u.step for u in game.undoable[-1:] if player in (u.by, game.host)]
        mend = [Button(_("Edit"), does("edit", this))]
        mend += [Button(_("Undo"), does("undo", step)) for step in undoable]
        rename = when(may_change and traits, Button(_("Rename"), does("rename_trait", this)))
        # The two buttons for Nemeses are too wide to share a row on a phone.
        others = (
            [
                row(rename, Button(_("Name a Nemesis"), does("name_nemesis", this))),
                row(when(may_call_a_nemesis(game), call_nemesis_button()), *mend),
            ]
            if game.has_nemeses
            else [row(rename, *mend)]
        )
        whole = paragraphs(*story_of(character, is_aside=True), _listing(game, character))
        fits = height_of(*whole) <= _LINES_ABOVE_THE_BUTTONS
        return Card(
            head=f"**{escape(character.name)}** · {_pool(game, player, character)}",
            body=whole if fits else _in_short(game, character),
            foot=small(_state(game, player, character)),
            controls=controls(
                row(
                    when(may_change, Button(_("Add a Trait"), does("add_trait", this))),
                    when(may_change and traits, Button(_("Raise"), does("raise_trait", this))),
                    when(
                        may_change and lowerable(game, character),
                        Button(_("Lower"), does("lower_trait", this)),
                    ),
                ),
                *others,
                row(when(not fits, Button(_("Whole sheet"), does("whole_sheet", player, 1)))),
            ),
            portrait=portrait_of(table, player, character),
        )


def sheet_card(table: Table, player: int, character: Character) -> Card:
    game = table.game
    state = _state(game, player, character)
    return Card(
        head=lines(heading(game, player, character, state), _pool(game, player, character)),
        body=paragraphs(*story_of(character), _listing(game, character)),
        pager=does("whole_sheet", player),
        portrait=portrait_of(table, player, character),
    )


def _state(game: Game, player: int, character: Character) -> str:
    if game.door_of(player):
        return _("At death’s door")
    return (
        _("A draft")
        if character.draft
        else _("Brought in from paper")
        if character.is_brought
        else ""
    )


def _pool(game: Game, player: int, character: Character) -> str:
    aside = game.set_aside(player)
    template = N_("**Pool: {pool}** · {aside} set aside") if aside else N_("**Pool: {pool}**")
    return _(template, pool=character.pool, aside=aside)


def _listing(game: Game, character: Character) -> str:
    return lines(traits_of(character), _held(game, character))


def _held(game: Game, character: Character) -> str:
    return nemeses_in_a_line(
        [nemesis for nemesis in game.nemeses if character.id in nemesis.holders]
    )


def _in_short(game: Game, character: Character) -> tuple[str, ...]:
    held = _held(game, character)
    room = _LINES_ABOVE_THE_BUTTONS - _LINES_FOR_A_BUTTON - height_of(held)
    return paragraphs(*in_short(character, room), held)
