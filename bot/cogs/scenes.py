"""Scenes: opening one, dealing its idea, and setting it."""

from bot.cards.scene.card import SceneCard
from bot.cards.scene.idea import idea_text
from bot.cards.scene.questions import gms_idea_card, pass_scene_question, set_scene_form
from bot.cogs.base import SESSION_GROUP, Cog, command
from bot.cogs.dealing import idea_for
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.storage import look_ups
from bot.ui.form import Form
from rules.actions.scenes import (
    AnotherIdea,
    Deals,
    GiveScene,
    NewScene,
    OnScene,
    OpenScene,
    PassSceneOn,
    SetScene,
)
from rules.model.base import find
from rules.model.events import SceneChanged, SceneOpened
from rules.model.phrases import _


class ScenesCog(Cog):
    group = SESSION_GROUP

    @command(_("Open a scene in this channel"), title=_("What it is called in the book"))
    async def scene(self, context: Context, title: str) -> None:
        await context.play(OpenScene(title=title, place=context.place))

    @on_press("new_scene")
    async def new_scene(self, context: Context, after: int) -> None:
        pressed, thread = context.origin.pressed, context.thread
        ends = pressed.number if isinstance(pressed, SceneCard) else None
        action = NewScene(place=context.place, after=after, ends=ends)
        if scene := action.overtaken_by(context.game, thread and thread[0]):
            card = await self.services.delivery.look(context.table.id, SceneCard(scene.id))
            await context.show_page(card)
        else:
            await play_dealing(context, action)

    @on_press("another_idea")
    async def another_idea(self, context: Context, scene: int) -> None:
        await play_dealing(context, AnotherIdea(scene=scene))

    @on_press("give_scene")
    async def give_scene(self, context: Context, scene: int, player: int) -> None:
        await play_dealing(context, GiveScene(scene=scene, player=player))

    @on_press("ask_pass_scene")
    async def ask_pass_scene(self, context: Context, scene: int) -> None:
        step = context.seated_step()
        question = pass_scene_question(step.game, OnScene(scene=scene).open_one(step))
        await context.ask(question, SceneCard(scene))

    @on_press("pass_scene")
    async def pass_scene(self, context: Context, scene: int, player: int) -> None:
        await context.play(PassSceneOn(scene=scene, to=player))

    @opens_form("set_scene")
    async def set_scene_form(self, context: Context, scene: int) -> Form:
        step = context.seated_step()
        return set_scene_form(step.game, OnScene(scene=scene).open_one(step), step.by)

    @on_submit("set_scene")
    async def set_scene(self, context: Context, scene: int) -> None:
        typed = context.typed
        await context.play(SetScene(scene=scene, title=typed["title"], opening=typed["text"]))


async def play_dealing(context: Context, action: Deals) -> None:
    """Play an action that deals an idea. A dry run first says whose scene it will be."""
    game, entry = context.dry_run(action)
    about = (e.scene for e in entry.events if isinstance(e, SceneOpened | SceneChanged))
    scene, idea, for_the_gm = find(game.scenes, next(about, None)), None, None
    if scene and scene.who:
        idea = await idea_for(context, game, scene.who.player)
    if scene and idea and game.gm:
        cited = await context.look_up(look_ups.cited_by, idea=idea)
        for_the_gm = gms_idea_card(game, scene, idea_text(game, scene.but(idea=idea), cited))
    context.relies_on_table = True
    await context.play(action.but(idea=idea), done=for_the_gm)
