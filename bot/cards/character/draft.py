"""A draft: what the table sees of it, and the menus in which its owner works on it."""

from collections.abc import Iterator

from bot.cards.buttons import more_button, new_conflict_button
from bot.cards.character.parts import heading, low_pool_warning, portrait_of, story_of, traits_of
from bot.cards.more import more_card
from bot.cards.names import player_name, player_names
from bot.ui.card import (
    MOST_OPTIONS,
    Button,
    Card,
    Menu,
    Option,
    Tone,
    controls,
    lines,
    menu,
    paragraphs,
    row,
    when,
)
from bot.ui.controls import Address, does
from bot.ui.markup import countdown, escape, small
from rules.actions.suggestions import still_listening
from rules.model import limits
from rules.model.names import title
from rules.model.phrases import N_, _, either, joined, ngettext
from rules.model.quorum import listeners
from rules.model.rulesets import RuleSet
from rules.model.state import Character, Game, Trait
from rules.store import Table

_BONUS_MENUS = 6
_SUGGESTION_MENUS = limits.SUGGESTIONS // MOST_OPTIONS
_DROP = "drop"


def draft_card(table: Table, player: int, draft: Character, address: Address) -> Card:
    game = table.game
    suggest = Button(_("Suggest a Trait"), does("suggest", draft.id))
    return Card(
        head=heading(game, player, draft, _("A draft")),
        body=paragraphs(
            *story_of(draft, is_aside=bool(draft.suggestions or draft.hearing)),
            lines(traits_of(draft), _pool_left(game.ruleset, draft)),
            _suggested(game, draft),
            _hearing(game, player, draft),
        ),
        foot="" if draft.hearing else small(_next_step(game, player, draft)),
        controls=controls(
            row(
                write_list_button(draft) if draft.hearing else when(game.players[1:], suggest),
                Button(_("Edit"), does("edit", draft.id)),
                Button(_("Ready"), does("ready", draft.id), "success"),
                more_button(address),
            )
        ),
        tone=Tone.DUSK,
        portrait=portrait_of(table, player, draft),
    )


def draft_menus(game: Game, owner: int, draft: Character, player: int) -> Card:
    ruleset, name = game.ruleset, escape(draft.name)
    if player != owner:
        invitation = _("List what you like in {name}’s Story. Traits come from that.", name=name)
        return more_card(game, player, invitation, write_list_button(draft))
    may_tell = not draft.hearing and listeners(game, owner)
    hints = [
        _(ruleset.price_rule),
        _("Edit sets the Bonuses that have no menu.") if draft.traits[_BONUS_MENUS:] else None,
        _("Tell it: you tell your Story, and the others list Traits.") if may_tell else None,
    ]
    return Card(
        head=lines(f"**{name}**", _pool_left(ruleset, draft), small(joined(hints))),
        controls=controls(
            *_suggestion_menus(game, draft),
            *(_bonus_menu(ruleset, draft, trait) for trait in draft.traits[:_BONUS_MENUS]),
            row(
                when(may_tell, Button(_("Tell it"), does("tell_it", draft.id))),
                when(draft.hearing, Button(_("Reveal the lists"), does("reveal", draft.id))),
                when(_is_complete(ruleset, draft), new_conflict_button()),
            ),
        ),
        tone=Tone.DUSK,
    )


def write_list_button(draft: Character) -> Button:
    return Button(_("Write a list"), does("write_list", draft.id), "primary")


def _is_complete(ruleset: RuleSet, draft: Character) -> bool:
    return ruleset.starting_traits is None or len(draft.traits) in ruleset.starting_traits


def _pool_left(ruleset: RuleSet, draft: Character) -> str:
    return lines(
        _("**Pool: {pool}** left of {start}", pool=draft.pool, start=ruleset.starting_pool),
        low_pool_warning(draft),
    )


def _suggested(game: Game, draft: Character) -> str:
    lists: dict[int, list[str]] = {}
    for trait in draft.suggestions:
        lists.setdefault(trait.name.by, []).append(escape(_with_any_bonus(trait)))
    suggested = lines(
        *(
            _("**{player} suggests:** {traits}", player=player_name(game, by), traits=" · ".join(t))
            for by, t in lists.items()
        )
    )
    has_enough = draft.traits and _is_complete(game.ruleset, draft)
    return small(suggested) if suggested and has_enough else suggested


def _with_any_bonus(trait: Trait) -> str:
    return f"{title(trait)} +{trait.bonus}" if trait.bonus else title(trait)


def _hearing(game: Game, teller: int, draft: Character) -> str | None:
    if draft.hearing is None:
        return None
    deadline, waiting = draft.hearing.deadline, still_listening(game, teller)
    return lines(
        "🎙️ "
        + _(
            "**{player} tells it.** List the Traits that you like.",
            player=player_name(game, teller),
        ),
        "⏳ " + _("{players} to write", players=player_names(game, waiting)),
        small(
            _("The lists are revealed {time}, or when all are in.", time=countdown(deadline))
            if deadline
            else _("The lists are revealed when all are in.")
        ),
    )


def _next_step(game: Game, owner: int, draft: Character) -> str:
    if draft.suggestions and not _is_complete(game.ruleset, draft):
        template = N_("{player} takes suggestions behind More, up to {needed} Traits in all.")
    elif not _is_complete(game.ruleset, draft):
        template = N_("{player} needs {needed} Traits: from Edit, or from the others.")
    elif draft.suggestions and draft.traits:
        return ""  # It is tall enough, and nothing is left that its owner has to do.
    else:
        template = N_("{player} can change it freely, behind Edit and More, until Ready.")
    needed = either(game.ruleset.starting_traits or ())
    return _(template, player=player_name(game, owner), needed=needed)


def _suggestion_menus(game: Game, draft: Character) -> Iterator[Menu | None]:
    options = [
        Option(_with_any_bonus(s), s.id, _("From {player}", player=game.name_of(s.name.by)))
        for s in draft.suggestions
    ]
    for part in range(_SUGGESTION_MENUS):
        control = does("take_listed", draft.id, part) if part else does("take_suggestion", draft.id)
        yield menu(_("Take a suggestion"), control, options[part * MOST_OPTIONS :])


def _bonus_menu(ruleset: RuleSet, draft: Character, trait: Trait) -> Menu | None:
    def options() -> Iterator[Option]:
        budget = draft.pool + ruleset.price(trait.bonus)
        for bonus in range(min(limits.TRAIT_BONUS + 1, MOST_OPTIONS - 1)):
            if (left := budget - (price := ruleset.price(bonus))) >= 0:
                cost = (
                    ngettext(
                        "{count} die, leaving {left}",
                        "{count} dice, leaving {left}",
                        price,
                        left=left,
                    )
                    if bonus
                    else _("free, leaving {left}", left=left)
                )
                yield Option(f"+{bonus} {title(trait)}", bonus, cost, chosen=bonus == trait.bonus)
        yield Option(_("Drop this Trait"), _DROP)

    return menu(_("Set a Bonus"), does("set_bonus", draft.id, trait.id), options())
