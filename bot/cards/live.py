"""Cards that follow the game. Each has an address, such as `conflict-12`, and is drawn by it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from bot.cards.buttons import NEW_CONFLICT
from bot.cards.character import character_card
from bot.cards.conflict import closed_conflict_card, conflict_card
from bot.cards.door import door_card
from bot.cards.nemesis import collection_card, fallen_card, nemesis_card
from bot.cards.result import narration_card, result_card
from bot.cards.table import table_card, welcome_card
from bot.ui.card import Card, Tone, controls, row
from bot.ui.controls import does
from bot.ui.markup import small
from rules.model.base import find
from rules.model.state import Game
from rules.store import Outcome, Table

TABLE = "table"
WELCOME = "welcome"

_TOLD_ONCE = ("nemesis", "fallen")
"""These come with news in their head, so they are redrawn only when pressed."""


def address(kind: str, number: int) -> str:
    return f"{kind}-{number}"


def _parts(card_address: str) -> tuple[str, int]:
    kind, _, number = card_address.partition("-")
    return kind, int(number) if number.isdecimal() else 0


def _source(game: Game, card_address: str) -> tuple[object, Callable[[Table], Card]] | None:
    """The state that a card shows and the way to draw it, or None once it has closed."""
    if game.ended:
        return None
    match _parts(card_address):
        case "conflict", number if conflict := find(game.conflicts, number):
            shown = (conflict, game.players, game.host, game.set_aside(conflict.player))
            return shown, lambda table: conflict_card(table, conflict)
        case "result", number if result := find(game.results, number):
            return result, lambda table: result_card(table, result)
        case "narration", number if (told := find(game.results, number)) and told.narration:
            return told, lambda table: narration_card(table, told)
        case "door", number if door := find(game.doors, number):
            return game, lambda table: door_card(table, door)
        case "character", number if character := find(game.characters, number):
            owner = next(player.id for player in game.everyone if player.character is character)
            draft = (character, len(game.players)) if character.draft else None
            return draft, lambda table: character_card(table, owner, character)
        case "nemesis", number if nemesis := find(game.nemeses, number):
            return nemesis, lambda table: nemesis_card(table, nemesis)
        case "fallen", number if fallen := find(game.fallen, number):
            return fallen, lambda _: fallen_card(fallen)
        case "collection", number:
            return _collection_source(game, number)
        case "table", _:
            return game, table_card
        case "welcome", _:
            seats = [(player.id, player.away) for player in game.players]
            return (seats, game.host, game.name, game.settings, game.unclaimed), welcome_card
    return None


def _collection_source(game: Game, number: int) -> tuple[object, Callable[[Table], Card]] | None:
    for nemesis in game.nemeses:
        if (collection := nemesis.collection) and collection.id == number:
            return nemesis, partial(collection_card, nemesis=nemesis, collection=collection)
    return None


def draw(table: Table, card_address: str) -> Card | None:
    """A card as it should look now, or None if it has closed."""
    if (source := _source(table.game, card_address)) is None:
        return None
    return replace(source[1](table), address=card_address, pager=does("page", card_address))


def is_live(game: Game, card_address: str) -> bool:
    return _source(game, card_address) is not None


def is_followed(card_address: str) -> bool:
    """Whether the presenter keeps this card's message up to date."""
    return bool(card_address) and _parts(card_address)[0] not in _TOLD_ONCE


def is_needed(card_address: str) -> bool:
    """Whether play depends on this card being true, so that it is worth posting again."""
    return _parts(card_address)[0] in ("conflict", "door", "character", "narration")


def has_changed(outcome: Outcome, card_address: str, *, pressed: bool) -> bool:
    before, after = _source(outcome.before.game, card_address), _source(outcome.game, card_address)
    if before is None or after is None:
        return before is not after
    # Comparing the state first spares most cards from being drawn, and from needless edits.
    touched = pressed or before[0] != after[0]
    return touched and before[1](outcome.before) != after[1](outcome.table)


def closing(outcome: Outcome, card_address: str) -> Card | None:
    """The last look of a card that this step has closed. Old results are left as they are."""
    before, (kind, number) = outcome.before, _parts(card_address)
    if is_live(outcome.game, card_address) or not is_live(before.game, card_address):
        return None
    if kind == "conflict" and (conflict := find(before.game.conflicts, number)):
        cast = find(outcome.game.results, number) is not None
        return closed_conflict_card(before, conflict, cast=cast)
    if kind in ("door", "collection", "character") and (was := draw(before, card_address)):
        return closed(was.head)
    return None


def closed(head: str) -> Card:
    return Card(head=head, foot=small("This card is closed."), tone=Tone.ASH)


def redraw(table: Table | None, card_address: str, shown: Callable[[], list[str]]) -> Card:
    """A pressed card brought up to date, keeping the part of its `shown` text that is history."""
    kind, card = _parts(card_address)[0], draw(table, card_address) if table else None
    if card and kind not in _TOLD_ONCE:
        return card
    head, *rest = shown() or ["Poolaris"]
    if card:
        return replace(card, head=head)
    if kind == "result":
        again = row(NEW_CONFLICT) if table and not table.game.ended else None
        return Card(
            head,
            tuple(text for text in rest if not text.startswith(small(""))),
            controls=controls(again),
            tone=Tone.ASH,
        )
    return closed(head)


def open_cards(game: Game) -> Iterator[tuple[str, int | None]]:
    """The cards that someone may need to press, most urgent first, each with its place."""
    yield from ((address("door", door.id), door.place) for door in game.doors)
    yield from ((address("conflict", c.id), c.place) for c in game.conflicts)
    yield from ((address("result", result.id), result.place) for result in game.results[-1:])
    for player in game.players:
        if player.character and player.character.draft:
            yield address("character", player.character.id), None
    for nemesis in game.nemeses:
        if nemesis.encounter is not None:
            yield address("nemesis", nemesis.id), nemesis.encounter
    yield from (
        (address("collection", n.collection.id), None) for n in game.nemeses if n.collection
    )
    yield from ((address("fallen", nemesis.id), None) for nemesis in game.fallen[-1:])


def noun(card_address: str) -> str:
    kind = _parts(card_address)[0]
    return {"door": "Death’s door", "nemesis": "An encounter"}.get(kind, f"A {kind}")
