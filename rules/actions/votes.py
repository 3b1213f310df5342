"""The others' side of a conflict: votes and offers, or the GM's dice."""

from rules.actions.intentions import OnConflict
from rules.actions.step import KeepsUndo, Step
from rules.model import limits
from rules.model.base import find, without
from rules.model.events import ConflictChanged, Voted
from rules.model.phrases import N_, _, listed
from rules.model.refusals import NotAllowed, NotFound, OutOfDate, check_limit, check_range
from rules.model.state import Ballot, Choice, Conflict, Due, Offer
from rules.model.text import Remark


class OnAnothersConflict(OnConflict, KeepsUndo):
    """An answer to a conflict: the one named, or `roller`'s, or the only one open or here."""

    roller: int | None = None
    place: int = 0

    def anothers(self, step: Step) -> Conflict:
        conflict = self.named(step) or self._meant(step)
        if conflict.player == step.by:
            raise NotAllowed(
                _("This is your own roll. The others answer it, and you gamble and cast.")
            )
        return conflict

    def votable(self, step: Step) -> Conflict:
        if step.game.ruleset.has_gm:
            raise NotAllowed(
                _(
                    "{rules} has no votes. The GM gives 1 to {limit} dice on the card.",
                    rules=step.game.ruleset.title,
                    limit=limits.GIFT,
                )
            )
        return self.anothers(step)

    def _meant(self, step: Step) -> Conflict:
        game = step.game
        matching = [c for c in game.conflicts if self.roller in (None, c.player)]
        if not matching and self.roller is None:
            raise NotFound(_("Nobody has a conflict open, so there is nothing to vote on."))
        if not matching:
            raise NotFound(_("That player has no conflict open, so there is nothing to vote on."))
        votable = [c for c in matching if c.player != step.by] or matching
        meant = [c for c in votable if c.place == self.place] or votable
        if len(meant) > 1:
            names = listed(game.name_of(conflict.player) for conflict in meant)
            raise NotFound(
                _("{names} each have a conflict open. Name the player you mean.", names=names)
            )
        return meant[0]


class Vote(OnAnothersConflict):
    """Lend a Story die, accept without lending, or veto. A vote can change until the cast."""

    choice: Choice

    def apply(self, step: Step) -> None:
        conflict = self.votable(step)
        earlier = next((b.choice for b in conflict.ballots if b.player == step.by), None)
        # "I veto, unless…" is an offer and a first vote, in either order. Any later vote ends it.
        ends_offer = self.choice == "lend" or earlier not in (None, self.choice)
        offers = tuple(
            offer
            for offer in conflict.offers
            if offer.terms.by != step.by or (offer.revision == conflict.revision and not ends_offer)
        )
        bargains = tuple(b for b in conflict.bargains if b.by != step.by or self.choice == "lend")
        voted = conflict if earlier == self.choice else _with_ballot(conflict, step.by, self.choice)
        step.save(voted.but(offers=offers, bargains=bargains))
        step.emit(Voted(conflict=conflict.id, choice=self.choice))


class MakeOffer(OnAnothersConflict):
    """Offer a die for a smaller prize or a worse failure, in place of one's earlier offer.

    A die that is lent already is taken back, with any bargain that bought it.
    """

    terms: str
    due: Due = "either"

    def apply(self, step: Step) -> None:
        conflict = self.votable(step)
        if step.by in conflict.voted("lend"):
            bargains = tuple(terms for terms in conflict.bargains if terms.by != step.by)
            conflict = _with_ballot(conflict, step.by, "accept").but(bargains=bargains)
        kept = tuple(offer for offer in conflict.offers if offer.terms.by != step.by)
        refusal = N_("A conflict holds {limit} offers and bargains at most. Vote instead.")
        check_limit(len(kept) + len(conflict.bargains) + 1, limits.BARGAINS, refusal)
        terms = Remark.write(self.terms, step.by)
        offer = Offer(id=step.new_id(), terms=terms, revision=conflict.revision, due=self.due)
        step.save(conflict.but(offers=(*kept, offer)))
        step.emit(ConflictChanged(change="offered", conflict=conflict.id))


class TakeOffer(OnConflict, KeepsUndo):
    """Take an offer: it joins the intention, its author lends, and the other votes stand."""

    offer: int

    def apply(self, step: Step) -> None:
        conflict = self.own(step)
        if (offer := find(conflict.offers, self.offer)) is None:
            raise OutOfDate(_("That offer has been changed, taken or withdrawn."))
        step.save(
            _with_ballot(conflict, offer.terms.by, "lend", offer.due).but(
                offers=without(conflict.offers, offer.id),
                bargains=(*conflict.bargains, offer.terms),
            )
        )
        step.emit(ConflictChanged(change="bargained", conflict=conflict.id))


class Give(OnAnothersConflict):
    """The GM gives a roll 1 to 3 dice."""

    dice: int

    def apply(self, step: Step) -> None:
        if step.by != step.game.gm:
            raise NotAllowed(_("Only a GM gives dice."))
        conflict = self.anothers(step)
        check_range(
            self.dice, 1, limits.GIFT, N_("The GM’s dice can be {least} to {most}, not {value}.")
        )
        step.save(conflict.but(gift=self.dice))
        step.emit(ConflictChanged(change="given", conflict=conflict.id))


def _with_ballot(conflict: Conflict, player: int, choice: Choice, due: Due = "either") -> Conflict:
    kept = (ballot for ballot in conflict.ballots if ballot.player != player)
    return conflict.but(ballots=(*kept, Ballot(player=player, choice=choice, due=due)))
