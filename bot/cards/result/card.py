"""The result card."""

from dataclasses import replace

from bot.cards import buttons
from bot.cards.conflict.intention import bargains_due, facing, intention_lines
from bot.cards.lasting import LastingCard
from bot.cards.live import Terms, agreeing_to
from bot.cards.more import more_card
from bot.cards.names import player_name, player_names, pool_lines
from bot.cards.result.dice import colour_key, dice_of
from bot.cards.result.foes import exit_button, foes_of, foes_shown
from bot.chronicle import captions
from bot.ui.card import (
    Beside,
    Button,
    Card,
    Controls,
    Menu,
    Option,
    Row,
    Style,
    Tone,
    controls,
    lines,
    menu,
    paragraphs,
    row,
    rows,
    when,
)
from bot.ui.controls import does
from bot.ui.markdown import excerpt
from bot.ui.markup import escape, small
from bot.ui.prose import as_prose
from rules.actions.deaths_door import may_be_deadly
from rules.actions.monologues import is_standing_victory, may_trade
from rules.actions.narration import is_own_defeat, why_not_narrate
from rules.model import limits
from rules.model.base import find
from rules.model.memory import is_owed
from rules.model.outcomes import OutcomeName
from rules.model.phrases import N_, _, joined, ngettext
from rules.model.quorum import judges
from rules.model.state import Game, Player, Result, Roll
from rules.model.text import Narration
from rules.store import Table

_LOOKS: dict[OutcomeName, tuple[str, Tone]] = {
    "victory": ("⭐", Tone.STAR),
    "failure": ("❄️", Tone.ASH),
    "defeat": ("❄️", Tone.ASH),
    "guided": ("🧭", Tone.NIGHT),
    "survives": ("🌅", Tone.STAR),
    "dies": ("🕯️", Tone.BLOOD),
    "accepts": ("🕯️", Tone.BLOOD),
}


class ResultCard(LastingCard[Result]):
    kind = "result"
    label = N_("A result")
    is_linked_to = True

    def _find(self, game: Game) -> Result | None:
        return find(game.results, self.number)

    def _draw(self, table: Table, result: Result) -> Card:
        game = table.game
        if result.has_expired:
            speaking = who_speaks(game, result) if is_owed(game, result) else None
            untold = rows(narrate_button(result), buttons.more(self)) if result.is_untold else ()
            card = _roll_card(game, result, speaking, small(captions.turn(result.turn)))
            return replace(card, controls=untold)
        news = (who_speaks(game, result), _objections(game, result))
        return replace(
            _roll_card(game, result, *news, _lapses(game, result)),
            foot=small(_lesson(game, result)) if result.teaches and not result.narration else "",
            controls=_controls(self, game, result),
        )

    def _more(self, table: Table, result: Result, player: int) -> Card:
        game = table.game
        if game.ended:
            return past_result_card(game, result)
        is_judge = player in judges(game, result) and player not in result.objectors
        may_end = is_judge and is_standing_victory(result) and player != result.narrator
        may_doom = is_judge or player == result.roller
        may_relent = player in result.objectors and not (result.turn or result.has_expired)
        may_twist = not (result.roll.facts.is_win or result.roll.facts.is_final or result.narration)
        may_pass = result.is_untold and result.narrator in game.selves(player) and game.players[1:]
        return more_card(
            game,
            player,
            lines(
                _heading(result.roll),
                facing(foes_of(game, result)),
                _lapses(game, result),
                colour_key(result.roll),
                small(_lesson(game, result)),
            ),
            Button(_("Note"), does("note", result.id)),
            when(may_pass, Button(_("Pass it on"), does("ask_pass_on", result.id))),
            when(
                may_twist and not why_not_narrate(game, result, player),
                Button(_("Complication"), does("twist", result.id)),
            ),
            when(may_end, _end_monologue(result)),
            when(may_doom and _may_die(game, result), _deadly(result)),
            when(may_relent, Button(_("Take it back"), does("relent", result.id))),
            exit_button(game, result, "escape"),
            buttons.call_nemesis(game),
            buttons.end_session(game),
            menus=controls(_mark_away([p for p in _lapsed(game, result) if p.id != player])),
        )

    def _terms(self, game: Game, result: Result) -> Terms:
        yield from terms_of(result)
        yield agreeing_to(foes_shown(game, result), "beat", "escape", "which_foe")

    def _is_harmless(self, game: Game, result: Result) -> bool:
        """Forget me finds a past card by who wrote on it, so it may name no other player."""
        writer = result.narration.by if result.narration else result.roller
        is_contested = result.objectors or result.turn
        return result.narrator == writer and not (is_contested or _lapsed(game, result))

    def moved(self, table: Table, onward: str) -> Card:
        if (result := self._find(table.game)) is None:
            return super().moved(table, onward)
        return replace(_roll_card(table.game, result), foot=small(onward))


