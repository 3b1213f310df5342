"""The conflict card: the intention, the votes, the odds, and who is waited for."""

from collections.abc import Sequence

from bot.cards import buttons
from bot.cards.conflict.intention import deal, facing, gathered, intention_of, odds_of
from bot.cards.live import LiveCardOf, Terms, agreeing_to
from bot.cards.more import more_card
from bot.cards.names import character_name, player_name, player_names
from bot.cards.odds import percent
from bot.ui.card import (
    Beside,
    Button,
    Card,
    Menu,
    Option,
    Row,
    Tone,
    controls,
    line,
    lines,
    menu,
    row,
    rows,
    when,
)
from bot.ui.controls import Control, does
from bot.ui.form import as_typed
from bot.ui.markup import countdown, small
from rules.actions.casting import named_trait
from rules.actions.waits import is_stalled, still_awaited
from rules.model import limits
from rules.model.base import find
from rules.model.phrases import N_, _, cached_by_language, joined, ngettext
from rules.model.quorum import awaited, enough, is_vetoed, voters
from rules.model.state import Choice, Conflict, Game, Offer
from rules.store import Table

VOTE_MARKS: dict[Choice, str] = {"lend": "🎲", "accept": "✅", "veto": "⛔"}


class ConflictCard(LiveCardOf[Conflict]):
    kind = "conflict"
    label = N_("A conflict")
    is_essential = True
    is_linked_to = True
    follows_conflicts = True

    def _find(self, game: Game) -> Conflict | None:
        return find(game.conflicts, self.number)

    def _draw(self, table: Table, conflict: Conflict) -> Card:
        game, vetoed = table.game, is_vetoed(table.game, conflict)
        has_voters = not game.ruleset.has_gm and _has_voters(game, conflict)
        is_a_persons = not game.is_companion(conflict.player)
        bargain = Button(_("Bargain"), does("offer", conflict.id, conflict.revision))
        dice = sum((by_source := gathered(game, conflict)).values())
        teaches = game.has_newcomers and not vetoed and not conflict.offers
        return Card(
            head=lines(
                intention_of(game, conflict),
                facing(game.encounter_at(conflict.place)),
                odds_of(game, conflict, by_source),
                answers_so_far(game, conflict),
                _next(game, conflict, dice, vetoed),
                _several_offers(game, conflict),
            ),
            foot=small(_tip(game, conflict)) if teaches else "",
            controls=controls(
                *_taking_offers(game, conflict),
                answer_buttons(game, conflict),
                gamble_menu(game, conflict, dice) if is_a_persons else None,
                row(
                    when(is_a_persons, rollers_button(game, conflict)),
                    when(has_voters, bargain),
                    buttons.more(self),
                ),
            ),
            tone=Tone.BLOOD if vetoed else Tone.NIGHT,
        )

    def _more(self, table: Table, conflict: Conflict, player: int) -> Card:
        game, this = table.game, (conflict.id, conflict.revision)
        own, waiting = player == conflict.player, still_awaited(game, conflict)
        may_nudge = own and waiting and not conflict.wait.nudged and not is_vetoed(game, conflict)
        return more_card(
            game,
            player,
            _pool_after(game, conflict),
            when(own, Button(_("Revise"), does("revise", *this))),
            when(own, Button(_("Withdraw"), does("withdraw", *this))),
            when(may_nudge, Button(_("Nudge"), does("nudge", *this))),
            when(not own and is_stalled(game, conflict), buttons.mark_away(conflict.player)),
            buttons.call_nemesis(game),
        )

    def _terms(self, game: Game, conflict: Conflict) -> Terms:
        trait = named_trait(game, conflict)
        texts = (conflict.want, conflict.avoid, trait.name if trait else None, *conflict.bargains)
        intention = (conflict.player, conflict.wait.began.timestamp(), *map(as_typed, texts))
        # Votes leave out each other and the gamble, so that two at once never refuse each other.
        verbs = ("vote", "give", "offer", "gamble", "revise", "withdraw", "nudge")
        yield agreeing_to(intention, *verbs)
        offers = tuple((offer.terms.text, offer.due) for offer in conflict.offers)
        yield agreeing_to((intention, offers), "take_offer")
        yield agreeing_to((intention, *gathered(game, conflict).values()), "cast")

    def _close(self, table: Table, conflict: Conflict, after: Game) -> Card:
        template = (
            N_("{name}’s conflict is cast.")
            if find(after.results, conflict.id)
            else N_("{name}’s conflict is withdrawn.")
        )
        said = small(_(template, name=character_name(table.game, conflict.player)))
        if table.game.is_companion(conflict.player) and is_vetoed(table.game, conflict):
            return Card(said, controls=rows(buttons.new_scene(after, conflict.id, "primary")))
        return line(said)


