"""The pings to those whom a conflict waits for."""

from bot.cards import buttons
from bot.cards.conflict.card import (
    ConflictCard,
    answer_buttons,
    answers_so_far,
    gamble_menu,
    offer_beside,
    rollers_button,
)
from bot.cards.conflict.intention import bargain_lines, gathered, intention_lines, odds_of, trait_of
from bot.cards.conflict.roll_request import RollRequestCard
from bot.cards.live import LiveCard
from bot.cards.names import character_name, player_name
from bot.cards.pings import PingCard
from bot.ui.card import Card, controls, lines, rows, when
from bot.ui.markup import countdown, small
from rules.actions.waits import is_stalled, still_awaited
from rules.model.attention import is_live
from rules.model.base import find
from rules.model.phrases import N_, _
from rules.model.quorum import is_vetoed
from rules.model.state import Conflict, Game, Offer, RollRequest


class VotePing(PingCard[Conflict]):
    kind = "votecall"
    leads_to = ConflictCard

    def _is_needed(self, game: Game, conflict: Conflict) -> bool:
        return bool(still_awaited(game, conflict)) and not is_vetoed(game, conflict)

    def _awaited(self, game: Game, conflict: Conflict) -> list[int]:
        return still_awaited(game, conflict)

    def _ping(self, game: Game, conflict: Conflict) -> Card:
        if conflict.wait.reminded and not is_live(conflict.wait):
            why = N_("A reminder that {name}’s conflict waits for you. The wait ends {time}.")
        elif conflict.revision:
            why = N_("{name}’s conflict is revised, and waits for you. The wait ends {time}.")
        else:
            why = N_("{name}’s conflict waits for you. The wait ends {time}.")
        name, time = character_name(game, conflict.player), countdown(conflict.wait.deadline)
        terms = lines(intention_lines(conflict.want, conflict.avoid), bargain_lines(conflict))
        return Card(
            _(why, name=name, time=time),
            (lines(terms, small(trait_of(game, conflict)), answers_so_far(game, conflict)),),
            controls=controls(answer_buttons(game, conflict)),
        )


class CastPing(PingCard[Conflict]):
    kind = "castcall"
    leads_to = ConflictCard

    def _is_needed(self, game: Game, conflict: Conflict) -> bool:
        return is_vetoed(game, conflict) or not still_awaited(game, conflict)

    def _ping(self, game: Game, conflict: Conflict) -> Card:
        name = character_name(game, conflict.player)
        is_late = is_stalled(game, conflict)
        next_step = rows(
            rollers_button(game, conflict), when(is_late, buttons.mark_away(conflict.player))
        )
        if is_vetoed(game, conflict):
            return Card(_("{name}’s conflict is vetoed.", name=name), controls=next_step)
        terms = lines(intention_lines(conflict.want, conflict.avoid), bargain_lines(conflict))
        ready = _(
            N_("A reminder that {name}’s conflict is ready to cast.")
            if is_late
            else N_("{name}’s conflict is ready to cast."),
            name=name,
        )
        dice = gathered(game, conflict)
        odds, gamble = (
            odds_of(game, conflict, dice),
            gamble_menu(game, conflict, sum(dice.values())),
        )
        return Card(ready, (terms, odds), controls=controls(gamble, *next_step))


class OfferPing(PingCard[tuple[Conflict, Offer]]):
    kind = "offercall"
    leads_to = ConflictCard

    def _find(self, game: Game) -> tuple[Conflict, Offer] | None:
        found = ((c, offer) for c in game.conflicts if (offer := find(c.offers, self.number)))
        return next(found, None)

    def is_about(self, card: LiveCard | None) -> bool:
        """This ping is numbered by its offer, so it may be about any conflict."""
        return isinstance(card, ConflictCard)

    def _card(self, offered: tuple[Conflict, Offer]) -> LiveCard:
        return ConflictCard(offered[0].id)

    def _ping(self, game: Game, offered: tuple[Conflict, Offer]) -> Card:
        text, take = offer_beside(game, *offered)
        why = _("{name}’s conflict has an offer.", name=character_name(game, offered[0].player))
        return Card(why, (text,), controls=rows(take))


class RollRequestPing(PingCard[RollRequest]):
    kind = "summonscall"
    leads_to = RollRequestCard

    def _ping(self, game: Game, request: RollRequest) -> Card:
        return Card(_("{player} is waiting for you to roll.", player=player_name(game, request.by)))
