"""The one reader of names with a Bonus, for Traits, Nemeses and heirs as people paste them.

A line is read rightly or refused. Ending it in `+N` says that the rest is one name, numbers and
commas included. A name that holds something like a Bonus needs quotation marks as well.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.cards.character import bonus_notation as notation
from bot.cards.character.pasted_text import without_bullet, without_markup
from rules.actions.characters import TraitList
from rules.model import limits
from rules.model.names import fold, title
from rules.model.phrases import N_, _
from rules.model.refusals import BadText
from rules.model.state import Foe, Nemesis, Trait

_LONGEST_PART = 5 * limits.NAME
_NUMBERED = re.compile(r"^(\d{1,2})[.)]\s+")
_RULE = re.compile(r"[-*•_=|:`—–\s]*|```\w*")
_DOTS = re.compile(r"\s[·•]\s")
_QUOTED = re.compile(r"([\"“„«][^\"“”«»]+[\"“”»]) ?\+(\d{1,3})")
_NEMESIS_MARK = re.compile(r"^👁\ufe0f? ")
_POOL = N_("Pool")
_OTHER_LABELS = (_POOL, N_("Dice"), N_("Dice in the Pool"), N_("Name"), N_("Story"), N_("Bonus"))


class _Kind(NamedTuple):
    headings: tuple[str, ...]
    least_bonus: int


_TRAITS = _Kind((N_("Trait"), N_("Traits")), 0)
_NEMESES = _Kind((N_("Nemesis"), N_("Nemeses")), 1)

Read = tuple[str, int | None]


def write_trait_lines(traits: Iterable[Trait | Foe]) -> str:
    return "\n".join(f"{title(trait)} +{trait.bonus}" for trait in traits)


def briefly(trait: Trait) -> str:
    """A Trait without its +0, unless the name would not be read back without it."""
    name = title(trait)
    is_plain = not (trait.bonus or notation.may_hold_a_bonus(name) or notation.separators_in(name))
    return name if is_plain else f"{name} +{trait.bonus}"


def read_trait_lines(text: str, known: Iterable[Trait] = ()) -> TraitList:
    """Read one Trait a line, such as `Driven by love +3`. The `known` names are taken as given."""
    return _read_lines(text, known, _TRAITS)


def read_nemesis_lines(text: str, known: Iterable[Foe] = ()) -> TraitList:
    return _read_lines(text, known, _NEMESES)


def read_name_and_bonus(typed: str, bonus: int | None, default: int = 0) -> tuple[str, int]:
    """One name, which may have been typed with its Bonus, as in `Archery +2`.

    `bonus` was given in a field of its own. A `default` above 0 is a Nemesis's.
    """
    name, found = _read_one(typed, bonus, _NEMESES if default else _TRAITS)
    return name, default if found is None else found


def read_heir(typed: str, bonus: int | None = None) -> Read:
    return _read_one(typed, bonus, _NEMESES)


def read_new_name(typed: str, renamed: Trait | Nemesis) -> str:
    """Read a new name. If it carries a Bonus, that must equal the current one."""
    if typed.strip() == renamed.name.text:
        return typed
    kind = _TRAITS if isinstance(renamed, Trait) else _NEMESES
    name, bonus = _read_one(typed, None, kind._replace(least_bonus=renamed.bonus))
    _check_agrees(typed, bonus, renamed.bonus)
    return name


def _read_lines(text: str, known: Iterable[Trait | Foe], kind: _Kind) -> TraitList:
    names, read = {title(thing) for thing in known}, list[Read]()
    numbers = [found[1] for line in text.splitlines() if (found := _NUMBERED.match(line.strip()))]
    is_numbered = len(numbers) > 1 or numbers == ["1"]
    for line in map(str.strip, text.splitlines()):
        name, _plus, bonus = line.rpartition(" +")
        if name in names and bonus.isdecimal() and len(bonus) <= 3:
            read.append((name, int(bonus)))
        elif line:
            parts = _parts(_NUMBERED.sub("", line) if is_numbered else line, kind)
            read += (_read(part, kind) for part in parts)
    return tuple((name, kind.least_bonus if bonus is None else bonus) for name, bonus in read)


def _read_one(typed: str, bonus: int | None, kind: _Kind) -> Read:
    parts = list(_parts(typed, kind, is_one_name=True))
    if len(parts) > 1:
        raise BadText(_("“{typed}” looks like a list. Give one at a time.", typed=_opening(typed)))
    if not parts:
        return typed, bonus
    # In a field for one Nemesis, a comma sets off a title: “Hrim, King of Frost”.
    commas = int(kind.headings == _NEMESES.headings)
    name, found = _read(parts[0], kind, given=bonus, commas=commas)
    _check_agrees(typed, found, bonus)
    return name, bonus if found is None else found


def _check_agrees(typed: str, found: int | None, bonus: int | None) -> None:
    if None not in (found, bonus) and found != bonus:
        raise BadText(
            _(
                "“{typed}” says +{typed_bonus}, but the Bonus is +{bonus}. Give the name alone.",
                typed=typed.strip(),
                typed_bonus=found,
                bonus=bonus,
            )
        )


def _parts(typed: str, kind: _Kind, *, is_one_name: bool = False) -> Iterator[str]:
    """Each name of a line, with its Bonus and without what surrounds it in a sheet or a table."""
    line = without_markup(without_bullet(typed))
    if kind.headings == _NEMESES.headings:
        line = _NEMESIS_MARK.sub("", line)
    for place, piece in enumerate([line] if _QUOTED.fullmatch(line) else _DOTS.split(line)):
        if len(piece) > _LONGEST_PART:
            raise BadText(
                _(
                    "“{typed}” is too long: a name has {limit} characters at most.",
                    typed=_opening(piece),
                    limit=limits.NAME,
                )
            )
        text = piece.strip()
        if not (place or is_one_name):
            text = _without_heading(text, kind)
        if _QUOTED.fullmatch(text):
            yield text
        elif not _RULE.fullmatch(text):
            parts = notation.split_after_bonuses(_from_cells(text, kind))
            for part in parts:
                found = notation.find_bonus(part) if parts[1:] else None
                if found and notation.separators_in(found.name):
                    raise _one_or_several(part, None)
                yield part


def _without_heading(line: str, kind: _Kind) -> str:
    """Skip the heading of a pasted list or table, and refuse the other lines of a sheet."""
    own, labels = _spellings(kind.headings), _spellings(_OTHER_LABELS)
    cells = {fold(cell) for cell in re.split(r"[|\t]", line)} - {""}
    if len(cells) > 1 and cells <= own | labels:
        return ""
    if notation.find_bonus(line):
        line = re.sub(r"^#{1,3} ", "", line)
    label, colon, rest = line.replace("：", ":").partition(":")
    key, suggests = fold(label.strip("#*_ ")), _suggests()
    if key in own or (colon and suggests and key.endswith(suggests)):
        return line[len(line) - len(rest) :].strip()
    labels |= _spellings(_TRAITS.headings + _NEMESES.headings)
    is_the_pool = fold(re.split(r"[\d=(|\t]", line)[0]) in _spellings([_POOL])
    if (colon and key in labels) or is_the_pool or re.match(r"#{1,3} |👁\ufe0f? ", line):
        raise BadText(
            _(
                "“{line}” looks like another part of a sheet. Take it out of this list, or "
                "reword it.",
                line=line,
            )
        )
    return line


def _spellings(words: Iterable[str]) -> set[str]:
    """The case-folded words, in English and in the current language."""
    return {fold(said) for word in words for said in (word, _(word))}


def _suggests() -> str:
    """What follows a player's name where a draft lists their suggestions."""
    heading = _("**{player} suggests:** {traits}", player="", traits="")
    return fold(heading.replace("*", "").partition(":")[0])


