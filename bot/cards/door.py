"""The card of death's door."""

from bot.ui.card import Button, Caption, Card, Option, Tone, controls, lines, menu, paragraphs, row
from bot.ui.controls import does
from bot.ui.markup import character_name, countdown, mention, percent, small
from rules.model import limits
from rules.model.quorum import awaited
from rules.model.state import Door
from rules.model.words import n_dice
from rules.store import Table


def door_card(table: Table, door: Door) -> Card:
    total = sum(stake.dice for stake in door.stakes)
    waiting = awaited(table.game, door)
    stakes = (Option(f"Stake {dice}", dice) for dice in range(limits.GAMBLE + 1))
    return Card(
        head=f"## 💀 {character_name(table, door.player)} is at death’s door",
        body=paragraphs(
            f"**{n_dice(total)}** · **{percent(total)}** to live",
            lines(*_stakes(table, door, waiting), _next(table, door, waiting)),
        ),
        foot=small("Stakes come out of your own Pool and are lost either way. Any 1 lives."),
        controls=controls(
            menu("Stake 0 to 9 of your dice", does("stake", door.id), stakes),
            row(Button("Final roll", does("final_roll", door.id), "primary")),
            # Kept apart, since a slip of the thumb here cannot be undone.
            Caption(small("Or die now, with a last Monologue and no roll.")),
            row(Button("Accept death", does("accept_death", door.id), "danger")),
        ),
        tone=Tone.BLOOD,
    )


def _stakes(table: Table, door: Door, waiting: list[int]) -> list[str]:
    game = table.game
    staked = {stake.player: stake.dice for stake in door.stakes}
    found = []
    for player in (p.id for p in game.present):
        has = game.free_dice(player) + staked.get(player, 0)
        if player in staked:
            found.append(f"🎲 {mention(table, player)} stakes {staked[player]} of {has}")
        elif player in waiting or player == door.player:
            found.append(f"⏳ {mention(table, player)} to stake, with {n_dice(has)}")
    return found


def _next(table: Table, door: Door, waiting: list[int]) -> str:
    dying = mention(table, door.player)
    if door.wait is None:
        return f"The door waits until {dying} is back."
    if waiting:
        return f"Deadline: {countdown(door.wait.deadline)}. After it, {dying} can roll."
    if all(stake.player != door.player for stake in door.stakes):
        return f"**{dying} chooses a stake and makes the final roll, or accepts death.**"
    return f"**{dying} can make the final roll, or accept death.**"
