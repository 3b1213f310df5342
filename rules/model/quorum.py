"""Who "the others" are for a roll, and how many of them are enough."""

from collections.abc import Collection

from rules.model.state import Conflict, Door, Game, Result


def others(game: Game, roller: int, voters: Collection[int] = ()) -> list[int]:
    """The players who judge a roll, in seat order. Where there is a GM, that is the GM alone."""
    seats = [p for p in game.players if p.id == game.host] if game.ruleset.has_gm else game.players
    return [p.id for p in seats if p.id != roller and (not p.away or p.id in voters)]


def enough(of_the_others: Collection[int]) -> int:
    return 2 if len(of_the_others) > 1 else 1


def voters(game: Game, conflict: Conflict) -> list[int]:
    """The players who count towards enough vetoes."""
    voted = [ballot.player for ballot in conflict.ballots]
    late = conflict.wait.latecomers
    asked = _people(game, others(game, conflict.player, voted))
    return [p for p in asked if p in voted or p not in late]


def judges(game: Game, result: Result) -> list[int]:
    return _people(game, others(game, result.roller, result.voters + result.objectors))


def _people(game: Game, players: list[int]) -> list[int]:
    companions = [companion.id for companion in game.companions]
    return [player for player in players if player not in companions]


def is_vetoed(game: Game, conflict: Conflict) -> bool:
    vetoes = conflict.voted("veto")
    return bool(vetoes) and len(vetoes) >= enough(voters(game, conflict))


def awaited(game: Game, subject: Conflict | Door) -> list[int]:
    """The players who have yet to answer a vote or a call for stakes."""
    if subject.wait is None:
        return []
    if isinstance(subject, Conflict):
        asked = others(game, subject.player) if subject.gift is None else []
        answered = [ballot.player for ballot in subject.ballots]
    else:
        asked = [player.id for player in game.present if player.in_play]
        answered = [stake.player for stake in subject.stakes]
    excused = {subject.player, *subject.wait.latecomers, *answered}
    return [player for player in asked if player not in excused]


def listeners(game: Game, teller: int) -> list[int]:
    return [player.id for player in game.people if not player.away and player.id != teller]
