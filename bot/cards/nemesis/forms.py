"""The forms in which a Nemesis is named, edited and pledged against."""

from bot.cards.rewriting import rewriting
from bot.lore.knights import knight_behind
from bot.ui.controls import does
from bot.ui.form import LONGEST_NUMBER, Field, Form
from rules.model import limits
from rules.model.phrases import _
from rules.model.state import Character, Collection, Game, Nemesis, share_of


def naming_form(character: Character | None) -> Form:
    """The form that names a Nemesis for a character, or for the party if there is none."""
    knight = knight_behind(character) if character else None
    idea = (knight.nemesis, knight.nemesis_about) if knight else ("", "")
    return Form(
        _("Name a Nemesis"),
        does("name_nemesis", *([character.id] if character else [])),
        _fields(*idea),
    )


def editing_form(game: Game, player: int, nemesis: Nemesis) -> Form:
    texts = zip(_fields("", ""), (nemesis.name, nemesis.about), strict=True)
    fields = tuple(rewriting(field, text, game, player) for field, text in texts)
    return Form(_("Edit a Nemesis"), does("edit_nemesis", nemesis.id), fields)


def villain_form(lobby: Game, player: int, villain: Nemesis) -> Form:
    form = editing_form(lobby, player, villain)
    bonus = Field("bonus", _("Bonus"), LONGEST_NUMBER, str(villain.bonus), required=True)
    return Form(form.title, does("edit_villain", villain.id), (*form.fields, bonus))


def pledge_form(nemesis: Nemesis, player: int, free_dice: int) -> Form:
    collection = nemesis.collection or Collection(id=0)
    own = share_of(collection.pledges, player)
    most = min(free_dice + own, nemesis.bonus - collection.total + own)
    hint = _("0 to {most}. This replaces your earlier pledge, and 0 takes it back.", most=most)
    dice = Field("dice", _("Dice to pledge"), LONGEST_NUMBER, str(own or ""), hint, True)
    return Form(_("Pledge"), does("pledge", nemesis.id, collection.id), (dice,))


def _fields(name: str, about: str) -> tuple[Field, ...]:
    return (
        Field(
            "name", _("Name"), value=name, hint=_("An enemy who keeps coming back."), required=True
        ),
        Field("about", _("Who or what is it?"), limits.LINE, about, has_lines=True),
    )
