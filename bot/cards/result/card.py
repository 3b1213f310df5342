"""The result card, and the narration that follows it."""

from abc import abstractmethod
from dataclasses import replace

from bot.cards.buttons import create_button, new_conflict_button, ready_made_button
from bot.cards.conflict.card import intention_lines
from bot.cards.live import LiveCardOf, Terms, agreeing_to, closed_line
from bot.cards.names import player_name, player_names, pool_lines
from bot.cards.odds import percent
from bot.chronicle import captions
from bot.chronicle.story import retell
from bot.chronicle.story_items import Scene
from bot.ui.card import (
    Button,
    Card,
    Controls,
    Menu,
    Option,
    Row,
    Tone,
    controls,
    lines,
    menu,
    paragraphs,
    row,
    when,
)
from bot.ui.controls import does
from bot.ui.form import as_typed
from bot.ui.markup import escape, small
from rules.actions.deaths_door import may_be_deadly
from rules.actions.narration import is_standing_victory, may_trade
from rules.model.base import NOBODY, find
from rules.model.events import Entry
from rules.model.outcomes import OutcomeName
from rules.model.phrases import N_, _, joined, ngettext
from rules.model.state import Game, Player, Result, Roll
from rules.store import Table

_LOOKS: dict[OutcomeName, tuple[str, Tone]] = {
    "victory": ("⭐", Tone.STAR),
    "failure": ("❄️", Tone.ASH),
    "survives": ("🌅", Tone.STAR),
    "dies": ("🕯️", Tone.BLOOD),
    "accepts": ("🕯️", Tone.BLOOD),
}


class _RollCard(LiveCardOf[Result]):
    """Once its result is settled it stays in the channel, as part of the story."""

    shows_a_roll = True

    @abstractmethod
    def _settled(self, game: Game, scene: Scene) -> Card: ...

    def _close(self, table: Table, result: Result, after: Game) -> Card:
        return self._settled(after, _scene(result))

    def moved(self, table: Table, onward: str) -> Card:
        if (result := self._find(table.game)) is None:
            return super().moved(table, onward)
        return replace(self._settled(table.game, _scene(result)), foot=small(onward), controls=())

    def closed(self, game: Game | None, history: list[Entry]) -> Card:
        for session in retell(history):
            for scene in session.scenes:
                if game and scene.roll.id == self.number:
                    return self._settled(game, scene)
        return super().closed(game, history)


class ResultCard(_RollCard):
    kind = "result"
    label = N_("A result")

    def _find(self, game: Game) -> Result | None:
        return find(game.results, self.number)

    def _draw(self, table: Table, result: Result) -> Card:
        game = table.game
        card = _roll_card(game, _scene(result))
        speaking = lines(who_speaks(game, result), _objections(game, result), _lapses(game, result))
        return replace(
            card,
            body=(*card.body, speaking),
            foot=small(_lesson(game, result)),
            controls=_controls(game, result),
        )

    def _terms(self, game: Game, result: Result) -> Terms:
        roll = result.roll
        shown = (roll.who.player, as_typed(roll.want), *roll.faces)
        return agreeing_to(shown, "narrate", "take_die", "end_monologue", "deadly")

    def _settled(self, game: Game, scene: Scene) -> Card:
        again = controls(row(when(not game.ended, new_conflict_button())))
        foot = small(captions.turn(scene)) if scene.turn else ""
        return replace(_roll_card(game, scene), foot=foot, controls=again)


class NarrationCard(_RollCard):
    kind = "narration"
    label = N_("A narration")
    is_essential = True

    def _find(self, game: Game) -> Result | None:
        result = find(game.results, self.number)
        return result if result and result.narration else None

    def _draw(self, table: Table, result: Result) -> Card:
        return self._settled(table.game, _scene(result))

    def _settled(self, game: Game, scene: Scene) -> Card:
        if scene.narration is None:
            return closed_line(_(self.label))
        facts = [
            outcome_label(scene.roll),
            escape(scene.roll.who.name),
            _("told by {player}", player=player_name(game, scene.narration.by)),
            _("cut short") if scene.turn == "cut_short" else None,
        ]
        head = small(joined(facts, " · "))
        return Card(head, (escape(scene.narration),), tone=_LOOKS[scene.roll.outcome][1])


def _scene(result: Result) -> Scene:
    return Scene(result.roll, result.moves, result.narration, result.turn)


def _roll_card(game: Game, scene: Scene) -> Card:
    roll = scene.roll
    return Card(
        head=lines(
            f"## {outcome_label(roll)} · {escape(roll.who.name)}",
            intention_lines(roll.want, roll.avoid, roll.bargains),
        ),
        body=paragraphs(_dice(game, roll), pool_lines(scene.moves)),
        tone=_LOOKS[roll.outcome][1],
    )


