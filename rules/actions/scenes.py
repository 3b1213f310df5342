"""Scenes: opening one, and setting it. They suggest, and never gate a roll."""

from collections.abc import Callable

from rules.actions.step import KeepsUndo, Step
from rules.actions.story import check_is_author
from rules.model import limits
from rules.model.base import find, without
from rules.model.events import Noted, Post, SceneChanged, SceneOpened
from rules.model.phrases import N_, _
from rules.model.refusals import NoCharacter, NotAllowed, OutOfDate, still_there
from rules.model.spotlight import is_deserted, lead_of, next_in_the_spotlight, next_to_set
from rules.model.state import Game, Idea, Scene, opening_key
from rules.model.text import Name, Narration


class Deals(KeepsUndo):
    """An action after which a scene needs an idea. The caller deals it, once it knows for whom."""

    idea: Idea | None = None

    def deal(self, step: Step, scene: Scene) -> None:
        step.save(scene.but(idea=self.idea))
        if self.idea:
            step.change(dealt=(*step.game.dealt, self.idea)[-limits.IDEAS :])


class NewScene(Deals):
    """Open the next scene here. The pressed card had seen the scenes up to the id `after`."""

    place: int = 0
    after: int | None = None
    ends: int | None = None
    """The scene whose card was pressed. If its thread is gone, that card is in another place."""

    def apply(self, step: Step) -> None:
        game = step.game
        if game.ruleset.has_gm and step.by != game.gm:
            raise NotAllowed(_("In this game the GM opens the scenes."))
        if self.overtaken_by(game, step.thread.key if step.thread else None):
            raise OutOfDate(_("A newer scene is open."))
        if (player := next_in_the_spotlight(game)) is None:
            raise NoCharacter(_("A scene needs a character in play. Take one, and press Ready."))
        who, setter = step.who(player.id), next_to_set(game, player.id)
        close_scenes(step, lambda scene: scene.id == self.ends)
        self.deal(step, _open(step, Scene(id=0, place=self.place, who=who, setter=setter)))

    def overtaken_by(self, game: Game, thread: str | None) -> Scene | None:
        scene = None if find(game.scenes, self.ends) else game.scene_in(thread)
        return scene if scene and self.after is not None and scene.id > self.after else None


class OpenScene(KeepsUndo):
    """Open a scene by its title. It is nobody's, and has no idea."""

    title: str
    place: int = 0

    def apply(self, step: Step) -> None:
        _open(step, Scene(id=0, place=self.place, title=Name.write(self.title, step.by)))


def _open(step: Step, scene: Scene) -> Scene:
    crowded_out = step.game.scenes[: 1 - limits.SCENES]
    here = step.game.scene_in(step.thread.key if step.thread else None)
    close_scenes(step, lambda other: other == here or (here is None and other in crowded_out))
    scene = scene.but(id=step.new_id(), thread=step.thread)
    _name(step, scene)
    return scene


def _name(step: Step, scene: Scene) -> None:
    step.save(scene)
    step.thread = scene.thread
    step.emit(SceneOpened(scene=scene.id, title=scene.title, who=scene.who))


def close_scenes(step: Step, is_over: Callable[[Scene], bool]) -> None:
    """Close scenes, and count each as its players' turn: until now it could be given away."""
    for scene in filter(is_over, step.game.scenes):
        step.change(scenes=without(step.game.scenes, scene.id))
        if is_deserted(step.game, scene):
            continue
        if owner := find(step.game.everyone, scene.who.player if scene.who else None):
            step.save(owner.but(last_scene=max(owner.last_scene, scene.id)))
        if setter := find(step.game.everyone, scene.setter):
            step.save(setter.but(last_set=max(setter.last_set, scene.id)))


class OnScene(KeepsUndo):
    scene: int

    def open_one(self, step: Step) -> Scene:
        if step.game.ruleset.has_gm and step.by != step.game.gm:
            raise NotAllowed(_("In this game the GM sets the scenes."))
        return still_there(find(step.game.scenes, self.scene), N_("That scene is over."))


class AnotherIdea(OnScene, Deals):
    def apply(self, step: Step) -> None:
        self.deal(step, self.open_one(step))
        step.emit(SceneChanged(change="dealt", scene=self.scene))


class GiveScene(OnScene, Deals):
    """Make it another character's scene, by hand."""

    player: int

    def apply(self, step: Step) -> None:
        scene, player = self.open_one(step), step.seated(self.player)
        if not player.in_play:
            raise NotAllowed(_("{player} has no character.", player=player.name))
        others = step.game.but(scenes=without(step.game.scenes, scene.id))
        keeps_setter = scene.setter not in (None, player.id)
        setter = scene.setter if keeps_setter else next_to_set(others, player.id)
        if scene.opening.is_stock if scene.opening else step.game.is_companion(scene.setter):
            scene = scene.but(opening=None, is_under_way=False)
        if player.is_companion:
            scene, setter = scene.but(is_under_way=False), player.id
        _name(step, scene := scene.but(who=step.who(player.id), setter=setter))
        self.deal(step, scene)


class PassSceneOn(OnScene):
    to: int

    def apply(self, step: Step) -> None:
        scene, setter = self.open_one(step), step.seated(self.to)
        if setter.id == scene.setter:
            raise NotAllowed(_("{player} sets this scene already.", player=setter.name))
        if was := find(step.game.everyone, scene.setter):  # Passing is a turn too.
            step.save(was.but(last_set=max(was.last_set, scene.id - 1)))
        step.save(scene.but(setter=setter.id))
        step.emit(SceneChanged(change="passed", scene=scene.id))


class SetScene(OnScene):
    """Give a scene a title or an opening. What is blank stays as it is, if another wrote it."""

    title: str = ""
    opening: str = ""

    def apply(self, step: Step) -> None:
        scene, me = self.open_one(step), step.game.selves(step.by)
        title, opening = Name.maybe(self.title, step.by, scene.title), scene.opening
        if title is None and scene.title and (scene.title.by not in me or scene.who is None):
            title = scene.title
        written = Narration.maybe(self.opening, step.by, opening)
        if written and written != opening:
            written = step.marked(written)
        if opening and opening.is_stock and written:
            opening = None
        is_anothers = opening and opening.text and opening.by not in me
        if opening and is_anothers and written:
            check_is_author(step.game, step.by, opening)
        scene = scene.but(title=title, opening=opening if is_anothers else written)
        _name(step, scene.but(is_under_way=True))
        if scene.opening != opening:
            note = scene.opening or Narration(text="", by=step.by)
            step.emit(
                Noted(key=opening_key(scene.id), note=note, post=Post(posted_at=step.now, age=0))
            )


def tend_scenes(step: Step) -> None:
    """After an action: a conflict gets its scene under way, and until then it needs a setter."""
    for scene in step.game.scenes:
        game = step.game
        if scene.is_under_way:
            continue
        if any(each.id > scene.id and scene.holds(each.thread) for each in game.conflicts):
            step.save(scene.but(is_under_way=True))
        elif (setter := _setter_now(game, scene)) != scene.setter:
            step.save(scene.but(setter=setter))
            step.emit(SceneChanged(change="passed", scene=scene.id))


def _setter_now(game: Game, scene: Scene) -> int | None:
    """Who should set a scene now. An absent setter is replaced, and a deserted scene has none."""
    if (lead := lead_of(game, scene)) is None:
        return None
    if find(game.present, scene.setter) and not game.gm:
        return scene.setter
    return next_to_set(game, lead.id)
