"""Death's door: its card, and what the channel is told of it."""

from collections.abc import Iterator
from typing import assert_never

from bot.cards.announcement import Announcement
from bot.cards.live import LiveCardOf, Terms, agreeing_to
from bot.cards.names import character_name, player_name
from bot.cards.odds import percent
from bot.ui.card import Button, Caption, Card, Option, Tone, controls, lines, menu, paragraphs, row
from bot.ui.controls import does
from bot.ui.markup import countdown, escape, small
from rules.actions.waits import still_awaited
from rules.model import events, limits
from rules.model.base import find
from rules.model.phrases import N_, _, ngettext
from rules.model.quorum import awaited
from rules.model.state import Door, Game
from rules.store import Table


class DoorCard(LiveCardOf[Door]):
    kind = "door"
    label = N_("Death’s door")
    is_essential = True
    follows_conflicts = True  # A gamble leaves fewer dice to stake.

    def _find(self, game: Game) -> Door | None:
        return find(game.doors, self.number)

    def _draw(self, table: Table, door: Door) -> Card:
        total = sum(stake.dice for stake in door.stakes)
        waiting = awaited(table.game, door)
        stakes = (Option(_("Stake {dice}", dice=dice), dice) for dice in range(limits.GAMBLE + 1))
        return Card(
            head="## 💀 "
            + _("{name} is at death’s door", name=character_name(table.game, door.player)),
            body=paragraphs(
                ngettext(
                    "**{count} die** · **{chance}** to live",
                    "**{count} dice** · **{chance}** to live",
                    total,
                    chance=percent(total),
                ),
                lines(*_stakes(table, door, waiting), _next(table, door)),
            ),
            foot=small(_("Stakes come out of your own Pool and are lost either way. Any 1 lives.")),
            controls=controls(
                menu(
                    _("Stake 0 to {most} of your dice", most=limits.GAMBLE),
                    does("stake", door.id),
                    stakes,
                ),
                row(Button(_("Final roll"), does("final_roll", door.id), "primary")),
                # Kept apart, since a slip of the thumb here cannot be undone.
                Caption(small(_("Or die now, with a last Monologue and no roll."))),
                row(Button(_("Accept death"), does("accept_death", door.id), "danger")),
            ),
            tone=Tone.BLOOD,
        )

    def _terms(self, game: Game, door: Door) -> Terms:
        dying = (door.player, door.wait.began.timestamp() if door.wait else None)
        stakes = tuple(sorted((stake.player, stake.dice) for stake in door.stakes if stake.dice))
        return agreeing_to(dying, "stake", "accept_death") | agreeing_to(
            (dying, stakes), "final_roll"
        )


def announce(news: Announcement, event: events.DoorChanged) -> None:
    card, name = DoorCard(event.door), escape(event.who.name)
    match event.change:
        case "staked":
            news.update(card, _("{player} sets a stake for {name}.", player=news.actor, name=name))
        case "opened" | "reopened":
            if door := find(news.game.doors, event.door):
                news.post(card)
                stakers = [door.player, *awaited(news.game, door)] if door.wait else []
                call = _("What will you stake for {name}?", name=name)
                news.fetch(stakers, call, card, door.place)
        case _:
            assert_never(event.change)


def call_to_the_door(news: Announcement, door: Door, event: events.Called) -> None:
    name = character_name(news.game, door.player)
    if event.reason == "reminder" and door.wait:
        text = _(
            "A reminder that {name}’s final roll is waiting for you. The wait ends {time}.",
            name=name,
            time=countdown(door.wait.deadline),
        )
    else:
        text = _("{name}’s final roll is ready to cast.", name=name)
    news.fetch(event.players, text, DoorCard(door.id), door.place, buried=True)


def _stakes(table: Table, door: Door, waiting: list[int]) -> Iterator[str]:
    game = table.game
    staked = {stake.player: stake.dice for stake in door.stakes}
    for player in (p.id for p in game.present):
        name, has = player_name(table.game, player), game.free_dice(player) + staked.get(player, 0)
        if player in staked:
            yield "🎲 " + _(
                "{player} stakes {dice} of {pool}", player=name, dice=staked[player], pool=has
            )
        elif player in waiting and door.wait and door.wait.run_out:
            yield "⌛ " + _("{player} has not staked", player=name)
        elif player in waiting or player == door.player:
            yield "⏳ " + ngettext(
                "{player} to stake, with {count} die",
                "{player} to stake, with {count} dice",
                has,
                player=name,
            )


def _next(table: Table, door: Door) -> str:
    dying = player_name(table.game, door.player)
    if door.wait is None:
        return _("The door waits until {player} is back.", player=dying)
    if still_awaited(table.game, door):
        deadline = countdown(door.wait.deadline)
        return _("Deadline: {time}. After it, {player} can roll.", time=deadline, player=dying)
    if all(stake.player != door.player for stake in door.stakes):
        return _(
            "**{player} chooses a stake and makes the final roll, or accepts death.**", player=dying
        )
    return _("**{player} can make the final roll, or accept death.**", player=dying)
