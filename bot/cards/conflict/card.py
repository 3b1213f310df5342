"""The conflict card: the intention, the votes, the odds, and who is waited for."""

from collections.abc import Sequence

from bot.cards.live import LiveCardOf, Terms, agreeing_to
from bot.cards.names import character_name, player_name
from bot.cards.odds import percent
from bot.ui.card import (
    Button,
    Caption,
    Card,
    Controls,
    Menu,
    Option,
    Row,
    Tone,
    controls,
    lines,
    menu,
    row,
    when,
)
from bot.ui.controls import does
from bot.ui.form import as_typed
from bot.ui.markup import countdown, escape, small
from rules.actions.casting import named_trait, pool_change, sources
from rules.actions.waits import still_awaited
from rules.model import limits
from rules.model.base import find
from rules.model.phrases import N_, _, ngettext
from rules.model.quorum import awaited, enough, is_vetoed, voters
from rules.model.state import Choice, Conflict, Game
from rules.model.text import Line, Remark
from rules.store import Table

VOTE_MARKS: dict[Choice, str] = {"lend": "🎲", "accept": "✅", "veto": "⛔"}

_VOTES: dict[Choice, str] = {
    "lend": N_("{player} lends a die"),
    "accept": N_("{player} accepts"),
    "veto": N_("{player} vetoes"),
}
_SOURCES = {
    "trait": N_("{dice} from the Trait"),
    "story": N_("{dice} lent"),
    "gm": N_("{dice} from the GM"),
    "gamble": N_("{dice} gambled"),
}


class ConflictCard(LiveCardOf[Conflict]):
    kind = "conflict"
    label = N_("A conflict")
    is_essential = True
    follows_conflicts = True

    def _find(self, game: Game) -> Conflict | None:
        return find(game.conflicts, self.number)

    def _draw(self, table: Table, conflict: Conflict) -> Card:
        game = table.game
        gathered = _gathered(game, conflict)
        vetoed, waiting = is_vetoed(game, conflict), awaited(game, conflict)
        return Card(
            head=_head(table, conflict),
            body=(
                _odds(game, conflict, gathered),
                lines(*_answers(table, conflict, waiting), _next(table, conflict, vetoed)),
            ),
            controls=controls(
                *_for_the_others(game, conflict),
                Caption(small(_("**Roller:** gamble, then cast. Any 1 wins."))),
                _offers(game, conflict),
                _gamble_menu(game, conflict, sum(gathered.values()) - conflict.gamble),
                _rollers_buttons(
                    conflict, may_nudge=bool(still_awaited(game, conflict)) and not vetoed
                ),
            ),
            tone=Tone.BLOOD if vetoed else Tone.NIGHT,
        )

    def _terms(self, game: Game, conflict: Conflict) -> Terms:
        trait = named_trait(game, conflict)
        texts = (conflict.want, conflict.avoid, trait.name if trait else None, *conflict.bargains)
        intention = (conflict.player, conflict.wait.began.timestamp(), *map(as_typed, texts))
        # Votes leave out each other and the gamble, so that two at once never refuse each other.
        verbs = ("vote", "give", "offer", "gamble", "revise", "withdraw", "nudge")
        offers = tuple(offer.terms.text for offer in conflict.offers)
        return (
            agreeing_to(intention, *verbs)
            | agreeing_to((intention, offers), "take_offer")
            | agreeing_to((intention, *_gathered(game, conflict).values()), "cast")
        )

    def _close(self, table: Table, conflict: Conflict, after: Game) -> Card:
        if find(after.results, conflict.id):
            foot = lines(*_answers(table, conflict.but(offers=()), []), small(_("Cast.")))
        else:
            foot = small(_("Withdrawn. That is no failure, and no dice move."))
        return Card(head=_head(table, conflict), foot=foot, tone=Tone.ASH)


def intention_lines(want: Line | None, avoid: Line | None, bargains: Sequence[Remark]) -> str:
    return lines(
        _("**Want:** {want}", want=escape(want)) if want else None,
        _("**Avoid:** {avoid}", avoid=escape(avoid)) if avoid else None,
        *(f"🤝 {escape(bargain)}" for bargain in bargains),
    )


def _gathered(game: Game, conflict: Conflict) -> dict[str, int]:
    gathered = dict.fromkeys(_SOURCES, 0)
    for source in sources(game, conflict):
        gathered[source.kind] += source.dice
    return gathered


def _head(table: Table, conflict: Conflict) -> str:
    trait = named_trait(table.game, conflict)
    heading = N_("{name}’s conflict, revised") if conflict.revision else N_("{name}’s conflict")
    return lines(
        "### " + _(heading, name=character_name(table.game, conflict.player)),
        intention_lines(conflict.want, conflict.avoid, conflict.bargains) or _("*Declared aloud.*"),
        None
        if trait is None
        else _("**Trait:** {trait} +{bonus}", trait=escape(trait.name), bonus=trait.bonus),
    )


