"""How every card names a player, a character, a Nemesis and a Pool's change."""

from collections.abc import Iterable, Sequence

from bot.ui.card import lines
from bot.ui.markup import escape, small
from rules.model.names import Named, title
from rules.model.phrases import N_, _, joined, listed
from rules.model.state import Foe, Game, Nemesis, PoolMove


def player_name(game: Game, player: int) -> str:
    """A player's name as text: a mention that does not ping may show on a phone as a number."""
    return escape(game.name_of(player))


def player_names(game: Game, players: Iterable[int]) -> str:
    return listed(player_name(game, player) for player in players)


def character_name(game: Game, player: int) -> str:
    character = game.character_of(player)
    return escape(character.name) if character else player_name(game, player)


def nemesis_name(nemesis: Named) -> str:
    """A Nemesis's name as commands take it, which also tells erased ones apart."""
    return escape(title(nemesis))


def name_and_bonus(nemesis: Nemesis | Foe) -> str:
    return f"{nemesis_name(nemesis)} +{nemesis.bonus}"


def nemeses_in_a_line(nemeses: Sequence[Nemesis], rest: str | None = None) -> str:
    return small("👁️ " + joined([*map(name_and_bonus, nemeses), rest], " · ")) if nemeses else ""


def pool_lines(moves: Sequence[PoolMove]) -> str:
    """A line for each Pool change. “Stays at” is said only of a Pool that never moved."""
    moved = {move.who.character for move in moves if move.before != move.after}
    shown = (m for m in moves if m.before != m.after or m.who.character not in moved)
    return lines(*map(_pool_line, shown))


def _pool_line(move: PoolMove) -> str:
    template = (
        N_("{name}’s Pool stays at {after}")
        if move.before == move.after
        else N_("{name}’s Pool: {before} → {after}")
    )
    return _(template, name=escape(move.who.name), before=move.before, after=move.after)
