"""The conflict card: the intention, the votes, the odds, and who is waited for."""

from collections.abc import Sequence

from bot.cards.buttons import gamble_options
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
from bot.ui.markup import character_name, countdown, escape, mention, percent, small
from rules.actions.casting import named_trait, pool_change, sources
from rules.model import limits
from rules.model.quorum import awaited, enough, is_vetoed, voters
from rules.model.state import Choice, Conflict, Game
from rules.model.text import Line, Remark
from rules.model.words import n_dice
from rules.store import Table

VOTES: dict[Choice, tuple[str, str]] = {
    "lend": ("🎲", "lends a die"),
    "accept": ("✅", "accepts"),
    "veto": ("⛔", "vetoes"),
}
_SOURCE_NAMES = {
    "trait": "from the Trait",
    "story": "lent",
    "gm": "from the GM",
    "gamble": "gambled",
}


def conflict_card(table: Table, conflict: Conflict) -> Card:
    game = table.game
    gathered = dict.fromkeys(_SOURCE_NAMES, 0)
    for source in sources(game, conflict):
        gathered[source.kind] += source.dice
    vetoed = is_vetoed(game, conflict)
    waiting = awaited(game, conflict)
    return Card(
        head=_head(table, conflict),
        body=(
            _odds(game, conflict, gathered),
            lines(*_answers(table, conflict, waiting), _next(table, conflict, waiting, vetoed)),
        ),
        controls=controls(
            *_for_the_others(game, conflict),
            Caption(small("**Roller:** gamble, then cast. Any 1 wins.")),
            _offers(game, conflict),
            _gamble_menu(game, conflict, sum(gathered.values()) - conflict.gamble),
            _rollers_buttons(conflict, may_nudge=bool(waiting) and not vetoed),
        ),
        tone=Tone.BLOOD if vetoed else Tone.NIGHT,
    )


def closed_conflict_card(table: Table, conflict: Conflict, *, cast: bool) -> Card:
    ending = "Cast." if cast else "Withdrawn. That is no failure, and no dice move."
    answers = _answers(table, conflict.but(offers=()), []) if cast else []
    return Card(head=_head(table, conflict), foot=lines(*answers, small(ending)), tone=Tone.ASH)


def intention_lines(want: Line | None, avoid: Line | None, bargains: Sequence[Remark]) -> str:
    return lines(
        f"**Want:** {escape(want)}" if want else None,
        f"**Avoid:** {escape(avoid)}" if avoid else None,
        *(f"🤝 {escape(bargain)}" for bargain in bargains),
    )


def _head(table: Table, conflict: Conflict) -> str:
    trait = named_trait(table.game, conflict)
    revised = ", revised" if conflict.revision else ""
    return lines(
        f"### {character_name(table, conflict.player)}’s conflict{revised}",
        intention_lines(conflict.want, conflict.avoid, conflict.bargains) or "*Declared aloud.*",
        f"**Trait:** {escape(trait.name)} +{trait.bonus}" if trait else None,
    )


def _odds(game: Game, conflict: Conflict, gathered: dict[str, int]) -> str:
    total = sum(gathered.values())
    parts = " + ".join(f"{dice} {_SOURCE_NAMES[kind]}" for kind, dice in gathered.items() if dice)
    pool = game.pool_of(conflict.player)
    win, failure = (
        min(pool + pool_change(game, conflict.gamble, won=won), limits.POOL)
        for won in (True, False)
    )
    return lines(
        f"**{n_dice(total)}** · **{percent(total)}** to win",
        small(parts) if parts else None,
        small(f"Pool {pool}: {win} after a win, {failure} after a failure"),
    )


def _answers(table: Table, conflict: Conflict, waiting: list[int]) -> list[str]:
    game = table.game
    if game.ruleset.has_gm:
        if conflict.gift:
            return [f"🎲 The GM gives {n_dice(conflict.gift)}"]
        return [f"⏳ Waiting for {mention(table, gm)} to give 1 to 3 dice" for gm in waiting]
    choices = {ballot.player: ballot.choice for ballot in conflict.ballots}
    offers = {offer.terms.by: offer.terms for offer in conflict.offers}
    answers = []
    for player in (p.id for p in game.players):
        offer = f", offers: {escape(offers[player])}" if player in offers else ""
        if player in choices:
            mark, verb = VOTES[choices[player]]
            answers.append(f"{mark} {mention(table, player)} {verb}{offer}")
        elif player in waiting or offer:
            state = "to vote" if player in waiting else "is away"
            answers.append(f"⏳ {mention(table, player)} {state}{offer}")
    return answers


def _next(table: Table, conflict: Conflict, waiting: list[int], vetoed: bool) -> str:
    roller = mention(table, conflict.player)
    if vetoed:
        return f"**Vetoed.** {roller} must bargain, revise or withdraw."
    if waiting:
        return f"Deadline: {countdown(conflict.wait.deadline)}. After it, {roller} can cast."
    return f"**{roller} can cast now.**"


def _for_the_others(game: Game, conflict: Conflict) -> Controls:
    this = (conflict.id, conflict.revision)
    if game.gm:
        gifts = (Button(f"Give {n}", does("give", *this, n), "success") for n in (1, 2, 3))
        return controls(Caption(small("**GM:** silence gives one die.")), row(*gifts))
    if game.ruleset.has_gm or len(game.players) < 2:
        return ()
    vetoes = "A veto stops" if enough(voters(game, conflict)) == 1 else "Two vetoes stop"
    return controls(
        Caption(small(f"**Others:** lending is free. {vetoes} the roll.")),
        row(
            Button("Lend", does("vote", *this, "lend"), "success"),
            Button("Accept", does("vote", *this, "accept")),
            Button("Veto", does("vote", *this, "veto"), "danger"),
            Button("Bargain", does("offer", *this)),
        ),
    )


def _offers(game: Game, conflict: Conflict) -> Row | Menu | None:
    this = (conflict.id, conflict.revision)
    if len(conflict.offers) == 1:
        return row(Button("Take offer", does("take_offer", *this, conflict.offers[0].id)))
    options = (
        Option(str(offer.terms), offer.id, f"From {game.name_of(offer.terms.by)}")
        for offer in conflict.offers
    )
    return menu("Take offer", does("take_offer", *this), options)


def _gamble_menu(game: Game, conflict: Conflict, other_dice: int) -> Menu | None:
    if not (most := min(game.free_dice(conflict.player) + conflict.gamble, limits.GAMBLE)):
        return None
    options = gamble_options(most, other_dice, conflict.gamble)
    return menu("Gamble", does("gamble", conflict.id, conflict.revision), options)


def _rollers_buttons(conflict: Conflict, *, may_nudge: bool) -> Row | None:
    this = (conflict.id, conflict.revision)
    return row(
        Button("Cast", does("cast", *this), "primary"),
        Button("Revise", does("revise", *this)),
        Button("Withdraw", does("withdraw", *this)),
        when(may_nudge and not conflict.wait.nudged, Button("Nudge", does("nudge", *this))),
    )
