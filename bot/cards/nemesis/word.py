"""What a table is told of its villains' fate elsewhere: as news, and as it calls one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cards import buttons
from bot.cards.names import nemesis_name
from bot.chronicle.word import Fall, Sighting, Word
from bot.ui.card import Button, Card, Option, Tone, controls, lines, menu, paragraphs, rows, when
from bot.ui.controls import digest, does
from bot.ui.markup import escape, small
from rules.model.lineage import lineage_of
from rules.model.names import label
from rules.model.phrases import N_, _, joined, listed
from rules.model.state import Nemesis

_ONCE_OR_TWICE = {1: N_("{game} beat {name} once."), 2: N_("{game} beat {name} twice.")}


class RestOfCall(NamedTuple):
    """The rest of a call, carried by a question's controls: a second Nemesis, a saved text."""

    second: int = 0
    kept: int = 0


def news_lines(words: Sequence[Word]) -> str:
    """A line for each villain. Several name only their latest victors, to fit a phone."""
    return lines(*("📯 " + joined(list(_news(word, is_brief=len(words) > 1))) for word in words))


def _news(word: Word, *, is_brief: bool) -> Iterator[str]:
    name = f"**{nemesis_name(word.nemesis)}**"
    if word.fall:
        yield _fallen(word.fall, name)
        return
    named = word.defeats[:1] if is_brief else word.defeats
    for game, times in named:
        template = _ONCE_OR_TWICE.get(times, N_("{game} beat {name} {count} times."))
        yield _(template, game=escape(game), name=name, count=times)
    if word.has_more_tables or named != word.defeats:
        yield _("So did others.")
    if word.offer > word.nemesis.bonus:
        yield _("It is +{bonus} now.", bonus=word.highest_bonus)


def _fallen(fall: Fall, name: str) -> str:
    heirs = listed(nemesis_name(heir.nemesis) for heir in fall.heirs[:2])
    return joined(
        [
            _("{game} crossed {name} off.", game=escape(fall.game), name=name)
            if fall.game
            else _("Another table crossed {name} off.", name=name),
            _("Its heirs: {names}.", names=heirs) if fall.heirs else None,
        ]
    )


def call_question(word: Word, rest: RestOfCall) -> Card:
    nemesis, fall = word.nemesis, word.fall
    answers: list[Button | None]
    advice: str | None
    if fall:
        advice = _("At your table it can live on, or give way to an heir.") if fall.heirs else None
        answers = [
            Button(_("It lives on here"), does("live_on", nemesis.id, *rest), "primary"),
            when(fall.heirs, Button(_("Adopt an heir"), does("choose_heir", nemesis.id, *rest))),
        ]
    else:
        advice = _growth_advice(word)
        answers = [
            Button(
                _("Call at +{bonus}", bonus=bonus),
                does("call_at", nemesis.id, *rest, bonus),
                "primary" if bonus == word.offer else "secondary",
            )
            for bonus in dict.fromkeys((word.offer, nemesis.bonus))
        ]
    return Card(
        head=f"### 👁️ {nemesis_name(nemesis)} +{nemesis.bonus}",
        body=paragraphs(news_lines([word]) if word.is_a_question else None),
        foot=small(advice) if advice else "",
        controls=rows(*answers, buttons.cancel()),
        tone=Tone.DUSK,
    )


def _growth_advice(word: Word) -> str | None:
    gain = word.offer - word.nemesis.bonus
    capped = _("At your table it grows by at most {gain} at a time.", gain=gain)
    price = _("A higher Bonus pays more dice, and costs more to cross off.")
    return joined([capped if word.offer < word.highest_bonus else None, price]) if gain else None


def heirs_question(fallen: Nemesis, fall: Fall, rest: RestOfCall) -> Card:
    options = (
        Option(label(heir.nemesis, heir.nemesis.bonus), heir_mark(heir), str(heir.table.game.name))
        for heir in fall.heirs
    )
    return Card(
        head=_(
            "**Which heir?** {name} then leaves your table, and the heir takes its place.",
            name=nemesis_name(fallen),
        ),
        controls=controls(menu(_("Choose an heir"), does("adopt_heir", fallen.id, *rest), options)),
        tone=Tone.DUSK,
    )


def heir_mark(heir: Sighting) -> str:
    table, nemesis = heir
    return digest((lineage_of(table.id, nemesis), nemesis.name.text, nemesis.bonus), 8)
