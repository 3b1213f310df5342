"""Discord's markup: keeping players' text out of it, and the small pieces that cards share."""

import re
from datetime import datetime

FENCE, SPOILER = "```", "||"
CODE = r"```[\s\S]+?```|``(?!`)[\s\S]+?``|`[^`]+`"
SPANS = rf"\\.|{CODE}"
"""The spans in which Discord ignores marks: an escaped character, or code."""

_BEFORE_MARKUP = re.compile(
    r"(?=[\\*_~`|\[\]<@#]"  # anywhere
    r"|:(?=[/\w+-])"  # an address or an :emoji:
    r"|&(?=#|\w{1,32};)"  # an entity
    r"|^[>+=-])",  # a quote, list or rule
    re.MULTILINE,
)
_ONLY_WORDS = re.compile("""[A-Za-zÀ-ÿ][A-Za-zÀ-ÿ0-9 ,.;!?'’"“”()-]*""")
_LIST_NUMBER = re.compile(r"^\d{1,9}(?=[.)])", re.MULTILINE)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]")


def escape(text: object) -> str:
    """Show a text as it was typed, and keep it from formatting or reordering what is around it."""
    if _ONLY_WORDS.fullmatch(typed := str(text)):
        return typed
    escaped = _LIST_NUMBER.sub(r"\g<0>\\", "\\".join(_BEFORE_MARKUP.split(typed)))
    if "\n" not in escaped and _RIGHT_TO_LEFT.search(escaped):
        return f"\u2068{escaped}\u2069"
    return escaped


def left_open(beginning: str) -> list[str]:
    """The spoiler and the block of code that a cut after this text would fall inside."""
    marks = re.findall(rf"{SPANS}|```[\s\S]*|\|\|", beginning)
    is_in_code = bool(marks) and marks[-1].startswith(FENCE) and marks[-1].count(FENCE) == 1
    return [SPOILER] * (marks.count(SPOILER) % 2) + [FENCE] * is_in_code


def countdown(moment: datetime) -> str:
    return f"<t:{int(moment.timestamp())}:R>"


def small(text: str) -> str:
    return "\n".join(f"-# {each}" for each in text.splitlines())


def link(text: str, server: int, channel: int, message: int) -> str:
    """A link to a message. `server` is negative for a direct or group message, as in `Home`."""
    within = "@me" if server < 0 else server
    return f"[{text}](https://discord.com/channels/{within}/{channel}/{message})"
