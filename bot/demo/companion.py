"""A companion at the practice table, who plays by simple rules."""

import random
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from bot.cards.character.card import CharacterCard
from bot.cards.conflict.card import ConflictCard
from bot.cards.door.card import DoorCard
from bot.cards.live import LiveCard
from bot.cards.nemesis.crossing_off import CollectionCard
from bot.cards.result.card import ResultCard
from bot.cards.table.welcome import WelcomeCard
from bot.demo.hands import Hands
from bot.locales import in_language_of
from bot.lore.inspire import inspire
from bot.lore.knights import free_knights
from bot.ui.controls import Control, does
from rules.actions.deaths_door import may_be_deadly
from rules.model.base import find
from rules.model.names import loosely
from rules.model.phrases import N_, _
from rules.model.quorum import awaited, is_vetoed
from rules.model.state import Character, Conflict, Game, Result, share_of
from rules.store import Table

_IDEAS = (N_("Knows the old roads"), N_("Hard to fool"))
_LISTS = (
    (N_("Keeps every promise"), N_("A debt in the capital")),
    (N_("A borrowed sword"), N_("Sings to the horses")),
)
_INTENTIONS = (
    (N_("cross the glacier before the sun clears the ridge"), N_("being seen from the wall")),
    (N_("make the gatekeeper admit who paid him"), N_("turning the watch against us")),
    (N_("keep the last lantern lit through the storm"), N_("losing the pilgrims in the dark")),
)
_OPENINGS = (
    N_(
        "It is dusk at the north gate, and the watch has gone missing. What does {name} want here? "
        "If it could go wrong, press **New conflict**."
    ),
    N_(
        "We are on the lake, far from either shore, and the ice has begun to talk. What does "
        "{name} want here? If it could go wrong, press **New conflict**."
    ),
)
_VILLAIN, _ABOUT = (
    N_("The Tallow Duke"),
    N_("A demon of small flames, who buys lanterns and never lights them."),
)
_ENTRANCE = N_("Every candle in the hall leans towards the door, and *he* comes through it.")
_OATH = N_(
    "He gutters, and runs between the flagstones. “I will be in the next light that you trust.”"
)
_RETURN = N_("Your own lantern clears its throat.")
_VICTORIES = (
    N_("It goes as {name} hoped, and for one breath the stars seem as near as they used to be."),
    N_("{name} prevails, quietly. Those who saw it will tell it larger than it was."),
)


@dataclass(frozen=True)
class Command:
    name: str
    options: Mapping[str, object] = field(default_factory=dict)
    occasion: object = None


@dataclass(frozen=True)
class Touch:
    address: LiveCard
    control: Control
    value: str | Mapping[str, str] | None = None
    occasion: object = None


@dataclass(frozen=True)
class Say:
    text: str
    occasion: object = None


Move = Command | Touch | Say


