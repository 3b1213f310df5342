"""What is true of every game. Checked before each commit and on import."""

from collections import Counter
from collections.abc import Sequence

from rules.model import limits
from rules.model.base import find
from rules.model.names import Named, fold
from rules.model.phrases import N_
from rules.model.state import Character, Conflict, Door, Game, Nemesis


class BrokenGame(ValueError):
    """A game that the rules could not have produced. `str()` is a message of the catalogs."""


def check(game: Game) -> None:
    _check_seats(game)
    characters = game.characters
    _check_names(characters, N_("two characters share a name"))
    _check_names(game.nemeses, N_("two Nemeses share a name"))
    for character in characters:
        _check_character(game, character)
    for door in game.doors:
        _check_door(game, door)
    check_conflicts(game)
    _check_nemeses(game, {character.id for character in characters})
    _check_names(game.shelved, N_("two Nemeses share a name"))
    _require(not (game.has_nemeses and game.shelved), N_("Nemeses are shelved while in play"))
    _check_scenes(game)
    ids = [
        *(item.id for character in characters for item in character.traits + character.suggestions),
        *(item.id for item in characters),
        *(item.id for item in game.nemeses + game.fallen + game.shelved),
        *(item.id for item in game.conflicts),
        *(item.id for item in game.doors),
        *(item.id for item in game.scenes),
    ]
    _require(_distinct(ids) and max(ids, default=0) <= game.last_id, N_("an id is used twice"))


def check_conflicts(game: Game) -> None:
    """All that a vote or a gamble could break."""
    for conflict in game.conflicts:
        _check_conflict(game, conflict)
    _check_promises(game)


def _check_seats(game: Game) -> None:
    ids = [player.id for player in game.everyone]
    _require(_distinct(ids) and 0 not in ids, N_("a player is listed twice"))
    _require(max(ids, default=0) <= game.last_player, N_("a player’s id was never given out"))
    _require(game.seats_taken <= game.settings.seats, N_("there are more players than seats"))
    may_host = game.players if game.ruleset.has_gm else game.players_and_host
    _require(game.host is None or find(may_host, game.host), N_("the host has no seat"))
    most = limits.COMPANIONS if game.people and not game.ruleset.has_gm else 0
    is_lawful = len(game.companions) <= most and not game.is_companion(game.host)
    _require(is_lawful, N_("a companion is where only a person can be"))
    _require(game.gm is None or not game.character_of(game.gm), N_("the GM holds a character"))
    _require(len(game.departed) <= limits.DEPARTED, N_("too many characters are kept"))
    _require(len(game.unclaimed) <= 2 * limits.UNCLAIMED, N_("too many characters are kept"))
    _require(len(game.undoable) <= limits.UNDO_STEPS, N_("too many steps can be undone"))


def _check_character(game: Game, character: Character) -> None:
    _require(0 <= character.pool <= limits.POOL, N_("a Pool is out of range"))
    _require(len(character.traits) <= limits.TRAITS, N_("a character has too many Traits"))
    _check_names(character.traits + character.suggestions, N_("two Traits share a name"))
    for trait in character.traits:
        _require(0 <= trait.bonus <= limits.TRAIT_BONUS, N_("a Trait’s Bonus is out of range"))
    noted = character.suggestions + (character.hearing.noted if character.hearing else ())
    _require(len(noted) <= limits.SUGGESTIONS, N_("a draft has too many suggestions"))
    _require(character.draft or not character.hearing, N_("a character in play is being heard"))
    if character.draft:
        price = sum(game.ruleset.price(trait.bonus) for trait in character.traits)
        left = game.ruleset.starting_pool - price
        _require(character.pool == left, N_("a draft’s Pool does not follow from its Traits"))


def _check_conflict(game: Game, conflict: Conflict) -> None:
    roller = find(game.present, conflict.player)
    _require(roller and roller.in_play, N_("a conflict has no roller"))
    _require(game.conflict_of(conflict.player) is conflict, N_("a player has two conflicts"))
    _require(not game.door_of(conflict.player), N_("a character declares at death’s door"))
    _require(0 <= conflict.gamble <= limits.GAMBLE, N_("a gamble is out of range"))
    if conflict.trait is not None and roller and roller.character:
        _require(find(roller.character.traits, conflict.trait), N_("a conflict’s Trait is missing"))
    voters = [ballot.player for ballot in conflict.ballots]
    others = {player.id for player in game.players} - {conflict.player}
    _require(_distinct(voters) and others.issuperset(voters), N_("a vote has no voter"))


def _check_door(game: Game, door: Door) -> None:
    player = find(game.everyone, door.player)
    _require(player and player.in_play, N_("nobody is at death’s door"))
    _require(game.door_of(door.player) is door, N_("a character is at two doors"))
    present = find(game.present, door.player) is not None
    _require(present == (door.wait is not None), N_("a door’s wait does not follow its player"))
    _require(present or not door.stakes, N_("a door that waits holds stakes"))


def _check_nemeses(game: Game, characters: set[int]) -> None:
    listed: Sequence[Nemesis] = game.nemeses + game.fallen
    _require(game.has_nemeses or not listed, N_("this rule set has no Nemeses"))
    _require(max(len(game.nemeses), len(game.fallen)) <= limits.NEMESES, N_("too many Nemeses"))
    for nemesis in listed:
        pledged = nemesis.collection.total if nemesis.collection else 0
        _require(pledged < nemesis.bonus <= limits.NEMESIS_BONUS, N_("a Bonus is out of range"))
        held = _distinct(nemesis.holders) and characters.issuperset(nemesis.holders)
        _require(held, N_("a Nemesis’s holder is missing"))
    places = [nemesis.encounter for nemesis in game.nemeses if nemesis.encounter is not None]
    _require(
        all(places.count(place) <= limits.ENCOUNTER for place in places),
        N_("an encounter is too large"),
    )


def _check_scenes(game: Game) -> None:
    """A scene may outlast its character and its setter, so neither has to exist."""
    places = [scene.thread and scene.thread.key for scene in game.scenes]
    _require(_distinct(places), N_("two scenes are open in one place"))


def _check_promises(game: Game) -> None:
    promised: Counter[int] = Counter()
    for player, dice in game.promises():
        _require(dice >= 0, N_("a negative number of dice is set aside"))
        promised[player] += dice
    for player, dice in promised.items():
        owner = find(game.present, player)
        owned = owner.in_play.pool if owner and owner.in_play else 0
        _require(dice <= owned, N_("dice are set aside that nobody owns"))


def _check_names(things: Sequence[Named], fault: str) -> None:
    names = [fold(thing.name.text) for thing in things if thing.name.text]
    _require(_distinct(names), fault)


def _distinct(items: Sequence[object]) -> bool:
    return len(set(items)) == len(items)


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise BrokenGame(fault)
