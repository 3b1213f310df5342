"""The scene card: whose scene it is, an idea for it, and who sets it."""

from dataclasses import replace

from bot.cards import buttons
from bot.cards.live import LiveCardOf, Terms, agreeing_to, closed_line
from bot.cards.more import more_card
from bot.cards.names import player_name
from bot.cards.pings import PingCard
from bot.cards.scene.idea import idea_text
from bot.ui.card import (
    Button,
    Card,
    Option,
    Tone,
    controls,
    line,
    lines,
    menu,
    paragraphs,
    rows,
    when,
)
from bot.ui.controls import does
from bot.ui.markup import escape, small
from bot.ui.prose import as_prose
from rules.model.base import find
from rules.model.events import Entry, Noted, SceneOpened, events_in
from rules.model.phrases import N_, _, joined
from rules.model.spotlight import is_deserted, lead_of
from rules.model.state import Game, Idea, Scene
from rules.store import Table


class SceneCard(LiveCardOf[Scene]):
    kind = "scene"
    label = N_("A scene")
    is_essential = True
    is_linked_to = True
    is_lasting = True

    def _find(self, game: Game) -> Scene | None:
        return find(game.scenes, self.number)

    def cites(self, game: Game) -> Idea | None:
        scene = self.subject_in(game)
        return scene.idea if scene and scene.idea and scene.idea.step else None

    def shows_change(self, before: Game, after: Game) -> bool:
        """Redraw unless a conflict changed: a note that the idea quotes may be corrected."""
        return before.conflicts is after.conflicts

    def _draw(self, table: Table, scene: Scene) -> Card:
        game, opening = table.game, scene.opening and scene.opening.text and scene.opening
        is_stock = opening and opening.is_stock
        is_to_be_set = scene.who and (is_stock or not opening) and not game.ruleset.has_gm
        another = Button(_("Another idea"), does("another_idea", scene.id))
        idea = (
            idea_text(game, scene, self.cited)
            if is_to_be_set and not is_deserted(game, scene)
            else None
        )
        return Card(
            head=lines(f"🎬 **{scene_name(game, scene)}**", small(_byline(game, scene)), idea),
            body=paragraphs(as_prose(opening) if opening else None),
            foot=small(_what_next(game) if is_stock else _who_sets(game, scene)),
            controls=rows(
                buttons.new_conflict(),
                when(is_to_be_set and lead_of(game, scene), another),
                buttons.new_scene(game, scene.id),
                buttons.more(self),
            ),
            tone=Tone.DUSK,
        )

    def _more(self, table: Table, scene: Scene, player: int) -> Card:
        game = table.game
        may_set, character = player == game.gm or not game.ruleset.has_gm, game.character_of(player)
        lead = lead_of(game, scene)
        whose = (
            Option(str(p.in_play.name), p.id, _("Played by {player}", player=p.name))
            for p in game.present
            if p.in_play and may_set and p != lead
        )
        may_pass = scene.setter and not scene.is_under_way and not game.gm and game.present[1:]
        return more_card(
            game,
            player,
            lines(
                f"🎬 **{scene_name(game, scene)}**", small(_("Tell it aloud, or write it down."))
            ),
            when(may_set, Button(_("Set the scene"), does("set_scene", scene.id), "primary")),
            when(
                player == game.gm and lead,
                Button(_("Another idea"), does("another_idea", scene.id)),
            ),
            when(may_pass, Button(_("Pass it on"), does("ask_pass_scene", scene.id))),
            when(
                game.has_nemeses and (character or player == game.gm),
                Button(_("Name a Nemesis"), does("name_nemesis")),
            ),
            buttons.call_nemesis(game),
            buttons.end_session(game),
            menus=controls(menu(_("Make it the scene of…"), does("give_scene", scene.id), whose)),
        )

    def _terms(self, game: Game, scene: Scene) -> Terms:
        """The idea is a term, so two simultaneous presses of Another idea deal only one."""
        idea = scene.idea and (scene.idea.question, scene.idea.subject, scene.idea.key)
        if not game.ruleset.has_gm:
            yield agreeing_to(idea, "another_idea")

    def _is_harmless(self, game: Game, scene: Scene) -> bool:
        """One that was set in writing keeps that text anyway, and shows no idea."""
        is_written = bool(scene.opening and scene.opening.text and not scene.opening.is_stock)
        return is_written and scene.is_under_way and not is_deserted(game, scene)

    def _close(self, table: Table, scene: Scene, after: Game) -> Card:
        return _past(after, scene)

    def closed(self, table: Table | None, history: list[Entry]) -> Card:
        named = next(events_in(reversed(history), SceneOpened), None)
        if table is None or named is None:
            return closed_line(_(self.label))
        opening = next((noted.note for noted in events_in(reversed(history), Noted)), None)
        return _past(table.game, Scene(id=0, who=named.who, title=named.title, opening=opening))

    def left_behind(self, table: Table, look: Card) -> Card:
        return replace(look, controls=())


def why_deserted() -> str:
    return _("Its character is away, or has left the story.")


def _what_next(game: Game) -> str:
    tip = _("Decide what you do. If it could go wrong, press **New conflict**.")
    return tip if game.has_newcomers else ""


def _who_sets(game: Game, scene: Scene) -> str:
    if is_deserted(game, scene):
        return why_deserted()
    if scene.setter is None or scene.is_under_way:
        return ""
    return _(
        "**{player}** sets it: where are we, who else is here, and what is about to go wrong?",
        player=player_name(game, scene.setter),
    )


def _past(game: Game, scene: Scene) -> Card:
    """A closed scene's card: one line, and the opening if a player wrote one."""
    name = small(f"🎬 {scene_name(game, scene)}")
    if scene.opening and scene.opening.text and not scene.opening.is_stock:
        return Card(name, (as_prose(scene.opening),), tone=Tone.DUSK)
    return line(name)


def scene_name(game: Game, scene: Scene) -> str:
    return escape(scene.title) if scene.title and scene.title.text else whose_scene(game, scene)


def whose_scene(game: Game, scene: Scene) -> str:
    character = find(game.characters, scene.who.character) if scene.who else None
    name = character.name if character else scene.who and scene.who.name
    return _("{name}’s scene", name=escape(name)) if name and name.text else _("A scene")


def _byline(game: Game, scene: Scene) -> str:
    opening = scene.opening
    return joined(
        [
            whose_scene(game, scene) if scene.who and scene.title and scene.title.text else None,
            _("set by {player}", player=player_name(game, opening.by))
            if opening and opening.text
            else None,
        ],
        " · ",
    )


class ScenePing(PingCard[Scene]):
    kind = "scenecall"
    leads_to = SceneCard

    def _is_needed(self, game: Game, scene: Scene) -> bool:
        return scene.setter is not None and not scene.is_under_way

    def _awaited(self, game: Game, scene: Scene) -> list[int]:
        return [scene.setter] if scene.setter else []

    def _ping(self, game: Game, scene: Scene) -> Card:
        name, setter = scene_name(game, scene), player_name(game, scene.setter or 0)
        why = _("{scene} is for {player} to set.", scene=name, player=setter)
        how = small(_("Write its opening in a post, or press Set the scene."))
        setting = Button(_("Set the scene"), does("set_scene", scene.id), "primary")
        return Card(why, (how,), controls=rows(setting))