def _from_cells(line: str, kind: _Kind) -> str:
    """A row of a table or a spreadsheet, as `Name +2`."""
    cells = [cell.strip() for cell in re.split(r"[|\t]", line) if cell.strip()]
    if len(cells) == 1:
        return cells[0]
    if len(cells) == 2 and (bonus := re.fullmatch(r"\+? ?(\d{1,3})", cells[1])):
        return f"{cells[0]} +{bonus[1]}"
    if all(map(notation.find_bonus, cells)):
        return "; ".join(cells)
    if len(cells) == 2 and "|" not in line and notation.find_bonus(cells[1]):
        return " ".join(cells)
    raise _one_or_several(" | ".join(cells), kind.least_bonus)


def _read(part: str, kind: _Kind, *, given: int | None = None, commas: int = 0) -> Read:
    if quoted := _QUOTED.fullmatch(part):
        return quoted[1], int(quoted[2])
    found = notation.find_bonus(part)
    name = found.name if found else part
    if not name:
        raise BadText(_("“{part}” has a Bonus but no name.", part=part))
    is_vouched_for = found.has_plus if found else given is not None
    if notation.holds_a_bonus(name) or (not is_vouched_for and notation.may_hold_a_bonus(name)):
        bonus = found.bonus if found and found.has_plus else given or kind.least_bonus
        raise BadText(
            _(
                "I can’t tell the Bonus in “{part}”. Write one name and then its Bonus, as in "
                "“Sword +2”.",
                part=part,
            ),
            _as_one_name(name if found and found.has_plus else part, bonus),
        )
    if not found and given is None and notation.separators_in(name) > commas:
        raise _one_or_several(part, kind.least_bonus)
    return name, found.bonus if found else None


def _one_or_several(part: str, bonus: int | None) -> BadText:
    cause = _("I can’t tell whether “{part}” is one name or several.", part=part)
    if bonus is None:
        return BadText(cause, _("Give each a line of its own."))
    return BadText(cause, _("Give them one by one."), _as_one_name(part, bonus))


def _as_one_name(name: str, bonus: int) -> str:
    needs_quotes = notation.holds_a_bonus(name) or "|" in name
    written = '"{}"'.format(name.replace('"', "")) if needs_quotes else name
    return _("If it is all one name, write: {line}", line=f"{written} +{bonus}")


def _opening(text: str) -> str:
    return text if len(text) <= limits.NAME else f"{text[: limits.NAME]}…"
