"""A game whose record does not load, whatever the cause."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from rules.model.phrases import _
from rules.model.refusals import Refusal

log = logging.getLogger(__name__)


class UnreadableGame(Refusal):
    """A game's stored record does not load. Other games are not affected."""

    def __init__(self, game_id: int) -> None:
        super().__init__(game_id)
        self.game_id = game_id

    @property
    def sentence(self) -> str:
        return _(
            "I cannot read this game’s record. Whoever runs the bot may have a backup of it. Its "
            "host or a manager of this channel can erase it with /poolaris game delete."
        )


@contextmanager
def loading(game_id: int) -> Iterator[None]:
    try:
        yield
    except ValidationError:
        raise UnreadableGame(game_id) from None


@contextmanager
def logging_unreadable() -> Iterator[None]:
    try:
        yield
    except UnreadableGame as unreadable:
        log.warning("a game cannot be read", extra={"facts": {"game": unreadable.game_id}})
        raise