class Companion:
    """Tries each move once for each occasion, so that a refusal never traps it in a loop.

    The one who `leads` calls for rolls. The other bargains, and stays free to be made GM.
    """

    def __init__(self, hands: Hands, *, leads: bool) -> None:
        self._hands = hands
        self._leads = leads
        self._random = random.Random()
        self._tried: set[str] = set()

    async def act(self) -> bool:
        """Make one move, if there is one to make."""
        table = await self._hands.table()
        if table is None or table.game.ended:
            return False
        with in_language_of(table.game):
            moves = list(self._moves(table, table.players.get(self._hands.actor.id, 0)))
        for move in moves:
            what = move.control if isinstance(move, Touch) else getattr(move, "name", "say")
            if (attempt := f"{table.id} {what} {move.occasion}") not in self._tried:
                if isinstance(move, Command):
                    await self._hands.run(move.name, move.options)
                elif isinstance(move, Say):
                    await self._hands.actor.send(self._hands.channel, move.text)
                else:
                    await self._hands.use(table.id, move.address, move.control, move.value)
                self._tried.add(attempt)
                return True
        return False

    def _moves(self, table: Table, me: int) -> Iterator[Move]:
        game = table.game
        if not (seat := game.seated(me)):
            yield Touch(WelcomeCard(), does("join"))
            return
        if seat.away:
            return
        yield from self._make_characters(game, me, seat.character)
        if not self._leads and not any(character.draft for character in game.characters):
            yield Command("table")  # The companions' own cards have buried the welcome.
        for conflict in game.conflicts:
            own = conflict.player == me
            yield from self._roll(game, conflict) if own else self._answer(game, me, conflict)
        yield from self._set_scenes(game, me)
        for result in game.results:
            yield from self._react(game, me, result)
        if seat.character and not seat.character.draft:
            yield from self._spend(game, me)
            yield from self._bring_a_villain(game)
            yield from self._declare(table, me, seat.character)

    def _make_characters(self, game: Game, me: int, own: Character | None) -> Iterator[Move]:
        plays = me != game.gm and (self._leads or not game.ruleset.has_gm)
        if own is None and plays and (knights := free_knights(game)):
            yield Command("character pick", {"name": knights[-1].name}, occasion=game.last_id)
        for draft in (c for c in game.characters if c.draft):
            card = CharacterCard(draft.id)
            if draft is own:
                yield Touch(card, does("ready", draft.id))
            elif draft.hearing and not draft.hearing.notes_of(me):
                listed = {"traits": "\n".join(map(_, _LISTS[self._leads]))}
                yield Touch(card, does("write_list", draft.id), listed, occasion=game.step)
            elif len(draft.traits) < 3:
                yield Touch(card, does("suggest", draft.id), {"name": _(_IDEAS[self._leads])})

    def _answer(self, game: Game, me: int, conflict: Conflict) -> Iterator[Move]:
        if me not in awaited(game, conflict):
            return
        card, this = ConflictCard(conflict.id), (conflict.id, conflict.revision)
        if me == game.gm:
            yield Touch(card, does("give", *this, 2))
        elif _says(conflict.want, _("everything")):
            if not self._leads:
                terms = {"terms": _("you get only half of it, and someone sees you")}
                yield Touch(card, does("offer", *this), terms)
            yield Touch(card, does("vote", *this, "veto"))
        else:
            choice = "lend" if self._leads or conflict.trait else "accept"
            yield Touch(card, does("vote", *this, choice))

    def _roll(self, game: Game, conflict: Conflict) -> Iterator[Move]:
        card, this = ConflictCard(conflict.id), (conflict.id, conflict.revision)
        for offer in conflict.offers[:1]:
            yield Touch(card, does("take_offer", *this, offer.id))
        if is_vetoed(game, conflict):
            yield Touch(card, does("withdraw", *this))
        elif not awaited(game, conflict) or self._hands.services.clock() >= conflict.wait.deadline:
            yield Touch(card, does("cast", *this))

    def _react(self, game: Game, me: int, result: Result) -> Iterator[Move]:
        card = ResultCard(result.id)
        if result.narrator == me and not result.narration:
            yield Touch(card, does("narrate", result.id), {"text": self._tale(game, result)})
        if result.turn is None and me not in (result.roller, *result.objectors):
            courted = _says(result.roll.avoid, _("death"))
            if may_be_deadly(result) and (courted or result.objectors):
                yield Touch(card, does("deadly", result.id))
            elif result.objectors:
                yield Touch(card, does("end_monologue", result.id))

    def _tale(self, game: Game, result: Result) -> str:
        name = result.roll.who.name.text
        if result.roll.outcome == "failure":
            return inspire(game, "complication", self._random, about=name)
        if result.roll.facts.is_death:
            return _("{name} asks only that the lantern be carried home.", name=name)
        return _(self._random.choice(_VICTORIES), name=name)

    def _spend(self, game: Game, me: int) -> Iterator[Move]:
        free = game.free_dice(me)
        for door in game.doors:
            card, own = DoorCard(door.id), door.player == me
            if door.wait and all(stake.player != me for stake in door.stakes):
                stake = str(min(free, 9 if own else 2))
                yield Touch(card, does("stake", door.id), stake, occasion=door.wait.began)
            elif own and door.wait and not awaited(game, door):
                yield Touch(card, does("final_roll", door.id), occasion=door.wait.began)
        for nemesis in game.nemeses:
            if (pot := nemesis.collection) and pot.total and not share_of(pot.pledges, me):
                dice = {"dice": str(min(free, 3, nemesis.bonus - pot.total))}
                yield Touch(CollectionCard(pot.id), does("pledge", nemesis.id, pot.id), dice)

    def _bring_a_villain(self, game: Game) -> Iterator[Move]:
        """It comes after the first roll, falls to a victory, and returns after the next roll."""
        if not (self._leads and game.has_nemeses and game.results):
            return
        name = _(_VILLAIN)
        villain = next((n for n in game.nemeses if n.name.text == name), None)
        latest = game.results[-1]
        if villain is None:
            yield Command("nemesis add", {"name": name, "about": _(_ABOUT), "party": True})
        elif villain.encounter is not None:
            if latest.roll.outcome == "victory" and find(latest.roll.foes, villain.id):
                yield Command("nemesis defeat", {"name": name, "text": _(_OATH)}, latest.id)
        elif villain.defeat is None or latest.id > villain.defeat.moment:
            entrance = _RETURN if villain.defeat else _ENTRANCE
            yield Command("nemesis call", {"name": name, "text": _(entrance)}, villain.defeat)

    def _set_scenes(self, game: Game, me: int) -> Iterator[Move]:
        for scene in (each for each in game.scenes if not each.is_under_way):
            if scene.who and scene.setter == me:
                opening = _(_OPENINGS[scene.id % len(_OPENINGS)], name=scene.who.name.text)
                yield Say(opening, occasion=scene.id)
            elif scene.who and scene.who.player == me and scene.setter == game.host:
                yield Say(_("Where do I find myself? Type a line, and I will roll."), scene.id)

    def _declare(self, table: Table, me: int, character: Character) -> Iterator[Move]:
        """When asked to, or once its own scene has been set."""
        game, said = table.game, self._hands.last_said()
        speaker = said and table.players.get(said.author.id)
        own = [s for s in game.scenes if s.who and s.who.player == me]
        is_set = [scene.id for scene in own if scene.opening or scene.setter == speaker]
        is_asked = self._leads and said and _says(said.content, _("your turn"))
        if occasion := (is_asked and said and said.id) or is_set:
            want, avoid = map(_, self._random.choice(_INTENTIONS))
            options = {"want": want, "avoid": avoid, "gamble": min(game.free_dice(me), 2)}
            trait = {"trait": character.traits[0].name.text} if character.traits else {}
            yield Command("declare", options | trait, occasion=occasion)


def _says(text: object, words: str) -> bool:
    return bool(re.search(rf"\b{re.escape(loosely(words))}", loosely(str(text))))
