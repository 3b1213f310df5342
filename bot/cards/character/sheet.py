"""The private sheet. One's own has the buttons for all that changes between rolls."""

from bot.cards.buttons import call_nemesis_button
from bot.cards.character.parts import Played, heading, played, portrait_of, story_of, traits_of
from bot.cards.live import PrivateCardOf
from bot.cards.more import may_call_a_nemesis
from bot.ui.card import Button, Card, controls, lines, paragraphs, row, when
from bot.ui.controls import does
from bot.ui.markup import escape, small
from rules.actions.traits import lowerable
from rules.model.names import title
from rules.model.phrases import N_, _
from rules.model.state import Character, Game
from rules.store import Table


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
        return Card(
            head=f"**{escape(character.name)}** · {_pool(game, player, character)}",
            body=paragraphs(*story_of(character, is_aside=True), _listing(game, character)),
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
            ),
            portrait=portrait_of(table, player, character),
        )


def sheet_card(table: Table, player: int, character: Character) -> Card:
    game = table.game
    state = _state(game, player, character)
    return Card(
        head=lines(heading(game, player, character, state), _pool(game, player, character)),
        body=paragraphs(*story_of(character), _listing(game, character)),
        pager=does("sheet", player),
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
    held = (f"👁️ {escape(title(n))} +{n.bonus}" for n in game.nemeses if character.id in n.holders)
    return lines(traits_of(character), *held)
