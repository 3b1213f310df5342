"""A draft: what the table sees of it, and the menus in which its owner works on it."""

from dataclasses import replace

from bot.cards import buttons
from bot.cards.character.parts import (
    heading,
    low_pool_warning,
    opening_of,
    portrait_of,
    story_of,
    too_many_traits,
    traits_in_a_line,
    traits_of,
)
from bot.cards.character.suggestions import (
    suggested,
    suggestion_menus,
    tell_it_lines,
    write_list_button,
)
from bot.cards.more import more_card
from bot.cards.names import player_name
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
    rows,
    when,
)
from bot.ui.controls import Address, does
from bot.ui.markup import escape, small
from bot.ui.paging import first_that_fits, height_of
from rules.model import limits
from rules.model.names import title
from rules.model.phrases import N_, _, either, joined, ngettext
from rules.model.quorum import listeners
from rules.model.rulesets import RuleSet
from rules.model.state import Character, Game, Trait
from rules.store import Table

_BONUS_MENUS = 6
_LINES_FOR_THE_BODY = 13.5
_ROOM_FOR_LISTS = 450
"""Characters, for the Traits and the lists together, that keep a draft on a phone's screen."""
_ROOM_BEHIND_MORE = 540
_DROP = "drop"


def draft_card(table: Table, player: int, draft: Character, address: Address) -> Card:
    game = table.game
    suggest = Button(_("Suggest a Trait"), does("suggest", draft.id))
    needs_traits = not _is_complete(game.ruleset, draft) or not draft.traits
    may_tell = listeners(game, player) and not (draft.hearing or draft.suggestions)
    return Card(
        head=heading(game, player, draft, _("A draft")),
        body=_body(game, player, draft),
        foot="" if draft.hearing else small(_next_step(game, player, draft)),
        controls=rows(
            when(
                may_tell and needs_traits and not too_many_traits(game.ruleset, draft),
                _tell_it(draft),
            ),
            when(
                _needs_bonuses(game.ruleset, draft),
                Button(_("Bonuses"), does("bonuses", address), "primary"),
            ),
            write_list_button(draft) if draft.hearing else when(game.players[1:], suggest),
            Button(_("Edit"), does("edit", draft.id)),
            Button(_("Ready"), does("ready", draft.id), "success"),
            buttons.more(address),
        ),
        tone=Tone.DUSK,
        portrait=portrait_of(table, player, draft.portrait),
    )


def draft_menus(game: Game, owner: int, draft: Character, player: int) -> Card:
    ruleset, name = game.ruleset, escape(draft.name)
    if player != owner:
        invitation = _("List what you like in {name}’s Story. Traits come from that.", name=name)
        more = more_card(game, player, invitation, write_list_button(draft))
        story = story_of(draft, is_aside=True) if draft.story else ()
        lists = small(suggested(game, draft, _ROOM_BEHIND_MORE - len(lines(*story))))
        return replace(more, body=paragraphs(*story, lists))
    may_tell = not draft.hearing and listeners(game, owner)
    hints = [
        _(ruleset.price_rule),
        _("Raise and Lower, on your Sheet, set the Bonuses that have no menu.")
        if draft.traits[_BONUS_MENUS:]
        else None,
        _("Tell it: you tell your Story, and the others list Traits.") if may_tell else None,
    ]
    return Card(
        head=lines(f"**{name}**", _pool_left(ruleset, draft), small(joined(hints))),
        controls=controls(
            *suggestion_menus(game, draft),
            *(_bonus_menu(ruleset, draft, trait) for trait in draft.traits[:_BONUS_MENUS]),
            row(
                when(may_tell, _tell_it(draft)),
                when(draft.hearing, Button(_("Reveal the lists"), does("reveal", draft.id))),
                when(_is_complete(ruleset, draft), buttons.new_conflict()),
            ),
        ),
        tone=Tone.DUSK,
    )