def outcome_label(roll: Roll) -> str:
    return f"{_LOOKS[roll.outcome][0]} {_(roll.facts.label)}"


def who_speaks(game: Game, result: Result) -> str:
    if result.turn == "cut_short":
        template = N_("{player}’s Monologue was **cut short**. No dice move.")
    elif result.turn == "traded":
        template = N_("A die was taken in place of the Monologue. {player} narrates the success.")
    elif result.roll.facts.is_death:
        template = N_("{player} has a **last Monologue**.")
    elif result.roll.outcome == "victory":
        template = N_("{player} has a **Monologue of Victory**.")
    elif result.roll.outcome == "survives":
        template = N_("{player} tells how they live.")
    else:
        template = N_("{player} narrates what goes wrong.")
    return _(template, player=player_name(game, result.narrator))


def _dice(game: Game, roll: Roll) -> str:
    if not roll.facts.is_cast:
        return _("Death was accepted, with no roll.")
    if not (count := len(roll.faces)):
        return _("**0 dice**: with nothing cast, there can be no 1.")
    groups: dict[tuple[int, str], list[int]] = {}
    for handful in roll.handfuls:
        source = {
            "trait": escape(roll.trait),
            "story": _("Story dice"),
            "gm": _("From the GM"),
            "gamble": _("Gamble"),
            "stake": player_name(game, handful.player),
        }[handful.source]
        staker = handful.player if handful.source == "stake" else NOBODY  # Names may be alike.
        groups.setdefault((staker, source), []).extend(handful.faces)
    return lines(
        ngettext(
            "**{count} die** · a chance of {chance}",
            "**{count} dice** · a chance of {chance}",
            count,
            chance=percent(count),
        ),
        *(
            f"{source}: {' '.join(map(_face, faces))}"
            for (_staker, source), faces in groups.items()
        ),
    )


def _face(face: int) -> str:
    return "⭐**1**" if face == 1 else f"`{face}`"


def _objections(game: Game, result: Result) -> str | None:
    if result.turn == "deadly":
        return "💀 " + _("This failure was held **deadly**.")
    if result.turn or not result.objectors:
        return None
    template = (
        N_("{player} holds this deadly. It takes one more.")
        if may_be_deadly(result)
        else N_("{player} asks to end the Monologue. It takes one more.")
    )
    return "✋ " + _(template, player=player_names(game, result.objectors))


def _lapses(game: Game, result: Result) -> str | None:
    lapsed = [player.id for player in _lapsed(game, result)]
    if not lapsed:
        return None
    return "⏳ " + ngettext(
        "{players} let the wait run out.",
        "{players} let the wait run out.",
        len(lapsed),
        players=player_names(game, lapsed),
    )


def _lapsed(game: Game, result: Result) -> list[Player]:
    return [player for player in game.present if player.lapsed and player.id in result.missed]


def _lesson(game: Game, result: Result) -> str:
    if is_standing_victory(result):
        return _(
            "Tell almost anything, briefly. Keep to what is true, and alter nobody’s character."
        )
    if result.roll.outcome == "failure":
        gamble = (
            _("On a failure the gamble is kept, and gains a die.")
            if game.ruleset.loser_keeps_gamble
            else _("On a failure the gamble is lost.")
        )
        return joined([gamble, _("Tell an outcome that the roller did not intend.")])
    if result.roll.outcome == "victory":
        return _("Narration passes on. Anyone may call for the next conflict.")
    return _("Every die cast at death’s door is lost. A player whose character dies makes another.")


def _controls(game: Game, result: Result) -> Controls:
    narrate = Button(_("Narrate"), does("narrate", result.id), "success")
    if result.roll.facts.is_death:
        ways_in = () if game.character_of(result.roller) else (create_button(), ready_made_button())
        return controls(row(narrate, *ways_in))
    has_company = len(game.players) > 1
    untold_failure = result.roll.outcome == "failure" and not result.narration
    return controls(
        row(when(result.turn != "cut_short", narrate), new_conflict_button()),
        row(
            when(may_trade(game, result), Button(_("Take a die"), does("take_die", result.id))),
            when(
                has_company and is_standing_victory(result),
                Button(_("End Monologue"), does("end_monologue", result.id)),
            ),
            when(untold_failure, Button(_("Complication"), does("twist", result.id))),
            when(may_be_deadly(result), Button(_("Deadly"), does("deadly", result.id), "danger")),
        ),
        _mark_away(_lapsed(game, result)),
    )


def _mark_away(lapsed: list[Player]) -> Row | Menu | None:
    if len(lapsed) == 1:
        return row(Button(_("Mark away"), does("mark_away", lapsed[0].id)))
    options = (Option(str(player.name), player.id, _("Let the wait run out")) for player in lapsed)
    return menu(_("Mark away"), does("mark_away"), options)
