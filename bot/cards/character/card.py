"""A character's public card, first as a draft and then in play, and the private sheet."""

from collections.abc import Iterator

from bot.cards.buttons import new_conflict_button
from bot.cards.character.ready_made import knight_behind
from bot.cards.live import LiveCardOf, Terms, agreeing_to
from bot.cards.names import player_name
from bot.cards.refusal import question_card
from bot.ui.card import (
    MOST_OPTIONS,
    Button,
    Card,
    Menu,
    Option,
    Portrait,
    Tone,
    controls,
    lines,
    menu,
    paragraphs,
    row,
    when,
)
from bot.ui.controls import does
from bot.ui.form import as_typed
from bot.ui.markup import escape, small
from rules.actions.characters import is_https, words_used
from rules.model import limits
from rules.model.names import title
from rules.model.phrases import N_, _, either, joined, n_dice, ngettext
from rules.model.rulesets import ADVISED_POOL, RuleSet
from rules.model.state import Character, Game, Trait
from rules.store import Table

_BONUS_MENUS = 6
_DROP = "drop"


class CharacterCard(LiveCardOf[tuple[int, Character]]):
    kind = "character"
    label = N_("A character")
    is_essential = True

    def _find(self, game: Game) -> tuple[int, Character] | None:
        for player in game.everyone:
            if player.character and player.character.id == self.number:
                return player.id, player.character
        return None

    def _draw(self, table: Table, played: tuple[int, Character]) -> Card:
        player, character = played
        return (_draft_card if character.draft else _in_play_card)(table, player, character)

    def _terms(self, game: Game, played: tuple[int, Character]) -> Terms:
        player, character = played
        if not character.draft:
            return {}
        names = (player, *(trait.name.text for trait in character.traits))
        bonuses = tuple(trait.bonus for trait in character.traits)
        return (
            agreeing_to(player, "suggest", "take_suggestion")
            | agreeing_to(names, "set_bonus")
            | agreeing_to((names, bonuses), "ready")
        )


def sheet_card(table: Table, player: int, character: Character) -> Card:
    game = table.game
    held = [n for n in game.nemeses if character.id in n.holders]
    nemeses = lines(_("**Nemeses**"), *(f"• {escape(title(n))} +{n.bonus}" for n in held))
    state = (
        _("At death’s door") if game.door_of(player) else _("A draft") if character.draft else ""
    )
    return Card(
        head=lines(_head(table, player, character, state), _pool(game, player, character)),
        body=paragraphs(_story(character), _traits(character), nemeses if held else None),
        pager=does("sheet", player),
        portrait=_portrait(table, player, character),
    )


def retire_question(character: Character) -> Card:
    return question_card(
        _("Retire {name}?", name=escape(character.name)),
        _("They stay in the chronicle, and cannot be played again."),
        Button(_("Retire"), does("retire", character.id), "danger"),
    )


def low_pool_warning(character: Character) -> str | None:
    if character.pool >= ADVISED_POOL:
        return None
    return "⚠️ " + _("It is wise to keep at least {dice} dice to gamble with.", dice=ADVISED_POOL)


def _in_play_card(table: Table, player: int, character: Character) -> Card:
    """It leaves out the Pool, which would cost an edit at every roll."""
    game = table.game
    name_nemesis = Button(_("Name a Nemesis"), does("name_nemesis", character.id))
    return Card(
        head=_head(table, player, character, _("Enters play")),
        body=paragraphs(_story(character), _traits(character)),
        foot=small(_("Want something that could go wrong? That is a conflict.")),
        controls=controls(row(new_conflict_button(), when(game.ruleset.has_nemeses, name_nemesis))),
        tone=Tone.STAR,
        portrait=_portrait(table, player, character),
    )


