"""A character's public card, first as a draft and then in play."""

from bot.cards import buttons
from bot.cards.character.draft import draft_card, draft_menus
from bot.cards.character.parts import heading, in_short, portrait_of, story_of, traits_of
from bot.cards.live import LiveCardOf, Terms, agreeing_to
from bot.cards.refusal import question_card
from bot.ui.card import Button, Card, Tone, paragraphs, rows, when
from bot.ui.controls import does
from bot.ui.markup import escape
from bot.ui.paging import height_of
from rules.actions.characters import Played, played
from rules.model.phrases import N_, _
from rules.model.state import Character, Game
from rules.store import Table

_MOST_LINES = 15


class CharacterCard(LiveCardOf[Played]):
    kind = "character"
    label = N_("A character")
    is_essential = True
    keeps_more_open = True
    outlasts_the_game = True

    def _find(self, game: Game) -> Played | None:
        found = played(game, self.number)
        return None if found and game.ended and found[1].draft else found

    def _draw(self, table: Table, subject: Played) -> Card:
        """The card in play leaves out the Pool, which would cost an edit at every roll."""
        game, (player, character) = table.game, subject
        if character.draft:
            return draft_card(table, player, character, self)
        sheet = Button(_("Sheet"), does("sheet_of", character.id))
        name_nemesis = Button(_("Name a Nemesis"), does("name_nemesis", character.id))
        state = _("Brought in from paper") if character.is_brought else _("Enters play")
        whole = paragraphs(*story_of(character), traits_of(character))
        return Card(
            head=heading(game, player, character, state),
            body=whole if height_of(*whole) <= _MOST_LINES else in_short(character, _MOST_LINES),
            controls=rows(sheet)
            if game.ended
            else rows(
                buttons.new_scene(game, character.id, "primary"),
                buttons.new_conflict()._replace(style="primary" if game.gm else "secondary"),
                sheet,
                when(game.has_nemeses, name_nemesis),
            ),
            tone=Tone.STAR,
            portrait=portrait_of(table, player, character.portrait),
        )

    def _more(self, table: Table, subject: Played, player: int) -> Card | None:
        return draft_menus(table.game, *subject, player) if subject[1].draft else None

    def _terms(self, game: Game, subject: Played) -> Terms:
        player, character = subject
        if not character.draft:
            return
        names = (player, *(trait.name.text for trait in character.traits))
        bonuses = tuple(trait.bonus for trait in character.traits)
        yield agreeing_to(player, "suggest", "take_suggestion", "tell_it", "write_list", "reveal")
        yield agreeing_to(names, "set_bonus")
        yield agreeing_to((names, bonuses), "ready")


def retire_question(character: Character) -> Card:
    return question_card(
        _("Retire {name}?", name=escape(character.name)),
        _("They stay in the chronicle, and cannot be played again."),
        Button(_("Retire"), does("retire", character.id), "danger"),
    )


def portrait_refused_card() -> Card:
    return Card(
        _(
            "Discord would not take your character’s portrait, so the cards show none. Give a "
            "direct link to an image in `/poolaris character edit`."
        ),
        tone=Tone.ASH,
    )
