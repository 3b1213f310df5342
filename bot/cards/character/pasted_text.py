"""What pasted text brings along with its words: bullets, Markdown and invisible characters."""

import re

_UNSEEN = r"[\ufeff\u200b\u200e\u200f\ufe0f]"
_INVISIBLE = re.compile(
    rf"(?<!{_UNSEEN}){_UNSEEN}+(?=[\d+])|[\ufeff\u200b\u2066-\u2069]|[\u200e\u200f](?=\s|$)"
)
_BULLET = re.compile(
    r"^(?:(?:-#|>>>|>) )?"
    r"(?:[•·◦▪‣●\uf0b7]\ufe0f?\s*|[-*–—]\s+(?:\[[ xX]\] )?|-(?=[^\W\d])|\*(?=[^\W_][^*]*$))?"
)
_ESCAPED = r"\\(?!_\(ツ\)_)(?P<escaped>[!-/:-@\[-`{-~])"
_MARKED = (
    r"(?<![\w\\*`|])(?P<mark>\*{1,3}|_{1,3}|`{1,3}|\|\|)(?=[*_]{0,3}[^\s*_])"
    r"(?P<words>[^\s|](?:\\.|[^\\]){0,200}?)(?<!\s)(?P=mark)(?![^\W\d]|[*`])"
)
_MARKUP = re.compile(rf"{_ESCAPED}|{_MARKED}")


def without_bullet(typed: str) -> str:
    return _BULLET.sub("", _INVISIBLE.sub("", typed).strip())


def without_markup(line: str) -> str:
    """Strip Markdown and repeated spaces. Tabs stay, since they separate table cells."""
    plain = _MARKUP.sub(lambda found: found["escaped"] or without_markup(found["words"]), line)
    return re.sub(r"[^\S\t]+", " ", plain).strip()
