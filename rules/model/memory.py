"""Which results a game keeps at hand. Any other is recalled from the journal when it is wanted."""

from collections.abc import Callable

from rules.model import limits
from rules.model.attention import is_by_post
from rules.model.base import put, without
from rules.model.state import Game, Moment, Result


def remembering(game: Game, result: Result | Moment) -> Game:
    if isinstance(result, Moment):
        return game.but(moments=put(game.moments, result)[-limits.MOMENTS :])
    results = put(game.results, result)
    if len(results) > limits.RESULTS:
        least_needed = next((each for each in results[:-1] if each.has_expired), results[0])
        results = without(results, least_needed.id)
    return game.but(results=results)


def counting_untold(game: Game, result: Result) -> Game:
    is_counted = result.is_untold and result.session == game.session
    if is_counted == (result.id in game.untold):
        return game
    return game.but(untold=tuple(sorted({*game.untold} ^ {result.id}))[-limits.UNTOLD :])


def recalling(game: Game, past: Result | Moment | None) -> Game:
    """The game with a past result put back, unless it holds that one, which is never older."""
    return game if past is None or game.tellable(past.id) else remembering(game, past)


def expiring(game: Game, is_over: Callable[[Result], bool]) -> Game:
    results = [r.but(has_expired=True) if is_over(r) else r for r in game.results]
    asked_for = [r.id for r in results if r.has_expired and is_owed(game, r)][-limits.OWED :]
    kept = tuple(r for r in results if not r.has_expired or r.id in asked_for)
    return game.but(results=kept, moments=())


def is_owed(game: Game, result: Result) -> bool:
    """Whether a result's narrator is still asked for it: by post, or if it was passed on."""
    is_wanted = is_by_post(game) or result.passed_in == game.session
    return is_wanted and result.is_untold and game.seated(result.narrator) is not None


def is_asked_for(game: Game, result: Result) -> bool:
    return is_owed(game, result) if result.has_expired else result.is_untold
