"""In any state that random play reaches, a control acts only on subjects that its card names."""

import inspect
import random
from collections import Counter, defaultdict
from contextlib import suppress

from bot.cards.live import KINDS, PrivateCardOf
from bot.cards.result.foes import foes_of
from bot.ui.card import Beside, Menu
from bot.ui.markup import escape
from rules.model.base import find
from rules.model.names import title
from rules.model.refusals import Refusal
from rules.store import Table
from tests.rules.games import Playing

NO_SUBJECT = {
    *("revision", "choice", "dice", "session", "call", "how", "agreed", "step", "offer"),
    *("roll_call", "collection", "card", "number", "topic", "address", "bonus"),
}
"""The other parameters of a control's handler each say what it acts on."""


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
            case "tidings":
                return self.names[find(game.tidings, number).nemesis]
            case "result" if result := find(game.results, number):
                return {str(result.roll.who.name)}
            case "result":
                return self.names[find(game.moments, number).foes[-1].id]
            case "conflict" | "door" | "request":
                return of_player(find(game.conflicts + game.doors + game.summonses, number).player)
            case "papers" | "brought":
                return {str(find(game.papers, number).character.name)}
            case "player" | "former":
                return of_player(number)
            case "trait" | "suggestion":
                traits = (t for c in game.characters for t in c.traits + c.suggestions)
                return {str(find(traits, number).name)}
        raise AssertionError(f"say what a handler's `{parameter}` acts on")


def cards_of(game):
    """Each open card, and what is behind its More for each player."""
    table = Table(1, game, {})
    things = [
        *(*game.nemeses, *game.fallen, *game.characters, *game.conflicts, *game.doors),
        *(*game.results, *game.moments, *game.tidings, *game.summonses, *game.papers),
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


def states(seed, rules, steps):
    playing = Playing(random.Random(seed), nasty_text=False)
    playing.start(rules)
    while len(playing.journal) < steps:
        with suppress(Refusal):
            playing.go_on(last=False)
            yield playing.game


async def test_each_control_acts_only_on_subjects_that_its_card_names(evening):
    parameters = {
        verb: list(inspect.signature(handler.method).parameters)[1:]
        for (role, verb), handler in evening.env.bot.router.handlers.items()
        if role != "submit"
    }
    checked = Counter()
    for seed, rules in enumerate(["poolaris", "poolaris", "poolaris", "pool"]):
        subjects = Subjects()
        for game in states(seed, rules, 400):
            subjects.note(game)
            for card in cards_of(game) if game.step % 5 == 0 else ():
                text = "\n".join([card.head, *card.body, card.foot])
                for verb, arguments, own_words in controls_of(card):
                    for parameter, number in acted_on(game, parameters, verb, arguments):
                        if parameter not in NO_SUBJECT:
                            names = subjects.called(game, parameter, int(number))
                            is_named = any(escape(n) in text or n in own_words for n in names)
                            assert is_named, (seed, game.step, verb, parameter, names, text)
                            checked[verb] += 1
    assert set(checked) >= {"beat", "escape", "which_foe", "deadly", "relent", "heirs", "pledge"}
