"""How every card states an intention, and the dice that it has gathered."""

from collections.abc import Sequence

from bot.cards.names import character_name, name_and_bonus
from bot.cards.odds import other_chances, percent
from bot.ui.card import lines
from bot.ui.markup import escape, small
from rules.actions.casting import named_trait, sources
from rules.model.phrases import N_, _, joined, listed, ngettext
from rules.model.state import Conflict, Due, Foe, Game, Nemesis, Roll
from rules.model.text import Line, Remark

_SOURCES = {
    "story": N_("{dice} lent"),
    "gm": N_("{dice} from the GM"),
    "gamble": N_("{dice} gambled"),
}


DUES: dict[Due, str] = {
    "win": N_("If it wins"),
    "failure": N_("If it fails"),
    "either": N_("Either way"),
}


def intention_lines(want: Line | None, avoid: Line | None) -> str:
    return lines(
        _("**Want:** {want}", want=escape(want)) if want else None,
        _("**Avoid:** {avoid}", avoid=escape(avoid)) if avoid else None,
    )


def deal(terms: Remark, due: Due) -> str:
    return joined([escape(terms), None if due == "either" else f"**{_(DUES[due])}**"], " · ")


def bargain_lines(conflict: Conflict) -> str:
    return lines(*(f"🤝 {deal(terms, conflict.due_of(terms))}" for terms in conflict.bargains))


def bargains_due(roll: Roll) -> str:
    return lines(*(f"🤝 {escape(terms)}" for terms in roll.bargains))


def intention_of(game: Game, conflict: Conflict) -> str:
    name = character_name(game, conflict.player)
    return lines(
        _("**{name} wants:** {want}", name=name, want=escape(conflict.want))
        if conflict.want
        else _("**{name} calls for a roll.**", name=name),
        intention_lines(None, conflict.avoid),
        bargain_lines(conflict),
    )


def gathered(game: Game, conflict: Conflict) -> dict[str, int]:
    dice = dict.fromkeys(("trait", *_SOURCES), 0)
    for source in sources(game, conflict):
        dice[source.kind] += source.dice
    return dice


def trait_of(game: Game, conflict: Conflict) -> str:
    trait = named_trait(game, conflict)
    return f"{escape(trait.name)} +{trait.bonus}" if trait else _("No Trait")


def odds_of(game: Game, conflict: Conflict, dice: dict[str, int]) -> str:
    total = sum(dice.values())
    parts = (_(source, dice=dice[kind]) for kind, source in _SOURCES.items() if dice[kind])
    return lines(
        ngettext(
            "**{count} die** · {chance} to win",
            "**{count} dice** · {chance} to win",
            total,
            chance=percent(total),
        ),
        small(other_chances(game.ruleset, total)),
        small(" · ".join([trait_of(game, conflict), *parts])),
    )


def facing(foes: Sequence[Nemesis | Foe]) -> str | None:
    return "⚔️ " + listed(map(name_and_bonus, foes)) if foes else None
