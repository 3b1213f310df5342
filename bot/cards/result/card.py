"""The result card, and the narration that follows it."""

from bot.cards.buttons import create_button, new_conflict_button, ready_made_button
from bot.cards.conflict.card import intention_lines
from bot.cards.live import LiveCardOf
from bot.cards.names import player_name, player_names, pool_lines
from bot.cards.odds import percent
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
from bot.ui.markup import escape, small
from rules.actions.deaths_door import may_be_deadly
from rules.actions.narration import is_standing_victory, may_trade
from rules.model.base import NOBODY, find
from rules.model.outcomes import OutcomeName
from rules.model.phrases import N_, _, joined, ngettext
from rules.model.state import Game, Player, Result, Roll
from rules.store import Outcome, Table

_LOOKS: dict[OutcomeName, tuple[str, Tone]] = {
    "victory": ("⭐", Tone.STAR),
    "failure": ("❄️", Tone.ASH),
    "survives": ("🌅", Tone.STAR),
    "dies": ("🕯️", Tone.BLOOD),
    "accepts": ("🕯️", Tone.BLOOD),
}


class ResultCard(LiveCardOf[Result]):
    kind = "result"

    def _find(self, game: Game) -> Result | None:
        return find(game.results, self.number)

    def _draw(self, table: Table, result: Result) -> Card:
        roll = result.roll
        return Card(
            head=lines(
                f"## {outcome_label(roll)} · {escape(roll.who.name)}",
                intention_lines(roll.want, roll.avoid, roll.bargains),
            ),
            body=paragraphs(
                _dice(table, roll),
                pool_lines(result.moves),
                lines(
                    who_speaks(table, result), _objections(table, result), _lapses(table, result)
                ),
            ),
            foot=small(_lesson(table.game, result)),
            controls=_controls(table.game, result),
            tone=_LOOKS[roll.outcome][1],
        )

    def _close(self, outcome: Outcome, result: Result) -> None:
        return None


class NarrationCard(LiveCardOf[Result]):
    kind = "narration"
    is_essential = True

    def _find(self, game: Game) -> Result | None:
        result = find(game.results, self.number)
        return result if result and result.narration else None

    def _draw(self, table: Table, result: Result) -> Card:
        roll = result.roll
        facts = [
            outcome_label(roll),
            escape(roll.who.name),
            _("told by {player}", player=player_name(table, result.narrator)),
            _("cut short") if result.turn == "cut_short" else None,
        ]
        head = small(joined(facts, " · "))
        return Card(head, (escape(result.narration),), tone=_LOOKS[roll.outcome][1])

    def _close(self, outcome: Outcome, result: Result) -> None:
        return None


def outcome_label(roll: Roll) -> str:
    return f"{_LOOKS[roll.outcome][0]} {_(roll.facts.label)}"


def who_speaks(table: Table, result: Result) -> str:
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
    return _(template, player=player_name(table, result.narrator))


def _dice(table: Table, roll: Roll) -> str:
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
            "stake": player_name(table, handful.player),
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


def _objections(table: Table, result: Result) -> str | None:
    if result.turn == "deadly":
        return "💀 " + _("This failure was held **deadly**.")
    if result.turn or not result.objectors:
        return None
    template = (
        N_("{player} holds this deadly. It takes one more.")
        if may_be_deadly(result)
        else N_("{player} asks to end the Monologue. It takes one more.")
    )
    return "✋ " + _(template, player=player_names(table, result.objectors))


def _lapses(table: Table, result: Result) -> str | None:
    lapsed = [player.id for player in _lapsed(table.game, result)]
    if not lapsed:
        return None
    return "⏳ " + ngettext(
        "{players} let the wait run out.",
        "{players} let the wait run out.",
        len(lapsed),
        players=player_names(table, lapsed),
    )


def _lapsed(game: Game, result: Result) -> list[Player]:
    return [player for player in game.present if player.lapsed]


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
