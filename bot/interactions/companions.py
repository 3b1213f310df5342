"""Playing the companions' moves, straight after the step that they answer."""

import logging
from functools import partial

from bot.companions.moves import next_move
from bot.interactions.terms import StartOver, check_is_current
from bot.jobs.runner import Jobs
from bot.storage.files import StorageError
from bot.storage.look_ups import the_dead
from rules.engine import Attempt, Engine
from rules.model.refusals import NoGame
from rules.store import Outcome, Table

log = logging.getLogger(__name__)

_MOST_MOVES = 40


async def answers_to(step: Outcome, engine: Engine, jobs: Jobs) -> list[Outcome]:
    """Commit every move that the companions now have. After a fault the clock plays the rest."""
    answers: list[Outcome] = []
    table = step.table
    try:
        while table.game.companions and len(answers) < _MOST_MOVES:
            if (answer := await _play_one(table, step.place, engine, jobs)) is None:
                break
            answers.append(answer)
            table = answer.table
    except (StartOver, NoGame):
        pass  # Whoever overtook this step plays the answers to theirs.
    except StorageError:
        log.warning("a companion's move was not saved", extra={"facts": {"game": table.id}})
    return answers


async def _play_one(table: Table, place: int, engine: Engine, jobs: Jobs) -> Outcome | None:
    game = table.game
    if (move := next_move(game)) and not game.character_of(move.companion):
        move = next_move(game, await jobs.look_up(partial(the_dead, game_id=table.id)))
    if move is None:
        return None
    attempt = Attempt(
        None,
        move.action,
        place=move.place or place,
        precondition=partial(check_is_current, None, game.step),
        thread=move.thread,
        companion=move.companion,
    )
    return await engine.attempt(table.id, attempt)
