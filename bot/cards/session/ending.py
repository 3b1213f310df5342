"""The question before a session or a game ends, which names all that would end with it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import buttons
from bot.cards.live import PrivateCardOf, Terms, agreeing_to
from bot.cards.names import character_name, nemesis_name
from bot.cards.refusal import question_card
from bot.ui.card import Button, Card, lines, rows
from bot.ui.controls import does
from bot.ui.markup import escape
from rules.model.phrases import N_, _, listed, ngettext
from rules.model.rulesets import TOP_UP
from rules.model.state import Game, Moment, Result
from rules.store import Table

_UNTOLD_NAMED = 3


class EndingQuestion(PrivateCardOf[Game]):
    kind = "ending"
    label = N_("The session’s end")
    offers_the_end = True

    def _find(self, game: Game) -> Game:
        return game

    def _draw(self, table: Table, game: Game) -> Card:
        return question_card(
            _("End session {session} for everyone?", session=game.session),
            lines(
                _("Any Pool below {pool} dice is topped up to {pool}.", pool=TOP_UP), *_costs(game)
            ),
            Button(_("End session"), does("end_session", game.session), "primary"),
            buttons.write_up(game.session),
        )

    def _more(self, table: Table, game: Game, player: int) -> Card:
        card = super()._more(table, game, player)
        if player != game.host or not self.offers_the_end:
            return card
        for_good = Button(_("End the whole game"), does("ask_end_game"))
        return replace(card, controls=(*card.controls, *rows(for_good)))

    def _terms(self, game: Game, subject: Game) -> Terms:
        yield agreeing_to(tuple(_costs(game)), "end_session")


class UnendedQuestion(EndingQuestion):
    kind = "unended"
    offers_the_end = False

    def _draw(self, table: Table, game: Game) -> Card:
        return question_card(
            _("Session {session} was never ended. End it first?", session=game.session),
            lines(
                _("Any Pool below {pool} dice is topped up to {pool}.", pool=TOP_UP), *_costs(game)
            ),
            Button(_("End session"), does("end_session", game.session), "primary"),
            Button(_("Stay in session {session}", session=game.session), does("carry_on")),
        )


def end_question(game: Game, recent: Sequence[Result | Moment]) -> Card:
    untold = [each.roll for each in recent if isinstance(each, Result) and each.is_untold]
    names = [f"{escape(roll.who.name)} ({_(roll.facts.label)})" for roll in untold]
    if names[_UNTOLD_NAMED:]:
        names = [*names[-_UNTOLD_NAMED:], _("earlier results")]
    return question_card(
        _("End {game} for good?", game=escape(game.name)),
        lines(
            _("That ends the whole game, not only this session: nobody can roll in it again."),
            _("📖 Still untold, though that can wait: {names}.", names=listed(names))
            if names
            else None,
            _(
                "Its chronicle is kept, and you can still write in it. To stop for tonight, "
                "use `/poolaris session end` instead."
            ),
        ),
        Button(_("End game"), does("end_game"), "danger"),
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
    """The untold results by name, or their count if they are many or not in the snapshot."""
    at_hand = [result.roll for result in game.results if result.is_untold]
    count = len({*game.untold, *(roll.id for roll in at_hand)})
    if count > min(len(at_hand), _UNTOLD_NAMED):
        return [ngettext("{count} result", "{count} results", count)]
    return [f"{escape(roll.who.name)} ({_(roll.facts.label)})" for roll in at_hand]
