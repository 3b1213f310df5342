"""Numbers and spans of time, as people type them."""

import re

from rules.actions.seats import WAITS
from rules.model.phrases import _
from rules.model.refusals import BadText

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_UNIT = "seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w"
_PART = rf"(\d{{1,7}}(?:\.\d{{1,3}})?|an?(?= )) ?({_UNIT})"
_WHOLE = re.compile(rf"(?:{_PART}(?:,? ?(?:and )?))+")


def read_seconds(typed: str) -> int:
    """Read "90s", "2 minutes", "1h 30m", "a week", or the name of a pace."""
    text = " ".join(typed.lower().split())
    for pace, seconds in WAITS.items():
        if text.replace(" ", "-") == pace:
            return seconds
    if not _WHOLE.fullmatch(text):
        raise BadText(_("Give the wait with its unit, such as 90 seconds, 5 minutes or 2 days."))
    parts = re.findall(_PART, text)
    return round(sum((1 if n[0] == "a" else float(n)) * _SECONDS[unit[0]] for n, unit in parts))


def read_number(typed: str) -> int:
    """Read "3", "+3" or "3 dice"."""
    found = re.fullmatch(
        r"([+-]?) ?(\d{1,9})(?: ?(?:dice|die))?\.?", typed.strip().replace("−", "-")
    )
    if found is None:
        raise BadText(_("“{typed}” is not a whole number, such as 2.", typed=typed))
    return int(found[1] + found[2])
