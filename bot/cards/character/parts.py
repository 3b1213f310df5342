"""What a character's cards have in common."""

from bot.cards.names import player_name
from bot.ui.card import Portrait, lines, paragraphs
from bot.ui.form import as_typed
from bot.ui.markdown import excerpt
from bot.ui.markup import escape, small
from bot.ui.paging import first_that_fits
from bot.ui.prose import as_prose, quoted
from rules.actions.characters import is_https, without_signature, words_used
from rules.model.names import title
from rules.model.phrases import _, either, joined, ngettext
from rules.model.rulesets import ADVISED_POOL, RuleSet
from rules.model.state import Character, Game, Trait
from rules.model.text import Line
from rules.store import Table

_STORYS_OPENING = 70


def heading(game: Game, player: int, character: Character, state: str) -> str:
    played_by = _("Played by {player}", player=player_name(game, player))
    return lines(f"### {escape(character.name)}", small(joined([state, played_by], " · ")))


def story_of(character: Character, *, is_aside: bool = False) -> tuple[str, ...]:
    room = character.story_words
    words = _("{used} of {limit} words", used=words_used(character), limit=room)
    return paragraphs(
        quoted(as_prose(character.story), is_small=is_aside)
        if character.story
        else _("*The Story is told aloud.*"),
        None if room is None else small(words),
    )


def in_short(character: Character, room: float) -> tuple[str, ...]:
    """The Traits and as much of the Story as fits in `room` lines of a phone."""
    opening, traits = opening_of(character), traits_of(character)
    return first_that_fits(
        room,
        paragraphs(*story_of(character, is_aside=True), traits),
        paragraphs(opening, traits),
        paragraphs(opening, small(traits_in_a_line(character))),
    )


def opening_of(character: Character, if_cut: str | None = None) -> str:
    if character.story is None:
        return ""
    opening = excerpt(character.story, _STORYS_OPENING)
    return small(joined([opening, if_cut if "…" in opening else None]))


def traits_in_a_line(character: Character) -> str:
    return joined(map(_with_bonus, character.traits), " · ")


def traits_of(character: Character) -> str:
    return lines(*(f"• {_with_bonus(trait)}" for trait in character.traits)) or _("No Traits yet.")


def _with_bonus(trait: Trait) -> str:
    return f"{escape(title(trait))} **+{trait.bonus}**"


def low_pool_warning(character: Character) -> str | None:
    if character.pool >= ADVISED_POOL:
        return None
    return "⚠️ " + _(
        "Your Pool is the dice that you gamble with. Keep at least {dice}.", dice=ADVISED_POOL
    )


def too_many_traits(ruleset: RuleSet, draft: Character) -> str | None:
    needed = ruleset.starting_traits
    if not needed or len(draft.traits) <= max(needed):
        return None
    return "⚠️ " + ngettext(
        "A character enters play with {needed} Traits. Drop {count} Trait before Ready.",
        "A character enters play with {needed} Traits. Drop {count} Traits before Ready.",
        len(draft.traits) - max(needed),
        needed=either(needed),
    )


def portrait_of(table: Table, player: int, address: Line | None) -> Portrait | None:
    if not is_https(url := without_signature(as_typed(address))):
        return None
    shown = next((c for c in table.game.characters if c.portrait == address), None)
    alt_text = _("Portrait of {name}", name=shown.name) if shown else _("The character’s portrait")
    owner = next((account for account, p in table.players.items() if p == player), None)
    return Portrait(url, alt_text, owner)
