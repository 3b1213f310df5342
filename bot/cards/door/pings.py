"""The pings to those whom a final roll waits for."""

from bot.cards.door.card import DoorCard, chance_to_live, final_roll_button, stake_menu
from bot.cards.names import character_name
from bot.cards.pings import PingCard
from bot.ui.card import Card, controls, row
from bot.ui.markup import countdown, small
from rules.actions.waits import still_awaited
from rules.model.attention import is_live
from rules.model.phrases import N_, _
from rules.model.state import Door, Game


class StakePing(PingCard[Door]):
    kind = "stakecall"
    leads_to = DoorCard

    def _is_needed(self, game: Game, door: Door) -> bool:
        is_undecided = all(stake.player != door.player for stake in door.stakes)
        return bool(door.wait and (is_undecided or still_awaited(game, door)))

    def _awaited(self, game: Game, door: Door) -> list[int]:
        return [door.player, *still_awaited(game, door)]

    def _ping(self, game: Game, door: Door) -> Card:
        assert door.wait
        why = (
            N_("A reminder that {name}’s final roll waits for your stake. The wait ends {time}.")
            if door.wait.reminded and not is_live(door.wait)
            else N_("What will you stake for {name}’s life? The wait ends {time}.")
        )
        return Card(
            _(why, name=character_name(game, door.player), time=countdown(door.wait.deadline)),
            (
                chance_to_live(door),
                small(
                    _(
                        "Stake dice from your own Pool. They are lost either way, and any 1 saves "
                        "this life."
                    )
                ),
            ),
            controls=controls(stake_menu(game, door)),
        )


class FinalRollPing(PingCard[Door]):
    kind = "finalcall"
    leads_to = DoorCard

    def _is_needed(self, game: Game, door: Door) -> bool:
        return door.wait is not None and not still_awaited(game, door)

    def _ping(self, game: Game, door: Door) -> Card:
        return Card(
            _("{name}’s final roll is ready to cast.", name=character_name(game, door.player)),
            (chance_to_live(door),),
            controls=controls(stake_menu(game, door), row(final_roll_button(door))),
        )
