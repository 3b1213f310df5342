"""What the table card and `help` say of the scenes."""

from bot.cards.names import character_name, player_name
from bot.cards.scene.card import scene_name, whose_scene, why_deserted
from rules.model.phrases import N_, _, joined
from rules.model.spotlight import is_deserted, next_in_the_spotlight, next_to_set
from rules.model.state import Game, Scene


def scene_line(game: Game, scene: Scene) -> str:
    is_titled = scene.who and scene.title and scene.title.text
    facts = [
        f"**{scene_name(game, scene)}**",
        whose_scene(game, scene) if is_titled else None,
        _("in {channel}", channel=f"<#{scene.place}>") if scene.thread and scene.place else None,
        _progress(game, scene),
    ]
    return "🎬 " + joined(facts, " · ")


def _progress(game: Game, scene: Scene) -> str | None:
    if is_deserted(game, scene):
        return why_deserted()
    if scene.setter and not scene.is_under_way:
        return _("{player} sets it", player=player_name(game, scene.setter))
    return _("under way") if scene.who else None


def next_scene_line(game: Game) -> str | None:
    if (player := next_in_the_spotlight(game)) is None:
        return None
    setter = next_to_set(game, player.id)
    template = (
        N_("The next scene is {name}’s.")
        if setter in (player.id, game.gm)
        else N_("The next scene is {name}’s, and {player} sets it.")
    )
    return _(template, name=character_name(game, player.id), player=player_name(game, setter))
