"""Converting the JSON that earlier releases stored, so that the model knows only today's shape.

Nothing here validates. JSON that is damaged is left as it is, for the model to refuse.
"""

import json
from bisect import bisect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

Converter = Callable[[Any], None]

_WRONG_SHAPE = (AttributeError, KeyError, TypeError)
_BEFORE_THEIR_CAUSE = ("draft", "roll", "stake", "trade")
"""Format 1 wrote the dice moved for these reasons just before their cause, and others after."""


def convert_entry(entry: Any) -> None:  # noqa: ANN401 (parsed JSON)
    with suppress(*_WRONG_SHAPE):
        _drop_notices(entry["events"])
        _add_causes(entry["events"])


def _drop_notices(events: list[dict[str, Any]]) -> None:
    notices = [
        index
        for index, event in enumerate(events)
        if event["kind"] == "called" and event["reason"] == "notice"
    ]
    for index in reversed(notices):
        del events[index]
    for event in events if notices else ():
        if event.get("cause"):
            event["cause"] -= bisect(notices, event["cause"])


def _add_causes(events: list[dict[str, Any]]) -> None:
    others = [index for index, event in enumerate(events) if event["kind"] != "pool_changed"]
    for index, event in enumerate(events):
        if event["kind"] == "pool_changed" and event.get("cause") is None:
            nearest = bisect(others, index) - (event["why"] not in _BEFORE_THEIR_CAUSE)
            if 0 <= nearest < len(others):
                event["cause"] = others[nearest]


def convert_game(game: Any) -> None:  # noqa: ANN401 (parsed JSON)
    convert_game_to_format_3(game)
    with suppress(*_WRONG_SHAPE):
        game.pop("tidings", None)  # A migration reads them first, and then drops them itself.


def convert_game_to_format_3(game: Any) -> None:  # noqa: ANN401 (parsed JSON)
    """Give each result its session, make a scene of a scene's title, and drop what is not kept."""
    with suppress(*_WRONG_SHAPE):
        for result in game.get("results", ()):
            result["session"] = result.get("session") or game.get("session", 1)
            result.pop("framer", None)
        if title := game.pop("scene", None):
            game["scenes"] = [{"id": 0, "title": title}]
        if game.get("removal"):
            game["removal"].pop("since", None)


def converted(convert: Converter, stored: bytes) -> str | None:
    """A stored body in today's shape, or None if it is to stay as it is."""
    with suppress(ValueError, TypeError, RecursionError):
        value = json.loads(text := stored.decode())
        convert(value)
        if value != json.loads(text):
            # As pydantic writes it, since `raw_texts` finds players' texts by that layout.
            text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            return text.encode().decode()  # Half of a surrogate pair raises here, not in SQLite.
    return None
