"""Extracting the messages, and updating and compiling each language's catalog of them."""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bot.locales import CODES, DOMAIN
from bot.lore.deck import Kind, prompts
from bot.lore.knights import TRANSLATED, as_written
from rules.model import limits

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "bot/locales"

_MARKERS = {"_": 1, "N_": 1, "ngettext": 2}
_ROOM: dict[str, dict[int | str | None, int]] = {
    "Button": {0: 80},
    "Form": {0: 45},
    "Field": {1: 45, 4: 100, "hint": 100, "example": 100},
    "Option": {0: 100, 2: 100},
    "menu": {0: 150},
    "traits_field": {1: 100, "example": 100},
    "replace": {"label": 45},
}
"""Discord's limits, for the arguments that are held to one. So are all of a `command`'s."""
_NAMED_ROOM = {"hint": 100, "example": 100, "aloud": 100, "length": 100, "how_many": 100}
_PLACEHOLDER = r"\{[^{}]*\}"
_FOR_TRANSLATORS = "# Translators: "
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # Or every run would change every file.


def template() -> Catalog:
    catalog = Catalog(
        project="Poolaris",
        creation_date=_NO_DATE,
        fuzzy=False,
        header_comment="# Poolaris, in English.",
    )
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")]):
        for message, comments in _in_source(path.read_text(encoding="utf-8")):
            catalog.add(
                message, locations=[(path.relative_to(ROOT).as_posix(), 0)], auto_comments=comments
            )
    for kind in get_args(Kind):
        for prompt in prompts(kind):
            catalog.add(prompt.template, locations=[(f"bot/lore/tables/{kind}.txt", 0)])
    for knight in as_written():
        room = {"epithet": limits.NAME, "story": limits.STORY, "nemesis": limits.NAME}
        texts = [(knight[field], room.get(field, limits.LINE)) for field in TRANSLATED]
        for text, most in (*texts, *((trait, limits.NAME) for trait in knight["traits"])):
            words = ["A Story has 50 words at most, besides the name."] * (most == limits.STORY)
            comments = [f"Of the knight {knight['name']}.", _at_most(most), *words]
            catalog.add(text, locations=[("bot/lore/knights.toml", 0)], auto_comments=comments)
    return catalog


def _at_most(characters: int) -> str:
    return f"At most {characters} characters."


def _in_source(source: str) -> Iterator[tuple[str | tuple[str, ...], list[str]]]:
    """As Babel's extractor would, but with the room that each message has."""
    tree, lines = ast.parse(source), source.splitlines()
    room = {id(inner): most for node, most in _bounded(tree) for inner in ast.walk(node)}
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        forms = call.args[: _MARKERS.get(_name_of(call), 0)]
        texts = [form.value for form in forms if isinstance(form, ast.Constant)]
        if texts:
            above = lines[call.lineno - 2].strip()
            comments = [above.removeprefix(_FOR_TRANSLATORS)] * above.startswith(_FOR_TRANSLATORS)
            comments += [_at_most(room[id(call)])] if id(call) in room else []
            yield str(texts[0]) if len(texts) == 1 else tuple(map(str, texts)), comments


def _bounded(tree: ast.AST) -> Iterator[tuple[ast.AST, int]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and (
            most := _NAMED_ROOM.get(getattr(node.targets[0], "id", ""))
        ):
            yield node.value, most
        elif isinstance(node, ast.Call):
            arguments: dict[int | str | None, ast.expr] = dict(enumerate(node.args))
            arguments |= {keyword.arg: keyword.value for keyword in node.keywords}
            room = (
                dict.fromkeys(arguments, 100)
                if _name_of(node) == "command"
                else _ROOM.get(_name_of(node), {})
            )
            yield from (
                (arguments[place], most) for place, most in room.items() if place in arguments
            )


def _name_of(call: ast.Call) -> str:
    return getattr(call.func, "id", "")


def path_of(code: str, folder: Path = LOCALES) -> Path:
    return folder / code.replace("-", "_") / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(code: str) -> Catalog:
    locale = Locale.parse(code, sep="-")
    if not path_of(code).exists():
        return Catalog(locale, project="Poolaris", fuzzy=False)
    with path_of(code).open("rb") as written:
        # Babel would keep a sentence's former English for good, as a translator's comment.
        return read_po((line for line in written if not line.startswith(b"#|")), locale)


def write(catalog: Catalog, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    catalog.version = catalog.msgid_bugs_address = ""
    catalog.last_translator = catalog.language_team = ""
    catalog.revision_date = _NO_DATE
    with path.open("wb") as written:
        write_po(
            written,
            catalog,
            width=100,
            include_lineno=False,
            ignore_obsolete=True,
            include_previous=True,
        )
    if catalog.locale:
        with path.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, catalog)


def main(codes: list[str]) -> None:
    messages = template()
    write(messages, LOCALES / f"{DOMAIN}.pot")
    for code in codes or CODES[1:]:
        catalog = read(code)
        catalog.update(messages)
        catalog.header_comment = (
            f"# Poolaris, in {Locale.parse(code, sep='-').english_name}. Model-translated."
        )
        write(catalog, path_of(code))
        found = faults(catalog)
        print(f"{code}: {len(found)} of {len(catalog)} messages need work", *found[:20], sep="\n  ")


def faults(catalog: Catalog) -> list[str]:
    return [
        f"{fault}: {_forms(message.id)[0]}"
        for message in catalog
        if message.id and (fault := _fault_of(message))
    ]


def _fault_of(message: Message) -> str | None:
    english, translated = _forms(message.id), _forms(message.string)
    if not all(translated):
        return "missing"
    if message.fuzzy:
        return "outdated"
    # The form for one may name what the form for many does: French uses it for none too.
    allowed, needed = _placeholders(" ".join(english)), _placeholders(english[-1])
    if not _placeholders(english[0]) - {"{count}"} <= _placeholders(translated[0]) <= allowed or (
        not all(needed <= _placeholders(form) <= allowed for form in translated[1:] or translated)
    ):
        return "other placeholders"
    if any(_commands(english[0]) != _commands(form) for form in translated):
        return "other commands"
    room = [int(most) for most in re.findall(r"At most (\d+)", " ".join(message.auto_comments))]
    if room and any(len(re.sub(_PLACEHOLDER, "", form)) > min(room) for form in translated):
        return f"over {min(room)} characters"
    return None


def _placeholders(text: str) -> set[str]:
    return set(re.findall(rf"{_PLACEHOLDER}|[{{}}]", text))


def _commands(text: str) -> set[str]:
    return set(re.findall(r"`/[a-z ]+", text))


def _forms(string: str | Sequence[str] | None) -> Sequence[str]:
    return [string or ""] if string is None or isinstance(string, str) else string


if __name__ == "__main__":
    main(sys.argv[1:])
