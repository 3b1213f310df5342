"""What players read: whole sentences with named placeholders, marked so that gettext finds them."""

from collections.abc import Iterable, Mapping


class Phrase(str):
    """A sentence in English, which remembers the template and the values that it was made of."""

    template: str
    values: Mapping[str, object]


def _(template: str, /, **values: object) -> Phrase:
    phrase = Phrase(template.format_map(values))
    phrase.template, phrase.values = template, values
    return phrase


def ngettext(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """The form that goes with `count`, which either may name as `{count}`."""
    return _(one if count == 1 else many, count=count, **values)


def N_(template: str) -> str:  # noqa: N802 (gettext's own name)
    """Mark a template that is filled in later."""
    return template


def joined(items: Iterable[object], between: str = " ") -> Phrase:
    """Sentences or labels side by side. Those that are `None` or empty are left out."""
    kept = (item for item in items if item not in (None, ""))
    values = {f"item{number}": item for number, item in enumerate(kept)}
    return _(between.join(f"{{{name}}}" for name in values), **values)


def listed(items: Iterable[object]) -> Phrase:
    return _list(N_("{first} and {last}"), list(items))


def either(items: Iterable[object]) -> Phrase:
    return _list(N_("{first} or {last}"), list(items))


def _list(template: str, items: list[object]) -> Phrase:
    if len(items) < 2:
        return joined(items)
    return _(template, first=joined(items[:-1], ", "), last=items[-1])


def n_dice(count: int) -> Phrase:
    return ngettext("{count:,} die", "{count:,} dice", count)


def duration(seconds: int) -> Phrase:
    """Name a span exactly, such as "2 minutes", "24 hours" or "1 hour 30 minutes"."""
    days, seconds = divmod(seconds, 86400) if seconds >= 2 * 86400 else (0, seconds)
    hours, seconds = divmod(seconds, 3600)
    minutes, seconds = divmod(seconds, 60)
    parts = (
        ngettext("{count} day", "{count} days", days),
        ngettext("{count} hour", "{count} hours", hours),
        ngettext("{count} minute", "{count} minutes", minutes),
        ngettext("{count} second", "{count} seconds", seconds),
    )
    return joined(part for part in parts if part.values["count"])
