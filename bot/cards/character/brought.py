"""A character that is brought in from paper: its form, and the card on which the host approves."""

from dataclasses import replace

from bot.cards.character.forms import name_and_story_fields, traits_field
from bot.cards.character.parts import heading, story_of, traits_of
from bot.cards.character.trait_lines import write_trait_lines
from bot.cards.live import LiveCardOf, Terms, agreeing_to
from bot.cards.names import player_name
from bot.cards.pings import PingCard
from bot.ui.card import Button, Card, Tone, line, lines, paragraphs, rows
from bot.ui.controls import does
from bot.ui.form import LONGEST_NUMBER, Field, Form
from bot.ui.markup import escape, small
from rules.actions.bringing import already_listed
from rules.model.base import find
from rules.model.phrases import N_, _, joined
from rules.model.state import BroughtCharacter, Foe, Game
from rules.store import Table


def brought_earlier(game: Game, player: int) -> BroughtCharacter | None:
    return next((each for each in game.papers + game.declined if each.player == player), None)


def bring_form(game: Game, player: int) -> Form:
    was = brought_earlier(game, player)
    sheet = was.character if was else None
    pool = str(sheet.pool) if sheet else ""
    foes = traits_field(was.nemeses if was else (), example=_("The Pale Choir +5"))
    fields = (
        *name_and_story_fields(sheet),
        traits_field(sheet.traits if sheet else (), example=_("Driven by love +3")),
        Field("pool", _("Dice in the Pool"), LONGEST_NUMBER, pool, required=True),
        replace(foes, name="nemeses", label=_("Nemeses, one a line")),
    )
    shown = fields if game.has_nemeses else fields[:-1]
    return Form(_("Bring a character from paper"), does("bring"), shown)


class BroughtCard(LiveCardOf[BroughtCharacter]):
    kind = "papers"
    label = N_("A character from paper")
    is_linked_to = True

    def _find(self, game: Game) -> BroughtCharacter | None:
        return find(game.papers, self.number)

    def _draw(self, table: Table, brought: BroughtCharacter) -> Card:
        game, character = table.game, brought.character
        foes = (_foe(game, foe) for foe in brought.nemeses)
        return Card(
            head=heading(game, brought.player, character, _("Brought in from paper")),
            body=paragraphs(
                *story_of(character, is_aside=True),
                lines(traits_of(character), *foes, _("**Pool: {pool}**", pool=character.pool)),
            ),
            foot=small(_("It enters play as it stands, once the host approves.")),
            controls=rows(
                Button(_("Approve"), does("approve", brought.id), "success"),
                Button(_("Decline"), does("decline", brought.id)),
            ),
            tone=Tone.DUSK,
        )

    def _terms(self, game: Game, brought: BroughtCharacter) -> Terms:
        sheet = brought.character
        listed = (write_trait_lines(sheet.traits), write_trait_lines(brought.nemeses))
        yield agreeing_to(
            (brought.player, sheet.name.text, sheet.pool, listed), "approve", "decline"
        )

    def _close(self, table: Table, brought: BroughtCharacter, after: Game) -> Card:
        is_approved = find(after.characters, brought.character.id)
        template = (
            N_("{name} is approved.")
            if is_approved
            else N_("{name} is declined. `/poolaris character bring` opens the form as it was.")
            if find(after.declined, brought.id)
            else N_("{name} is not brought in as it stood.")
        )
        return line(small(_(template, name=escape(brought.character.name))))


class ApprovalPing(PingCard[BroughtCharacter]):
    kind = "paperscall"
    leads_to = BroughtCard

    def _ping(self, game: Game, brought: BroughtCharacter) -> Card:
        player = player_name(game, brought.player)
        return Card(_("{player} brings a character for you to approve.", player=player))


def _foe(game: Game, foe: Foe) -> str:
    listed = already_listed(game, foe)
    shared = _("(listed here already, at +{bonus})", bonus=listed.bonus) if listed else None
    return joined([f"👁️ {escape(foe.name)} +{foe.bonus}", shared])