def terms_of(result: Result) -> Terms:
    """After a restore, the same number may stand for another roll."""
    shown = (result.roller, *result.roll.faces)
    verbs = ("narrate", "note", "pass_on", "take_die", "end_monologue", "deadly", "court_death")
    yield agreeing_to(shown, *verbs, "relent")


def _roll_card(game: Game, result: Result, *news: str | None) -> Card:
    roll = result.roll
    avoid = intention_lines(None, roll.avoid)
    pools = pool_lines(result.moves)
    counted = (
        ngettext("**{count} die**", "**{count} dice**", len(roll.faces))
        if roll.facts.is_cast
        else _("No roll")
    )
    books = lines(counted, pools) if "\n" in pools else joined([counted, pools], " · ")
    notes = (note_line(player_name(game, note.by), note) for note in result.notes)
    more = small(more_notes(result.earlier_notes)) if result.earlier_notes else None
    return Card(
        head=lines(
            _heading(roll),
            escape(roll.want) if roll.want else None,
            small(avoid) if roll.facts.is_win else avoid,
            bargains_due(roll),
            facing(roll.foes or foes_of(game, result)),
        ),
        pictures=dice_of(game, roll, with_key=result.teaches),
        body=paragraphs(lines(small(books), *news, _stock_telling(result)), lines(*notes, more)),
        tone=tone_of(roll),
    )


def _stock_telling(result: Result) -> str | None:
    """A companion's telling takes no message of its own."""
    told = result.narration
    return as_prose(told) if told and told.is_stock and not result.is_withheld else None


def note_line(author: str, note: Narration) -> str:
    return "📝 " + _("{player}: {note}", player=author, note=excerpt(note, limits.LINE))


def more_notes(count: int) -> str:
    return "📝 " + ngettext(
        "{count} more note is in the chronicle.", "{count} more notes are in the chronicle.", count
    )


def tone_of(roll: Roll) -> Tone:
    return _LOOKS[roll.outcome][1]


def _heading(roll: Roll) -> str:
    return f"**{outcome_label(roll)} · {escape(roll.who.name)}**"


def outcome_label(roll: Roll) -> str:
    return f"{_LOOKS[roll.outcome][0]} {_(roll.facts.label)}"


def outcome_and_want(roll: Roll) -> str:
    return joined([outcome_label(roll), escape(roll.want) if roll.want else None], " · ")


def who_speaks(game: Game, result: Result) -> str:
    if result.turn == "cut_short":
        template = N_("{player}’s Monologue was **cut short**. No dice move.")
    elif result.narration:
        template = N_("📖 Told by {player}.")
    elif result.turn == "traded":
        template = N_("A die was taken in place of the Monologue. {player} narrates the success.")
    elif result.roll.is_monologue(result.turn) and result.narrator != result.roller:
        template = N_("The Monologue is passed on to **{player}**.")
    elif result.roll.facts.is_death:
        template = N_("{player} has a **last Monologue**.")
    elif result.roll.outcome == "victory":
        template = N_("{player} has a **Monologue of Victory**.")
    elif result.roll.outcome == "survives":
        template = N_("{player} tells how they live.")
    elif result.roll.outcome == "guided":
        template = N_("{player} tells what happens.")
    elif result.roll.outcome == "defeat" or is_own_defeat(game, result):
        template = N_("{player} has a **Monologue of Defeat**.")
    else:
        template = N_("{player} narrates what goes wrong.")
    return _(template, player=player_name(game, result.narrator))


def _objections(game: Game, result: Result) -> str | None:
    if result.turn == "deadly":
        return "💀 " + _("This failure is **deadly**: the character may die.")
    if result.turn or not result.objectors:
        return None
    template = (
        N_("{player} says this failure could kill. One more must agree.")
        if may_be_deadly(result)
        else N_("{player} asks to end the Monologue. One more must agree.")
    )
    return "✋ " + _(template, player=player_names(game, result.objectors))