def _has_voters(game: Game, conflict: Conflict) -> bool:
    return any(person.id != conflict.player for person in game.people)


def answer_buttons(game: Game, conflict: Conflict) -> Row | None:
    this = (conflict.id, conflict.revision)
    if game.gm:
        return row(
            *(
                Button(_("Give {dice}", dice=dice), does("give", *this, dice), "success")
                for dice in range(1, limits.GIFT + 1)
            )
        )
    if game.ruleset.has_gm or not _has_voters(game, conflict):
        return None
    return _vote_buttons(*this)


@cached_by_language
def _vote_buttons(conflict: int, revision: int) -> Row | None:
    return row(
        Button(_("Lend"), does("vote", conflict, revision, "lend"), "success"),
        Button(_("Accept"), does("vote", conflict, revision, "accept")),
        Button(_("Veto"), does("vote", conflict, revision, "veto"), "danger"),
    )


def rollers_button(game: Game, conflict: Conflict) -> Button:
    this = (conflict.id, conflict.revision)
    if is_vetoed(game, conflict):
        return Button(_("Revise"), does("revise", *this), "primary")
    return Button(_("Cast"), does("cast", *this), "primary")


def offer_beside(game: Game, conflict: Conflict, offer: Offer) -> Beside:
    return Beside(f"💬 {_offered(game, offer)}", Button(_("Take offer"), _taking(conflict, offer)))


def _several_offers(game: Game, conflict: Conflict) -> str:
    """Numbered offers, if there are several: a button beside each would fill a phone."""
    numbered = enumerate(conflict.offers if conflict.offers[1:] else (), start=1)
    return lines(*(f"💬 **{number}** · {_offered(game, offer)}" for number, offer in numbered))


def _taking_offers(game: Game, conflict: Conflict) -> Sequence[Beside | Row]:
    if len(conflict.offers) == 1:
        return [offer_beside(game, conflict, conflict.offers[0])]
    numbered = enumerate(conflict.offers, start=1)
    taking = (Button(_("Take offer {number}", number=n), _taking(conflict, o)) for n, o in numbered)
    return rows(*taking)


def _offered(game: Game, offer: Offer) -> str:
    author = player_name(game, offer.terms.by)
    return _("{player} offers: {terms}", player=author, terms=deal(offer.terms, offer.due))


def _taking(conflict: Conflict, offer: Offer) -> Control:
    return does("take_offer", conflict.id, conflict.revision, offer.id)


def answers_so_far(game: Game, conflict: Conflict) -> str | None:
    return _gift(game, conflict) if game.ruleset.has_gm else _votes(game, conflict)


def _gift(game: Game, conflict: Conflict) -> str | None:
    if not (waiting := awaited(game, conflict)):
        return None
    if conflict.wait.run_out:
        return "⌛ " + _("No answer from the GM, so one die")
    return "⏳ " + _("{player} to give dice", player=player_names(game, waiting))


def _votes(game: Game, conflict: Conflict) -> str:
    parts = [
        f"{mark} {_voted(choice, len(cast), _names(game, cast))}"
        for choice, mark in VOTE_MARKS.items()
        if (cast := conflict.voted(choice))
    ]
    if waiting := awaited(game, conflict):
        template = (
            N_("⌛ no vote from {players}") if conflict.wait.run_out else N_("⏳ {players} to vote")
        )
        parts.append(_(template, players=_names(game, waiting)))
    return " · ".join(parts)


