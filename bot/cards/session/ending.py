"""The question before a session ends, which names all that would end with it."""

from bot.cards import buttons
from bot.cards.live import PrivateCardOf, Terms, agreeing_to
from bot.cards.names import character_name, nemesis_name
from bot.cards.refusal import question_card
from bot.ui.card import Button, Card, lines
from bot.ui.controls import does
from bot.ui.markup import escape
from rules.model.phrases import N_, _, listed, ngettext
from rules.model.rulesets import TOP_UP
from rules.model.state import Game
from rules.store import Table

_UNTOLD_NAMED = 3


class EndingQuestion(PrivateCardOf[Game]):
    kind = "ending"
    label = N_("The session’s end")

    def _find(self, game: Game) -> Game:
        return game

    def _draw(self, table: Table, game: Game) -> Card:
        return question_card(
            _("End session {session} for everyone?", session=game.session),
            lines(_("Pools below {pool} are topped up.", pool=TOP_UP), *_costs(game)),
            Button(_("End session"), does("end_session", game.session), "primary"),
            buttons.write_up(game.session),
        )

    def _terms(self, game: Game, subject: Game) -> Terms:
        return agreeing_to(tuple(_costs(game)), "end_session")


class UnendedQuestion(EndingQuestion):
    kind = "unended"

    def _draw(self, table: Table, game: Game) -> Card:
        return question_card(
            _("Session {session} was never ended. End it first?", session=game.session),
            lines(_("Pools below {pool} are topped up.", pool=TOP_UP), *_costs(game)),
            Button(_("End session"), does("end_session", game.session), "primary"),
            Button(_("Stay in session {session}", session=game.session), does("carry_on")),
        )


def _costs(game: Game) -> list[str]:
    concerned = {
        N_("💀 At death’s door, and so not topped up: {names}."): [
            character_name(game, door.player) for door in game.doors
        ],
        N_("⚰️ The heirs of {names} can no longer be named."): [*map(nemesis_name, game.fallen)],
        N_("⚔️ The encounter with {names} ends, with no defeat."): [
            nemesis_name(nemesis) for nemesis in game.nemeses if nemesis.encounter is not None
        ],
        N_("📖 Still untold, though that can wait: {names}."): _untold(game),
    }
    return [_(cost, names=listed(names)) for cost, names in concerned.items() if names]


def _untold(game: Game) -> list[str]:
    """By name, if they are few and the game still has each at hand."""
    at_hand = [result.roll for result in game.results if result.is_untold]
    count = len({*game.untold, *(roll.id for roll in at_hand)})
    if count > min(len(at_hand), _UNTOLD_NAMED):
        return [ngettext("{count} result", "{count} results", count)]
    return [f"{escape(roll.who.name)} ({_(roll.facts.label)})" for roll in at_hand]