def _odds(game: Game, conflict: Conflict, gathered: dict[str, int]) -> str:
    total = sum(gathered.values())
    parts = " + ".join(_(_SOURCES[kind], dice=dice) for kind, dice in gathered.items() if dice)
    pool = game.pool_of(conflict.player)
    win, failure = (
        min(pool + pool_change(game, conflict.gamble, won=won), limits.POOL)
        for won in (True, False)
    )
    return lines(
        ngettext(
            "**{count} die** · **{chance}** to win",
            "**{count} dice** · **{chance}** to win",
            total,
            chance=percent(total),
        ),
        small(parts) if parts else None,
        small(
            _(
                "Pool {pool}: {win} after a win, {failure} after a failure",
                pool=pool,
                win=win,
                failure=failure,
            )
        ),
    )


def _answers(table: Table, conflict: Conflict, waiting: list[int]) -> list[str]:
    game = table.game
    if conflict.gift and game.ruleset.has_gm:
        return [
            "🎲 " + ngettext("The GM gives {count} die", "The GM gives {count} dice", conflict.gift)
        ]
    if game.ruleset.has_gm and waiting and conflict.wait.run_out:
        return ["⌛ " + _("The GM’s silence gives one die")]
    if game.ruleset.has_gm:
        template = N_("Waiting for {player} to give 1 to {most} dice")
        return [
            "⏳ " + _(template, player=player_name(table.game, gm), most=limits.GIFT)
            for gm in waiting
        ]
    choices = {ballot.player: ballot.choice for ballot in conflict.ballots}
    offers = {offer.terms.by: offer.terms for offer in conflict.offers}
    answers = []
    for player in (p.id for p in game.players):
        if player in choices:
            mark, answer = VOTE_MARKS[choices[player]], _VOTES[choices[player]]
        elif player in waiting and conflict.wait.run_out:
            mark, answer = "⌛", N_("{player} has not voted")
        elif player in waiting:
            mark, answer = "⏳", N_("{player} to vote")
        elif player in offers:
            mark, answer = "⏳", N_("{player} is away")
        else:
            continue
        name = player_name(table.game, player)
        answers.append(f"{mark} {_(answer, player=name)}")
        if player in offers:
            answers.append(
                "💬 " + _("{player} offers: {terms}", player=name, terms=escape(offers[player]))
            )
    return answers


def _next(table: Table, conflict: Conflict, vetoed: bool) -> str:
    roller = player_name(table.game, conflict.player)
    if vetoed:
        return _("**Vetoed.** {player} must bargain, revise or withdraw.", player=roller)
    if still_awaited(table.game, conflict):
        deadline = countdown(conflict.wait.deadline)
        return _("Deadline: {time}. After it, {player} can cast.", time=deadline, player=roller)
    return _("**{player} can cast now.**", player=roller)


def _for_the_others(game: Game, conflict: Conflict) -> Controls:
    this = (conflict.id, conflict.revision)
    if game.gm:
        gifts = (
            Button(_("Give {dice}", dice=dice), does("give", *this, dice), "success")
            for dice in range(1, limits.GIFT + 1)
        )
        return controls(Caption(small(_("**GM:** silence gives one die."))), row(*gifts))
    if game.ruleset.has_gm or len(game.players) < 2:
        return ()
    tip = (
        _("**Others:** lending is free. A veto stops the roll.")
        if enough(voters(game, conflict)) == 1
        else _("**Others:** lending is free. Two vetoes stop the roll.")
    )
    return controls(
        Caption(small(tip)),
        row(
            Button(_("Lend"), does("vote", *this, "lend"), "success"),
            Button(_("Accept"), does("vote", *this, "accept")),
            Button(_("Veto"), does("vote", *this, "veto"), "danger"),
            Button(_("Bargain"), does("offer", *this)),
        ),
    )


def _offers(game: Game, conflict: Conflict) -> Row | Menu | None:
    this = (conflict.id, conflict.revision)
    if len(conflict.offers) == 1:
        return row(Button(_("Take offer"), does("take_offer", *this, conflict.offers[0].id)))
    options = (
        Option(str(offer.terms), offer.id, _("From {author}", author=game.name_of(offer.terms.by)))
        for offer in conflict.offers
    )
    return menu(_("Take offer"), does("take_offer", *this), options)


def _gamble_menu(game: Game, conflict: Conflict, other_dice: int) -> Menu | None:
    if not (most := min(game.free_dice(conflict.player) + conflict.gamble, limits.GAMBLE)):
        return None
    options = (
        Option(
            _("Gamble {dice} · {chance}", dice=dice, chance=percent(other_dice + dice)),
            dice,
            ngettext("{count} die in all", "{count} dice in all", other_dice + dice),
            chosen=dice == conflict.gamble,
        )
        for dice in range(most + 1)
    )
    return menu(_("Gamble"), does("gamble", conflict.id, conflict.revision), options)


def _rollers_buttons(conflict: Conflict, *, may_nudge: bool) -> Row | None:
    this = (conflict.id, conflict.revision)
    return row(
        Button(_("Cast"), does("cast", *this), "primary"),
        Button(_("Revise"), does("revise", *this)),
        Button(_("Withdraw"), does("withdraw", *this)),
        when(may_nudge and not conflict.wait.nudged, Button(_("Nudge"), does("nudge", *this))),
    )
