"""Small pieces of English that refusals and cards share."""

from collections.abc import Iterable


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def n_dice(number: int) -> str:
    return counted(number, "die", "dice")


def times(number: int) -> str:
    return "once" if number == 1 else counted(number, "time")


def listed(items: Iterable[object], last: str = "and") -> str:
    *first, final = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def duration(seconds: int) -> str:
    """Name a span exactly, such as "2 minutes", "24 hours" or "1 hour 30 minutes"."""
    units = [("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)]
    parts = []
    for unit, size in units if seconds >= 2 * 86400 else units[1:]:
        whole, seconds = divmod(seconds, size)
        if whole:
            parts.append(counted(whole, unit))
    return " ".join(parts)
