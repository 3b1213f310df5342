"""The result card, and the narration that follows it."""

from bot.cards.buttons import CREATE, NEW_CONFLICT, READY_MADE
from bot.cards.conflict import intention_lines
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
from bot.ui.markup import escape, mention, mentions, percent, pool_lines, small
from rules.actions.deaths_door import may_be_deadly
from rules.actions.narration import is_monologue, is_standing_victory, may_trade
from rules.model.state import Game, Result, Roll
from rules.model.words import n_dice
from rules.store import Table

HEADINGS = {
    "victory": ("⭐ Victory", Tone.STAR),
    "failure": ("❄️ Failure", Tone.ASH),
    "survives": ("🌅 Survives", Tone.STAR),
    "dies": ("🕯️ Dies", Tone.BLOOD),
    "accepts": ("🕯️ Dies", Tone.BLOOD),
}


def result_card(table: Table, result: Result) -> Card:
    roll = result.roll
    heading, tone = HEADINGS[roll.outcome]
    return Card(
        head=lines(
            f"## {heading} · {escape(roll.who.name)}",
            intention_lines(roll.want, roll.avoid, roll.bargains),
        ),
        body=paragraphs(
            _dice(table, roll),
            pool_lines(result.moves),
            lines(who_speaks(table, result), _objections(table, result), _lapses(table)),
        ),
        foot=small(_lesson(table.game, result)),
        controls=_controls(table.game, result),
        tone=tone,
    )


def narration_card(table: Table, result: Result) -> Card:
    heading, tone = HEADINGS[result.roll.outcome]
    cut = " · cut short" if result.turn == "cut_short" else ""
    teller = mention(table, result.narrator)
    return Card(
        head=small(f"{heading} · {escape(result.roll.who.name)} · told by {teller}{cut}"),
        body=(escape(result.narration),),
        tone=tone,
    )


def who_speaks(table: Table, result: Result) -> str:
    narrator, outcome = mention(table, result.narrator), result.roll.outcome
    if result.turn == "cut_short":
        return f"{narrator}’s Monologue was **cut short**. No dice move."
    if result.turn == "traded":
        return f"A die was taken in place of the Monologue. {narrator} narrates the success."
    if is_monologue(result):
        kind = "**Monologue of Victory**" if outcome == "victory" else "**last Monologue**"
        return f"{narrator} has a {kind}."
    if outcome == "survives":
        return f"{narrator} tells how they live."
    return f"{narrator} narrates what goes wrong."


def _dice(table: Table, roll: Roll) -> str:
    if roll.outcome == "accepts":
        return "Death was accepted, with no roll."
    if not roll.faces:
        return "**0 dice**: with nothing cast, there can be no 1."
    groups: dict[str, list[int]] = {}
    for handful in roll.handfuls:
        source = {
            "trait": escape(roll.trait),
            "story": "Story dice",
            "gm": "From the GM",
            "gamble": "Gamble",
            "stake": mention(table, handful.player),
        }[handful.source]
        groups.setdefault(source, []).extend(handful.faces)
    return lines(
        f"**{n_dice(len(roll.faces))}** · a chance of {percent(len(roll.faces))}",
        *(f"{source}: {' '.join(map(_face, faces))}" for source, faces in groups.items()),
    )


def _face(face: int) -> str:
    return "⭐**1**" if face == 1 else f"`{face}`"


def _objections(table: Table, result: Result) -> str | None:
    if result.turn == "deadly":
        return "💀 This failure was held **deadly**."
    if result.turn or not result.objectors:
        return None
    wish = "holds this deadly" if may_be_deadly(result) else "asks to end the Monologue"
    return f"✋ {mentions(table, result.objectors)} {wish}. It takes one more."


def _lapses(table: Table) -> str | None:
    lapsed = [player.id for player in table.game.present if player.lapsed]
    return f"⏳ {mentions(table, lapsed)} let the wait run out." if lapsed else None


def _lesson(game: Game, result: Result) -> str:
    if is_standing_victory(result):
        return "Tell almost anything, briefly. Keep to what is true, and alter nobody’s character."
    if result.roll.outcome == "failure":
        stake = "is kept, and gains a die" if game.ruleset.loser_keeps_gamble else "is lost"
        return f"On a failure the gamble {stake}. Tell an outcome that the roller did not intend."
    if result.roll.outcome == "victory":
        return "Narration passes on. Anyone may call for the next conflict."
    return "Every die cast at death’s door is lost. A player whose character dies makes another."


def _controls(game: Game, result: Result) -> Controls:
    narrate = Button("Narrate", does("narrate", result.id), "success")
    if result.roll.outcome in ("dies", "accepts"):
        without_character = game.character_of(result.roller) is None
        return controls(
            row(narrate, when(without_character, CREATE), when(without_character, READY_MADE))
        )
    has_company = len(game.players) > 1
    failed = result.roll.outcome == "failure"
    return controls(
        row(when(result.turn != "cut_short", narrate), NEW_CONFLICT),
        row(
            when(may_trade(game, result), Button("Take a die", does("take_die", result.id))),
            when(
                has_company and is_standing_victory(result),
                Button("End Monologue", does("end_monologue", result.id)),
            ),
            when(failed and not result.narration, Button("Complication", does("twist", result.id))),
            when(may_be_deadly(result), Button("Deadly", does("deadly", result.id), "danger")),
        ),
        _mark_away(game),
    )


def _mark_away(game: Game) -> Row | Menu | None:
    lapsed = [player for player in game.present if player.lapsed]
    if len(lapsed) == 1:
        return row(Button("Mark away", does("mark_away", lapsed[0].id)))
    options = (Option(str(player.name), player.id, "Let the wait run out") for player in lapsed)
    return menu("Mark away", does("mark_away"), options)
