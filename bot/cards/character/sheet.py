"""The private character sheet. A player's own has the buttons that change it."""

from bot.cards import buttons
from bot.cards.character.parts import heading, in_short, portrait_of, story_of, traits_of
from bot.cards.live import PrivateCardOf
from bot.cards.names import nemeses_in_a_line
from bot.ui.card import Button, Card, lines, paragraphs, rows, when
from bot.ui.controls import does
from bot.ui.markup import escape, small
from bot.ui.paging import height_of, height_of_buttons
from rules.actions.characters import Played, played
from rules.actions.traits import lowerable
from rules.model.phrases import N_, _
from rules.model.state import Character, Game
from rules.store import Table

_LINES_ON_A_SHEET = 17


class OwnSheet(PrivateCardOf[Played]):
    kind = "sheet"
    label = N_("A sheet")
    keeps_more_open = True

    def _find(self, game: Game) -> Played | None:
        return played(game, self.number)

    def _draw(self, table: Table, subject: Played) -> Card:
        game, (player, character) = table.game, subject
        own = _own_buttons(game, player, character)
        body = paragraphs(*story_of(character, is_aside=True), _listing(game, character))
        if height_of(*body) > _room_above(own):
            own.append(Button(_("Whole sheet"), does("whole_sheet", player, 1)))
            held = _held(game, character)
            body = paragraphs(*in_short(character, _room_above(own) - height_of(held)), held)
        return Card(
            head=f"**{escape(character.name)}** · {_pool(game, player, character)}",
            body=body,
            foot=small(_state(game, player, character)),
            controls=rows(*own),
            portrait=portrait_of(table, player, character.portrait),
        )


def _own_buttons(game: Game, player: int, character: Character) -> list[Button | None]:
    this, traits = character.id, character.traits
    may_change = not game.door_of(player)
    undoable = [u.step for u in game.undoable[-1:] if player in (u.by, game.host)]
    return [
        when(may_change, Button(_("Add a Trait"), does("add_trait", this))),
        when(may_change and traits, Button(_("Raise"), does("raise_trait", this))),
        when(
            may_change and lowerable(game, character), Button(_("Lower"), does("lower_trait", this))
        ),
        when(may_change and traits, Button(_("Rename"), does("rename_trait", this))),
        when(game.has_nemeses, Button(_("Name a Nemesis"), does("name_nemesis", this))),
        buttons.call_nemesis(game),
        Button(_("Edit"), does("edit", this)),
        *(Button(_("Undo"), does("undo", step)) for step in undoable),
    ]


def _room_above(shown: list[Button | None]) -> float:
    return _LINES_ON_A_SHEET - height_of_buttons(rows(*shown))


def sheet_card(table: Table, player: int, character: Character) -> Card:
    game = table.game
    state = _state(game, player, character)
    return Card(
        head=lines(heading(game, player, character, state), _pool(game, player, character)),
        body=paragraphs(*story_of(character), _listing(game, character)),
        pager=does("whole_sheet", player),
        portrait=portrait_of(table, player, character.portrait),
    )


def _state(game: Game, player: int, character: Character) -> str:
    if game.door_of(player):
        return _("At death’s door")
    if character.draft:
        return _("A draft")
    return _("Brought in from paper") if character.is_brought else ""


def _pool(game: Game, player: int, character: Character) -> str:
    aside = game.set_aside(player)
    template = N_("**Pool: {pool}** · {aside} of them in use") if aside else N_("**Pool: {pool}**")
    return _(template, pool=character.pool, aside=aside)


def _listing(game: Game, character: Character) -> str:
    return lines(traits_of(character), _held(game, character))


def _held(game: Game, character: Character) -> str:
    return nemeses_in_a_line(
        [nemesis for nemesis in game.nemeses if character.id in nemesis.holders]
    )
