"""The card of death's door, and the questions that guard it."""

from collections.abc import Iterator

from bot.cards.live import LiveCardOf, Terms, agreeing_to
from bot.cards.names import character_name, player_name
from bot.cards.odds import percent
from bot.cards.refusal import question_card
from bot.ui.card import Button, Card, Menu, Option, Tone, controls, lines, menu, row
from bot.ui.controls import does
from bot.ui.markup import countdown, escape, small
from rules.actions.waits import still_awaited
from rules.model import limits
from rules.model.base import find
from rules.model.phrases import N_, _, listed, ngettext
from rules.model.quorum import awaited
from rules.model.state import Door, Game, Result, share_of
from rules.store import Table


class DoorCard(LiveCardOf[Door]):
    kind = "door"
    label = N_("Death’s door")
    is_essential = True
    is_linked_to = True
    follows_conflicts = True  # A gamble leaves fewer dice to stake.

    def _find(self, game: Game) -> Door | None:
        return find(game.doors, self.number)

    def _draw(self, table: Table, door: Door) -> Card:
        game = table.game
        return Card(
            head="### 💀 " + _("{name} is at death’s door", name=character_name(game, door.player)),
            body=(lines(chance_to_live(door), *_stakes(game, door), _next(game, door)),),
            foot=small(
                _(
                    "Stake dice from your own Pool. They are lost either way, and any 1 saves "
                    "this life."
                )
            ),
            controls=controls(
                stake_menu(game, door),
                row(
                    final_roll_button(door),
                    Button(_("Accept death"), does("accept_death", door.id), "danger"),
                ),
            ),
            tone=Tone.BLOOD,
        )

    def _terms(self, game: Game, door: Door) -> Terms:
        dying = (door.player, door.wait.began.timestamp() if door.wait else None)
        stakes = tuple(sorted((stake.player, stake.dice) for stake in door.stakes if stake.dice))
        yield agreeing_to(dying, "stake", "accept_death", "die")
        yield agreeing_to((dying, stakes), "final_roll")


def chance_to_live(door: Door) -> str:
    total = sum(stake.dice for stake in door.stakes)
    return ngettext(
        "**{count} die** · {chance} to live",
        "**{count} dice** · {chance} to live",
        total,
        chance=percent(total),
    )


def final_roll_button(door: Door) -> Button:
    return Button(_("Final roll"), does("final_roll", door.id), "primary")


def _most_to_stake(game: Game, door: Door, player: int) -> int:
    character = game.character_of(player)
    if character is None or character.draft:
        return 0
    return min(game.free_dice(player) + share_of(door.stakes, player), limits.GAMBLE)


def stake_menu(game: Game, door: Door) -> Menu | None:
    """The stake menu. Everyone sees the same one, so each option says who can afford it."""
    stakers = (p for p in game.players if p.character and (not p.away or p.id == door.player))
    most = {player.id: _most_to_stake(game, door, player.id) for player in stakers}

    def who_can(dice: int) -> str:
        able = [game.name_of(player) for player in most if most[player] >= dice]
        return (
            _("Anyone can") if len(able) == len(most) else _("Only {players}", players=listed(able))
        )

    options = (
        Option(_("Stake {dice}", dice=dice), dice, who_can(dice))
        for dice in range(max(most.values(), default=0) + 1)
    )
    return menu(_("Stake your dice"), does("stake", door.id), options)


def _stakes(game: Game, door: Door) -> Iterator[str]:
    waiting = awaited(game, door)
    staked = {stake.player: stake.dice for stake in door.stakes}
    for player in (p.id for p in game.present):
        name, most = player_name(game, player), _most_to_stake(game, door, player)
        if player in staked:
            yield "🎲 " + _("{player} stakes {dice}", player=name, dice=staked[player])
        elif player in waiting and door.wait and door.wait.run_out:
            yield "⌛ " + _("{player} has not staked", player=name)
        elif player in waiting or player == door.player:
            yield "⏳ " + _("{player} can stake up to {most}", player=name, most=most)


def _next(game: Game, door: Door) -> str:
    dying = player_name(game, door.player)
    if door.wait is None:
        return _("The final roll waits until {player} is back.", player=dying)
    if still_awaited(game, door):
        deadline = countdown(door.wait.deadline)
        return small(_("The wait ends {time}.", time=deadline))
    if all(stake.player != door.player for stake in door.stakes):
        return _(
            "**{player} chooses a stake and makes the final roll, or accepts death.**", player=dying
        )
    return _("**{player} can make the final roll, or accept death.**", player=dying)


def deadly_question(result: Result) -> Card:
    return question_card(
        _("Put {name} at death’s door?", name=escape(result.roll.who.name)),
        _(
            "They then live only if a final roll shows a 1, and every die staked on it is lost. "
            "This cannot be undone."
        ),
        Button(_("Deadly"), does("court_death", result.id), "danger"),
    )


def death_question(game: Game, door: Door) -> Card:
    return question_card(
        _("Let {name} die?", name=character_name(game, door.player)),
        _(
            "There is no roll, and your friends keep their stakes. You have a last Monologue, and "
            "then make a new character. This cannot be undone."
        ),
        Button(_("Accept death"), does("die", door.id), "danger"),
    )
