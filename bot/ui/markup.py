"""Discord's markup: keeping players' text out of it, and the small pieces that cards share."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from rules.model.dice import chance
from rules.model.state import PoolMove
from rules.model.words import listed
from rules.store import Table

_MARKUP = re.compile(
    r"[\\*_~`|\[\]<@#]"  # anywhere
    r"|:(?=[/\w+-])"  # an address or an :emoji:
    r"|&(?=#|\w{1,32};)"  # an entity
    r"|^[>+=-]",  # a quote, list or rule
    re.MULTILINE,
)
_LIST_NUMBER = re.compile(r"^\d{1,9}(?=[.)])", re.MULTILINE)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]")


def escape(text: object) -> str:
    """Show a text as it was typed, and keep it from formatting or reordering what is around it."""
    escaped = _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", str(text)))
    if "\n" not in escaped and _RIGHT_TO_LEFT.search(escaped):
        return f"\u2068{escaped}\u2069"
    return escaped


def accounts(table: Table, players: Iterable[int]) -> tuple[int, ...]:
    wanted = set(players)
    return tuple(account for account, player in table.players.items() if player in wanted)


def mention(table: Table, player: int) -> str:
    for account, known in table.players.items():
        if known == player:
            return f"<@{account}>"
    return escape(table.game.name_of(player))


def mentions(table: Table, players: Iterable[int]) -> str:
    return listed(mention(table, player) for player in players)


def character_name(table: Table, player: int) -> str:
    character = table.game.character_of(player)
    return escape(character.name) if character else mention(table, player)


def countdown(moment: datetime) -> str:
    return f"<t:{int(moment.timestamp())}:R>"


@lru_cache(maxsize=128)
def percent(dice: int) -> str:
    """The chance to win, which is never rounded up to a certainty."""
    figure = f"{float(100 * chance(dice)):.2f}"
    return "over 99.99%" if figure == "100.00" else f"{figure}%"


def pool_lines(moves: Iterable[PoolMove]) -> str:
    return "\n".join(
        f"{escape(move.who.name)}’s Pool: {move.before} → {move.after}"
        if move.before != move.after
        else f"{escape(move.who.name)}’s Pool stays at {move.after}"
        for move in moves
    )


def small(text: str) -> str:
    return f"-# {text}"
