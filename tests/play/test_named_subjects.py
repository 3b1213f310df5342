"""In any state that random play reaches, a control acts only on subjects that its card names."""

import inspect
import random
from collections import defaultdict
from contextlib import suppress

from bot.cards.live import KINDS, PrivateCardOf
from bot.cards.result.foes import foes_of
from bot.cards.scene.card import scene_name
from bot.ui.card import Beside, Menu
from bot.ui.markup import escape
from rules.model.base import find
from rules.model.names import title
from rules.model.refusals import Refusal
from rules.store import Table
from tests.rules.games import Playing
from tests.rules.moves import Mover, NoSuchMove

NOT_CHECKED = {
    *("revision", "choice", "dice", "session", "call", "how", "agreed", "step", "offer", "after"),
    *(
        "roll_call",
        "collection",
        "card",
        "scope",
        "number",
        "topic",
        "address",
        "bonus",
        "trait",
        "suggestion",
        "_menu",
    ),
}
"""Every other parameter of a control's handler names a subject, or one's owner."""


class Subjects:
    """What each id may be called on a card. An old result keeps the names of its time."""

    def __init__(self):
        self.names = defaultdict(set)

    def note(self, game):
        for named in (*game.nemeses, *game.fallen, *game.characters):
            self.names[named.id] |= {title(named), str(named.name)}

    def called(self, game, parameter, number):
        def of_player(player):
            character = game.character_of(player)
            return {game.name_of(player), *(self.names[character.id] if character else ())}

        match parameter:
            case "nemesis" | "character":
                return self.names[number]
            case "result" if result := find(game.results, number):
                return {str(result.roll.who.name)}
            case "result":
                return self.names[find(game.moments, number).foes[-1].id]
            case "conflict" | "door" | "request":
                return of_player(find(game.conflicts + game.doors + game.summonses, number).player)
            case "papers" | "brought":
                return {str(find(game.papers, number).character.name)}
            case "scene":
                return {scene_name(game, find(game.scenes, number))}
            case "player" | "former":
                return of_player(number)
        raise AssertionError(f"say what a handler's `{parameter}` acts on")


def cards_of(game):
    """Each open card, and what is behind its More for each player."""
    table = Table(1, game, {})
    things = [
        *(*game.nemeses, *game.fallen, *game.characters, *game.conflicts, *game.doors),
        *(*game.results, *game.moments, *game.summonses, *game.papers, *game.scenes),
        *(nemesis.collection for nemesis in game.nemeses if nemesis.collection),
        *(offer for conflict in game.conflicts for offer in conflict.offers),
    ]
    for kind in KINDS.values():
        numbers = [0] if kind().is_open(game) else [thing.id for thing in things]
        for card in (kind(number) for number in numbers if kind(number).is_open(game)):
            if not isinstance(card, PrivateCardOf):
                yield card.draw(table)
            yield from filter(None, (card.more(table, player.id) for player in game.players))


def controls_of(card):
    """Each as its verb, its arguments and its own words. A menu has one for each option."""
    for shown in card.controls:
        if isinstance(shown, Menu):
            for option in shown.options:
                arguments = (*shown.control.arguments, option.value)
                words = f"{shown.placeholder} {option.label} {option.description}"
                yield shown.control.verb, arguments, words
        elif isinstance(shown, Beside):
            yield *shown.button.control, shown.text
        else:
            yield from ((*button.control, button.label) for button in shown.buttons)


def acted_on(game, parameters, verb, arguments):
    yield from zip(parameters[verb], arguments, strict=False)
    if verb == "which_foe":
        yield from (("nemesis", n.id) for n in foes_of(game, find(game.results, int(arguments[0]))))


class Fighting(Mover):
    """Nemeses come and go between quick rolls, which random play seldom sees."""

    def choose(self):
        moves = [self.declare, self.cast, self.call_nemesis, self.end_encounter, self.edit_nemesis]
        with suppress(NoSuchMove):
            self.only_if(self.game.nemeses[2:] and self.chance(0.9))
            return self.pick(moves)()
        return super().choose()


def states(seed, rules, mover):
    playing = Playing(random.Random(seed), nasty_text=False, mover=mover)
    playing.start(rules)
    while len(playing.journal) < 350:
        with suppress(Refusal):
            playing.go_on(last=False)
            yield playing.game.but(settings=playing.game.settings.but(language="en"))


def check_named(card, game, subjects, parameters):
    """Yields the verb of each control that it checks."""
    text = "\n".join([card.head, *card.body, card.foot])
    for verb, arguments, own_words in controls_of(card):
        for parameter, number in acted_on(game, parameters, verb, arguments):
            if parameter not in NOT_CHECKED:
                names = subjects.called(game, parameter, int(number))
                assert any(escape(n) in text or n in f"{text}{own_words}" for n in names), (
                    verb,
                    names,
                    text,
                )
                yield verb


async def test_each_control_acts_only_on_subjects_that_its_card_names(evening):
    parameters = {
        verb: list(inspect.signature(handler.method).parameters)[1:]
        for (role, verb), handler in evening.env.bot.router.handlers.items()
        if role != "submit"
    }
    checked = set()
    games = [("poolaris", Mover), ("pool", Mover), ("poolaris", Fighting), ("poolaris", Fighting)]
    for seed, (rules, mover) in enumerate(games):
        subjects = Subjects()
        for game in states(seed, rules, mover):
            subjects.note(game)
            for card in cards_of(game) if game.step % 7 == 0 else ():
                checked.update(check_named(card, game, subjects, parameters))
    assert checked >= {"beat", "escape", "which_foe", "deadly", "vote", "narrate", "call"}