def _lapses(game: Game, result: Result) -> str | None:
    lapsed = [player.id for player in _lapsed(game, result)]
    if not lapsed:
        return None
    return small(
        ngettext(
            "{players} let the wait run out.",
            "{players} let the wait run out.",
            len(lapsed),
            players=player_names(game, lapsed),
        )
    )


def _lapsed(game: Game, result: Result) -> list[Player]:
    return [player for player in game.present if player.lapsed and player.id in result.missed]


def _lesson(game: Game, result: Result) -> str:
    if result.roll.outcome == "victory" and result.turn is None:
        return _(
            "The winner says what happens. Keep it short, and leave the others’ characters to them."
        )
    if result.roll.outcome == "guided":
        return _(
            "With no 1 and no 6, the GM decides how it goes. The gamble is kept, and gains a die."
        )
    if result.roll.outcome == "defeat":
        return _("A 6 and no 1: the gamble is lost, and you tell how it goes wrong.")
    if result.roll.outcome == "failure":
        gamble = (
            _("Whoever fails keeps the dice they gambled, and gains one.")
            if game.ruleset.loser_keeps_gamble
            else _("Whoever fails loses the dice they gambled.")
        )
        telling = (
            _("A 6 makes the defeat your own to tell: say how it goes wrong.")
            if is_own_defeat(game, result)
            else _("Tell an outcome that the roller did not intend.")
        )
        return joined([gamble, telling])
    if result.roll.outcome == "victory":
        return _("Someone else tells this one. Anyone may start the next conflict.")
    return _("Every die cast at death’s door is lost. A player whose character dies makes another.")


def _controls(card: ResultCard, game: Game, result: Result) -> Controls:
    narrate = narrate_button(result)
    new_scene = buttons.new_scene(game, max(result.id, result.scene))
    if result.roll.facts.is_death:
        is_over = game.character_of(result.roller) or game.is_companion(result.roller)
        ways_in = () if is_over else buttons.ways_in()
        return controls(row(narrate, new_scene, buttons.more(card)), row(*ways_in))
    trade = Beside(
        small(_("Or gain a die, and let another tell it.")),
        Button(_("Take a die"), does("take_die", result.id)),
    )
    exits = (exit_button(game, result, "defeat"), exit_button(game, result, "escape"))
    is_asked = result.objectors and result.turn is None
    onward: tuple[Button | None, ...] = (narrate, buttons.new_conflict(), new_scene)
    if new_scene and _stock_telling(result):
        lesser = (each._replace(style="secondary") for each in (buttons.new_conflict(), narrate))
        onward = (new_scene._replace(style="primary"), *lesser)
    return controls(
        trade if may_trade(game, result) else None,
        row(*onward, buttons.more(card)),
        row(
            *exits,
            when(is_asked and is_standing_victory(result), _end_monologue(result)),
            when(is_asked and _may_die(game, result), _deadly(result)),
        ),
    )


def narrate_button(result: Result) -> Button:
    style: Style = "success" if result.is_untold else "secondary"
    return Button(_("Narrate"), does("narrate", result.id), style)


def _end_monologue(result: Result) -> Button:
    return Button(_("End Monologue"), does("end_monologue", result.id))


def _deadly(result: Result) -> Button:
    return Button(_("Deadly"), does("deadly", result.id), "danger")


def _may_die(game: Game, result: Result) -> bool:
    return may_be_deadly(result) and find(game.characters, result.roll.who.character) is not None


def _mark_away(lapsed: list[Player]) -> Row | Menu | None:
    if len(lapsed) == 1:
        return row(buttons.mark_away(lapsed[0].id))
    options = (Option(str(player.name), player.id, _("Let the wait run out")) for player in lapsed)
    return menu(_("Mark away"), does("mark_away"), options)


def past_result_card(game: Game, result: Result) -> Card:
    """A private look at any result, for someone who is writing up."""
    note = Button(_("Note"), does("note", result.id))
    card = _roll_card(game, result, who_speaks(game, result))
    shown = replace(card, controls=rows(narrate_button(result), note))
    return ResultCard(result.id).in_private(shown, game)
