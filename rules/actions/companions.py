"""Companions: players without an account, whom the bot plays beside one or two people."""

from rules.actions.casting import Cast
from rules.actions.characters import CreateCharacter, Ready
from rules.actions.deaths_door import FinalRoll, Stake
from rules.actions.intentions import Declare, Withdraw
from rules.actions.narration import Narrate
from rules.actions.nemeses import AddNemesis, CallNemesis, DefeatNemesis, LetEscape
from rules.actions.scenes import SetScene
from rules.actions.seats import TakesSeat, send_away, take_seat
from rules.actions.step import Action, Step
from rules.actions.votes import MakeOffer, TakeOffer, Vote
from rules.model import limits
from rules.model.base import NOBODY
from rules.model.phrases import _
from rules.model.refusals import NotAllowed, OutOfDate
from rules.model.rulesets import ADVISED_PLAYERS
from rules.model.state import Game, Player
from rules.model.text import Name

_NAMES = ("Wren (bot)", "Moss (bot)")
"""The mark is part of the name, so that it shows on every card and in the book."""

_OPEN_TO_COMPANIONS = (
    *(CreateCharacter, Ready, SetScene, Narrate, Stake, FinalRoll),
    *(Declare, Withdraw, Vote, MakeOffer, TakeOffer, Cast),
    *(AddNemesis, CallNemesis, DefeatNemesis, LetEscape),
)


def check_companion_may(action: Action) -> None:
    is_a_veto = isinstance(action, Vote) and action.choice == "veto"
    if is_a_veto or type(action) not in _OPEN_TO_COMPANIONS:
        raise NotAllowed(_("That is for a person to do, not a companion."))


def room_for_companions(game: Game) -> int:
    if game.ruleset.has_gm or len(game.people) >= ADVISED_PLAYERS:
        return 0
    return min(limits.COMPANIONS - len(game.companions), game.settings.seats - game.seats_taken)


class InviteCompanions(TakesSeat):
    """Seat up to two companions, and the actor too if they have no seat yet."""

    def apply(self, step: Step) -> None:
        take_seat(step, self.player_name)
        game = step.game
        if game.ruleset.has_gm:
            raise NotAllowed(_("A game with a GM has no companions. Ask a friend to join."))
        if len(game.people) >= ADVISED_PLAYERS:
            raise NotAllowed(_("Companions are for one or two people. You are enough to play."))
        if not (room := room_for_companions(game)):
            raise NotAllowed(
                _("The companions are at the table already.")
                if game.companions
                else _("No seat is free for a companion. The host can add seats in the settings.")
            )
        taken = [companion.name.text for companion in game.companions]
        for name in [name for name in _NAMES if name not in taken][:room]:
            number = step.game.last_player + 1
            companion = Player(id=number, name=Name(text=name, by=NOBODY), is_companion=True)
            step.change(players=(*step.game.players, companion), last_player=number)
            step.seat_changed(companion, "joined")


class DismissCompanions(Action):
    """Send the companions away with their knights. Their votes, stakes and rolls are withdrawn."""

    host_needs_seat = False

    def apply(self, step: Step) -> None:
        if not step.game.companions:
            raise OutOfDate(_("The companions have gone already."))
        send_away(step, step.game.companions)