def _body(game: Game, owner: int, draft: Character) -> tuple[str, ...]:
    """The draft's body. The Story and Traits shrink to make room for the others' lists."""
    pool, hearing = _pool_left(game.ruleset, draft), tell_it_lines(game, owner, draft)
    every, in_a_line = suggested(game, draft), traits_in_a_line(draft)
    if not (every or hearing):
        return _with_the_whole_story(draft, pool)
    has_enough = draft.traits and _is_complete(game.ruleset, draft)
    whole = paragraphs(
        *story_of(draft, is_aside=True),
        lines(small(in_a_line) if hearing and in_a_line else traits_of(draft), pool),
        small(every) if has_enough else every,
        hearing,
    )
    if height_of(*whole) <= _LINES_FOR_THE_BODY:
        return whole
    room = _ROOM_FOR_LISTS - len(in_a_line) - len(hearing or "")
    lists = small(suggested(game, draft, room))
    opening = opening_of(draft, _("Read on behind More."))
    return paragraphs(opening, lines(in_a_line, pool), lists, hearing)


def _with_the_whole_story(draft: Character, pool: str) -> tuple[str, ...]:
    """A body whose Story may be in small print but is never cut, as nobody has read it yet."""
    traits, aside = lines(traits_of(draft), pool), story_of(draft, is_aside=True)
    return first_that_fits(
        _LINES_FOR_THE_BODY,
        (*story_of(draft), traits),
        (*aside, traits),
        (*aside, lines(small(traits_in_a_line(draft)) or traits_of(draft), pool)),
    )


def _is_complete(ruleset: RuleSet, draft: Character) -> bool:
    return ruleset.starting_traits is None or len(draft.traits) in ruleset.starting_traits


def _needs_bonuses(ruleset: RuleSet, draft: Character) -> bool:
    has_traits = draft.traits and _is_complete(ruleset, draft) and not draft.hearing
    return bool(has_traits) and not any(trait.bonus for trait in draft.traits)


def _tell_it(draft: Character) -> Button:
    return Button(_("Tell it"), does("tell_it", draft.id), "primary")


def _pool_left(ruleset: RuleSet, draft: Character) -> str:
    return lines(
        _("**Pool: {pool}** left of {start}", pool=draft.pool, start=ruleset.starting_pool),
        low_pool_warning(draft),
        too_many_traits(ruleset, draft),
    )


def _next_step(game: Game, owner: int, draft: Character) -> str:
    if too_many_traits(game.ruleset, draft):
        template = N_("{player} can drop Traits behind More.")
    elif draft.suggestions and not _is_complete(game.ruleset, draft):
        template = N_("{player} takes suggestions behind More, up to {needed} Traits in all.")
    elif not _is_complete(game.ruleset, draft) and listeners(game, owner):
        template = N_("{player} needs {needed} Traits. With Tell it, the others suggest some.")
    elif not _is_complete(game.ruleset, draft):
        template = N_("{player} needs {needed} Traits: from Edit, or from the others.")
    elif _needs_bonuses(game.ruleset, draft):
        template = N_("{player} can buy Bonuses: each point is a die when that Trait helps.")
    elif draft.suggestions and draft.traits:
        return ""  # The card is tall already, and its owner has nothing left to do.
    else:
        template = N_("{player} can change it freely, behind Edit and More, until Ready.")
    needed = either(game.ruleset.starting_traits or ())
    return _(template, player=player_name(game, owner), needed=needed)


def _bonus_menu(ruleset: RuleSet, draft: Character, trait: Trait) -> Menu | None:
    budget, options = draft.pool + ruleset.price(trait.bonus), []
    for bonus in range(min(limits.TRAIT_BONUS + 1, MOST_OPTIONS - 1)):
        if (left := budget - (price := ruleset.price(bonus))) >= 0:
            paid = ngettext(
                "{count} die, leaving {left}", "{count} dice, leaving {left}", price, left=left
            )
            cost = paid if bonus else _("free, leaving {left}", left=left)
            options.append(
                Option(f"+{bonus} {title(trait)}", bonus, cost, chosen=bonus == trait.bonus)
            )
    drop = Option(_("Drop this Trait"), _DROP)
    return menu(_("Set a Bonus"), does("set_bonus", draft.id, trait.id), [*options, drop])
