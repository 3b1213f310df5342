"""How every card names a player, a character and a Pool's change."""

from collections.abc import Iterable

from bot.ui.card import lines
from bot.ui.markup import escape
from rules.model.phrases import N_, _, listed
from rules.model.state import PoolMove
from rules.store import Table


def player_name(table: Table, player: int) -> str:
    for account, known in table.players.items():
        if known == player:
            return f"<@{account}>"
    return escape(table.game.name_of(player))


def player_names(table: Table, players: Iterable[int]) -> str:
    return listed(player_name(table, player) for player in players)


def accounts(table: Table, players: Iterable[int]) -> tuple[int, ...]:
    wanted = set(players)
    return tuple(account for account, player in table.players.items() if player in wanted)


def character_name(table: Table, player: int) -> str:
    character = table.game.character_of(player)
    return escape(character.name) if character else player_name(table, player)


def pool_lines(moves: Iterable[PoolMove]) -> str:
    return lines(*map(_pool_line, moves))


def _pool_line(move: PoolMove) -> str:
    template = (
        N_("{name}’s Pool stays at {after}")
        if move.before == move.after
        else N_("{name}’s Pool: {before} → {after}")
    )
    return _(template, name=escape(move.who.name), before=move.before, after=move.after)
