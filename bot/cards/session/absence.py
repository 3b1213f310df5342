"""The question before marking others away, where that would take something off the table."""

from collections.abc import Collection

from bot.cards.names import player_names
from bot.cards.refusal import question_card
from bot.ui.card import Button, Card, lines
from bot.ui.controls import digest, does
from rules.model.phrases import N_, _
from rules.model.state import Game


def costs_of_absence(game: Game, absent: Collection[int]) -> tuple[str, ...]:
    """What marking these players away would cancel, and their return would not restore."""
    at_a_door = [player for player in absent if (door := game.door_of(player)) and door.stakes]
    gambles = {conflict.player: conflict.gamble for conflict in game.conflicts}
    concerned = {
        N_("The open conflict of {names} is withdrawn, with its votes."): [
            player for player in absent if player in gambles
        ],
        N_("The stakes and pledges of {names} are handed back."): [
            player for player in absent if game.set_aside(player) > gambles.get(player, 0)
        ],
        N_("All that is staked on the life of {names} is handed back."): at_a_door,
    }
    return tuple(
        _(cost, names=player_names(game, players)) for cost, players in concerned.items() if players
    )


def absence_question(game: Game, absent: Collection[int], yes: Button) -> Card:
    """The confirmation. The button `yes` gains a digest of the costs as its last argument."""
    costs = costs_of_absence(game, absent)
    agreeing = does(yes.control.verb, *yes.control.arguments, digest(costs))
    return question_card(
        _("Mark {names} away?", names=player_names(game, absent)),
        lines(*costs),
        Button(yes.label, agreeing, "danger"),
    )
