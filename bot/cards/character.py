"""A character's cards: the draft, the entry into play, and the sheet."""

from collections.abc import Iterator

from bot.cards.buttons import NEW_CONFLICT
from bot.lore.knights import Knight, knights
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
from bot.ui.controls import does
from bot.ui.markup import escape, mention, small
from rules.actions.characters import is_https, words_used
from rules.model import limits
from rules.model.names import title
from rules.model.rulesets import ADVISED_POOL, RuleSet
from rules.model.state import Character, Game, Trait
from rules.model.words import listed, n_dice
from rules.store import Table

BONUS_MENUS = 6
DROP = "drop"


def character_card(table: Table, player: int, character: Character) -> Card:
    if character.draft:
        return _draft_card(table, player, character)
    game = table.game
    name_nemesis = Button("Name a Nemesis", does("name_nemesis", character.id))
    return Card(
        head=_head(table, player, character, "enters play"),
        body=paragraphs(_story(character), _traits(character), _pool(game, player, character)),
        foot=small("Want something that could go wrong? That is a conflict."),
        controls=controls(row(NEW_CONFLICT, when(game.ruleset.has_nemeses, name_nemesis))),
        tone=Tone.STAR,
        portrait=_portrait(character),
    )


def sheet_card(table: Table, player: int, character: Character) -> Card:
    game = table.game
    held = [n for n in game.nemeses if character.id in n.holders]
    nemeses = lines("**Nemeses**", *(f"• {escape(n.name)} +{n.bonus}" for n in held))
    state = "at death’s door" if game.door_of(player) else "a draft" if character.draft else ""
    return Card(
        head=lines(_head(table, player, character, state), _pool(game, player, character)),
        body=paragraphs(_story(character), _traits(character), nemeses if held else None),
        pager=does("sheet", player),
        portrait=_portrait(character),
    )


def ready_made_card(game: Game) -> Card:
    options = (
        Option(knight.name, knights().index(knight), knight.epithet)
        for knight in free_knights(game)
    )
    return Card(
        head="### Ready-made knights\nChoose one and play at once. You can still change anything.",
        controls=controls(menu("Choose a knight", does("pick"), options)),
    )


def free_knights(game: Game) -> list[Knight]:
    taken = {character.name.text for character in game.characters}
    return [knight for knight in knights() if knight.name not in taken]


def knight_behind(character: Character) -> Knight | None:
    return next((knight for knight in knights() if knight.name == character.name.text), None)


def low_pool_warning(character: Character) -> str | None:
    if character.pool >= ADVISED_POOL:
        return None
    return f"⚠️ It is wise to keep at least {ADVISED_POOL} dice to gamble with."


def _draft_card(table: Table, player: int, draft: Character) -> Card:
    game, ruleset = table.game, table.game.ruleset
    needed = ruleset.starting_traits
    complete = needed is None or len(draft.traits) in needed
    priced = (
        f"• {escape(trait.name)} **+{trait.bonus}** · {_price(ruleset, trait.bonus)}"
        for trait in draft.traits
    )
    suggested = (f"• {escape(s.name)}, from {mention(table, s.name.by)}" for s in draft.suggestions)
    takeable = (Option(title(s), s.id) for s in draft.suggestions)
    advice = (
        f"Choose {listed(needed, 'or')} Traits, then press" if needed and not complete else "Press"
    )
    knight = knight_behind(draft) if ruleset.has_nemeses else None
    return Card(
        head=_head(table, player, draft, "a draft"),
        body=paragraphs(
            _story(draft),
            lines("**Traits**", *priced) if draft.traits else "No Traits yet.",
            lines("**Suggested**", *suggested) if draft.suggestions else None,
            f"**An idea for a Nemesis:** {knight.nemesis}" if knight else None,
        ),
        foot=lines(
            f"**Pool: {draft.pool}** left of {ruleset.starting_pool}",
            low_pool_warning(draft),
            small("Edit sets the Bonuses that have no menu.") if draft.traits[BONUS_MENUS:] else "",
            small(
                f"A Bonus costs {ruleset.price_in_words}. {advice} Ready, which ends free changes, "
                "as a first conflict does."
            ),
        ),
        controls=controls(
            menu("Take a suggestion", does("take_suggestion", draft.id), takeable),
            *(_bonus_menu(ruleset, draft, trait) for trait in draft.traits[:BONUS_MENUS]),
            row(
                Button("Ready", does("ready", draft.id), "success"),
                Button("Edit", does("edit", draft.id)),
                when(complete, NEW_CONFLICT),
                when(len(game.players) > 1, Button("Suggest a Trait", does("suggest", draft.id))),
            ),
        ),
        tone=Tone.DUSK,
        portrait=_portrait(draft),
    )


def _bonus_menu(ruleset: RuleSet, draft: Character, trait: Trait) -> Menu | None:
    def options() -> Iterator[Option]:
        budget = draft.pool + ruleset.price(trait.bonus)
        for bonus in range(min(limits.TRAIT_BONUS + 1, MOST_OPTIONS - 1)):
            if (left := budget - ruleset.price(bonus)) >= 0:
                cost = f"{_price(ruleset, bonus)}, leaving {left}"
                yield Option(f"+{bonus} {title(trait)}", bonus, cost, chosen=bonus == trait.bonus)
        yield Option("Drop this Trait", DROP)

    return menu("Set a Bonus", does("set_bonus", draft.id, trait.id), options())


def _head(table: Table, player: int, character: Character, state: str) -> str:
    about = " · ".join(filter(None, (state.capitalize(), f"Played by {mention(table, player)}")))
    return lines(f"## {escape(character.name)}", small(about))


def _story(character: Character) -> str:
    room = character.story_words
    return lines(
        escape(character.story) if character.story else "*The Story is told aloud.*",
        small(f"{words_used(character)} of {room} words") if room is not None else None,
    )


def _traits(character: Character) -> str:
    traits = (f"• {escape(trait.name)} **+{trait.bonus}**" for trait in character.traits)
    return lines("**Traits**", *traits) if character.traits else "No Traits yet."


def _pool(game: Game, player: int, character: Character) -> str:
    aside = game.set_aside(player)
    return f"**Pool: {character.pool}**" + (f" · {aside} set aside" if aside else "")


def _price(ruleset: RuleSet, bonus: int) -> str:
    return n_dice(ruleset.price(bonus)) if bonus else "free"


def _portrait(character: Character) -> str:
    address = character.portrait.text if character.portrait else ""
    return address if is_https(address) else ""