def _voted(choice: Choice, count: int, players: str) -> str:
    match choice:
        case "lend":
            return ngettext("{players} lends", "{players} lend", count, players=players)
        case "accept":
            return ngettext("{players} accepts", "{players} accept", count, players=players)
        case "veto":
            return ngettext("{players} vetoes", "{players} veto", count, players=players)


def _names(game: Game, players: list[int]) -> str:
    """Names in seat order, so that they keep their places as votes come in."""
    return player_names(game, (p.id for p in game.players if p.id in players))


def _next(game: Game, conflict: Conflict, dice: int, vetoed: bool) -> str:
    roller = player_name(game, conflict.player)
    if vetoed:
        template = (
            N_("**Vetoed.** {player} can take an offer, revise or withdraw.")
            if conflict.offers
            else N_("**Vetoed.** {player} can revise, withdraw or ask for a bargain.")
        )
        return _(template, player=roller)
    if game.is_companion(conflict.player) and (game.is_solo or not still_awaited(game, conflict)):
        return _("**{player} casts once you have voted.**", player=roller)
    if still_awaited(game, conflict):
        template = (
            N_("Revised. The wait ends {time}.")
            if conflict.revision
            else N_("The wait ends {time}.")
        )
        return small(_(template, time=countdown(conflict.wait.deadline)))
    if dice or not game.free_dice(conflict.player):
        return _("**{player} can cast now.**", player=roller)
    return _("**{player} can cast now,** but with no dice it fails. Gamble some.", player=roller)


def _tip(game: Game, conflict: Conflict) -> str:
    if game.ruleset.has_gm:
        answers = _("The GM gives 1 to {most} dice.", most=limits.GIFT)
    elif not (bench := voters(game, conflict)):
        answers = None
    elif enough(bench) == 1:
        answers = _("Lend adds a die, free. A veto stops the roll.")
    else:
        answers = _("Lend adds a die, free. Two vetoes stop the roll.")
    if game.is_companion(conflict.player):
        return answers or ""
    roller = player_name(game, conflict.player)
    return joined([answers, _("{player} gambles and casts: any 1 wins.", player=roller)])


def _pool_after(game: Game, conflict: Conflict) -> str:
    pool = game.pool_of(conflict.player)
    ruleset = game.ruleset
    win, failure, guided = (
        min(pool + ruleset.pool_change(outcome, conflict.gamble), limits.POOL)
        for outcome in ("victory", ruleset.with_a_six, ruleset.with_neither)
    )
    template = (
        N_(
            "{name}’s Pool is **{pool}**: {win} after a win, {failure} after a defeat, "
            "{guided} after a Guided Event."
        )
        if ruleset.has_guided_events
        else N_("{name}’s Pool is **{pool}**: {win} after a win, {failure} after a failure.")
    )
    return _(
        template,
        name=character_name(game, conflict.player),
        pool=pool,
        win=win,
        failure=failure,
        guided=guided,
    )


def gamble_menu(game: Game, conflict: Conflict, in_all: int) -> Menu | None:
    if not (free := game.free_dice(conflict.player) + conflict.gamble):
        return None
    options = _gambles(free, in_all - conflict.gamble, conflict.gamble)
    return menu(_("Gamble"), does("gamble", conflict.id, conflict.revision), options)


@cached_by_language
def _gambles(free: int, others: int, chosen: int) -> tuple[Option, ...]:
    options = []
    for dice in range(min(free, limits.GAMBLE) + 1):
        chance = percent(others + dice)
        label = _("Gamble {dice} of {free} · {chance}", dice=dice, free=free, chance=chance)
        in_all = ngettext("{count} die in all", "{count} dice in all", others + dice)
        options.append(Option(label, dice, in_all, chosen=dice == chosen))
    return tuple(options)