def _draft_card(table: Table, player: int, draft: Character) -> Card:
    game, ruleset = table.game, table.game.ruleset
    complete = ruleset.starting_traits is None or len(draft.traits) in ruleset.starting_traits
    priced = (f"{_trait_line(trait)} · {_price(ruleset, trait.bonus)}" for trait in draft.traits)
    suggested = (
        "• "
        + _(
            "{trait}, from {player}",
            trait=escape(s.name),
            player=player_name(table.game, s.name.by),
        )
        for s in draft.suggestions
    )
    takeable = (Option(title(s), s.id) for s in draft.suggestions)
    knight = knight_behind(draft) if ruleset.has_nemeses else None
    return Card(
        head=_head(table, player, draft, _("A draft")),
        body=paragraphs(
            _story(draft),
            lines(_("**Traits**"), *priced) if draft.traits else _("No Traits yet."),
            lines(_("**Suggested**"), *suggested) if draft.suggestions else None,
            _("**An idea for a Nemesis:** {name}", name=knight.nemesis) if knight else None,
        ),
        foot=_draft_advice(ruleset, draft, complete),
        controls=controls(
            menu(_("Take a suggestion"), does("take_suggestion", draft.id), takeable),
            *(_bonus_menu(ruleset, draft, trait) for trait in draft.traits[:_BONUS_MENUS]),
            row(
                Button(_("Ready"), does("ready", draft.id), "success"),
                Button(_("Edit"), does("edit", draft.id)),
                when(complete, new_conflict_button()),
                when(
                    len(game.players) > 1, Button(_("Suggest a Trait"), does("suggest", draft.id))
                ),
            ),
        ),
        tone=Tone.DUSK,
        portrait=_portrait(table, player, draft),
    )


def _draft_advice(ruleset: RuleSet, draft: Character, complete: bool) -> str:
    next_step = (
        N_("Press Ready, which ends free changes, as a first conflict does.")
        if complete
        else N_(
            "Choose {needed} Traits, then press Ready, which ends free changes, as a first "
            "conflict does."
        )
    )
    return lines(
        _("**Pool: {pool}** left of {start}", pool=draft.pool, start=ruleset.starting_pool),
        low_pool_warning(draft),
        small(_("Edit sets the Bonuses that have no menu.")) if draft.traits[_BONUS_MENUS:] else "",
        small(
            joined(
                [_(ruleset.price_rule), _(next_step, needed=either(ruleset.starting_traits or ()))]
            )
        ),
    )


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


def _head(table: Table, player: int, character: Character, state: str) -> str:
    played = _("Played by {player}", player=player_name(table.game, player))
    return lines(f"## {escape(character.name)}", small(joined([state, played], " · ")))


def _story(character: Character) -> str:
    room = character.story_words
    return lines(
        escape(character.story) if character.story else _("*The Story is told aloud.*"),
        None
        if room is None
        else small(_("{used} of {limit} words", used=words_used(character), limit=room)),
    )


def _traits(character: Character) -> str:
    if not character.traits:
        return _("No Traits yet.")
    return lines(_("**Traits**"), *map(_trait_line, character.traits))


def _trait_line(trait: Trait) -> str:
    return f"• {escape(title(trait))} **+{trait.bonus}**"


def _pool(game: Game, player: int, character: Character) -> str:
    aside = game.set_aside(player)
    template = N_("**Pool: {pool}** · {aside} set aside") if aside else N_("**Pool: {pool}**")
    return _(template, pool=character.pool, aside=aside)


def _price(ruleset: RuleSet, bonus: int) -> str:
    return n_dice(ruleset.price(bonus)) if bonus else _("free")


def _portrait(table: Table, player: int, character: Character) -> Portrait | None:
    if not is_https(url := as_typed(character.portrait)):
        return None
    return Portrait(url, next((a for a, p in table.players.items() if p == player), None))


def portrait_refused_card() -> Card:
    return Card(
        _(
            "Discord would not take your character’s portrait, so the cards show none. Give a "
            "direct "
            "link to an image in `/poolaris character edit`."
        ),
        tone=Tone.ASH,
    )
