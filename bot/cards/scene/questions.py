"""What is asked and said in private about a scene."""

from bot.cards.scene.card import scene_name
from bot.ui.card import Button, Card, Option, Tone, controls, menu, paragraphs, rows
from bot.ui.controls import does
from bot.ui.form import Field, Form, as_typed
from bot.ui.markup import small
from rules.model import limits
from rules.model.phrases import _
from rules.model.state import Game, Scene
from rules.model.text import Text


def set_scene_form(game: Game, scene: Scene, player: int) -> Form:
    """The form pre-fills only the player's own texts, and omits another player's opening."""

    def own(text: Text | None) -> str:
        return text.text if text and text.by in game.selves(player) else ""

    hint = _("Where are we, who else is here, and what is about to go wrong?")
    example = scene.title.text if scene.title else ""
    title = Field("title", _("Title"), value=own(scene.title), example=example)
    opening = Field(
        "text", _("How does it open?"), limits.NARRATION, own(scene.opening), hint, has_lines=True
    )
    is_anothers = as_typed(scene.opening) != opening.value
    fields = (title,) if is_anothers else (title, opening)
    return Form(_("Set the scene"), does("set_scene", scene.id), fields)


def pass_scene_question(game: Game, scene: Scene) -> Card:
    setters = (Option(str(p.name), p.id) for p in game.present if p.id != scene.setter)
    return Card(
        _("Who is to set {scene}?", scene=scene_name(game, scene)),
        controls=controls(menu(_("Pass it on to…"), does("pass_scene", scene.id), setters)),
    )


def gms_idea_card(game: Game, scene: Scene, idea: str | None) -> Card:
    return Card(
        head="💫 " + _("**An idea for {scene}**", scene=scene_name(game, scene)),
        body=paragraphs(idea),
        foot=small(_("Only you see it. Use it, bend it or ignore it.")),
        controls=rows(Button(_("Another idea"), does("another_idea", scene.id))),
        tone=Tone.DUSK,
    )
