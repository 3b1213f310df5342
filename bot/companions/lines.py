"""The companions' stock lines. Each list is gone through in turn, by a count that the game keeps.

An opening stands under its scene's idea, so it names no place, no hour and no weather.
"""

from collections.abc import Sequence
from typing import TypeVar
from zlib import crc32

from bot.lore.deck import prompts
from rules.model import limits
from rules.model.phrases import N_, _
from rules.model.state import Due, Game, Result, Scene

Item = TypeVar("Item")

_OPENINGS = (
    N_("Everyone has stopped talking. They are waiting to see what {name} does."),
    N_("There is less time than anyone thinks, and only {name} has noticed."),
    N_("Somebody here is lying, and has just realised that {name} can tell."),
    N_("A child has followed {name} all this way, and is watching closely."),
    N_("{name} has not slept for two days. It would be so easy to let this go."),
    N_("Someone takes {name} by the sleeve. “Please. Nobody else will.”"),
    N_("The last knight who meddled in this never came home. {name} has just been told so."),
    N_("One stranger is not surprised by any of it, and is edging away from {name}."),
    N_("Far off a horn sounds, twice. {name} knows what a third would mean."),
    N_("The Order’s instructions are clear: {name} is to keep out of it."),
    N_("Someone here once did {name} a great kindness, and is about to mention it."),
    N_("A hand has moved to a knife. So far, only {name} has seen whose."),
    N_("Whatever {name} does next will be a song by spring. The singer is not a friend."),
    N_("There is a smell of warm wax, and no candle. {name} has smelt it once before."),
)
_INTENTIONS = (
    (N_("get the whole truth from the one who is holding it back"), N_("making an enemy")),
    (N_("talk everyone into waiting one more hour"), N_("being taken for a coward")),
    (N_("get the weakest person here out of harm’s way"), N_("leaving someone else in it")),
    (N_("find out who stands to gain from all this"), N_("being noticed asking")),
    (N_("settle it without a blade being drawn"), N_("promising too much")),
    (N_("take the blame, and buy the others time"), N_("being believed for good")),
    (N_("slip away, and come back with proof"), N_("coming back too late")),
    (N_("stand in the way, and not be moved"), N_("hurting someone who is only afraid")),
    (N_("call in an old favour"), N_("learning what it costs now")),
    (N_("win over the one whom the rest will follow"), N_("shaming the Order")),
)
_BARGAINS: tuple[tuple[Due, str], ...] = (
    ("either", N_("someone sees you, and will remember your face")),
    ("failure", N_("something that you carry is broken for good")),
    ("win", N_("somebody else gets the credit")),
    ("either", N_("you owe a favour to the last person you would choose")),
    ("failure", N_("the Order hears of it, from an enemy")),
    ("win", N_("it leaves a scar that aches in sunlight")),
    ("either", N_("you have to tell a lie to someone who trusts you")),
    ("failure", N_("a bystander pays for it")),
)
_VICTORIES = (
    N_("It goes as {name} hoped, and for one breath the stars seem as near as they used to be."),
    N_("{name} prevails, quietly. Those who saw it will tell it larger than it was."),
    N_("It takes three tries, and the third is pure stubbornness. {name} will call it a plan."),
    N_("Help comes from the one person nobody had asked. {name} has the sense to say thank you."),
    N_("For a moment it could go either way. Then {name} does not look away, and it is done."),
    N_("It works. Only afterwards do the hands of {name} begin to shake."),
    N_("{name} remembers something that an old teacher said, and for once it is true."),
    N_("Nobody cheers. But later someone leaves bread, still warm, where {name} will find it."),
    N_("It is not how the Order teaches it. {name} does it anyway, and the Order may take notes."),
    N_("{name} tells the plain truth, having run out of everything else. It is enough."),
)
_ESCAPES_FROM_DEATH = (
    N_("{name} is carried a long way by people who will not say that it was heavy, and wakes."),
    N_("The cold gets as far as the heart, finds it occupied, and withdraws. {name} breathes."),
)
_LAST_WORDS = (
    N_("{name} asks only that the lantern be carried home."),
    N_("{name} looks up, names one star that nobody else can see, and goes to it."),
)
_ENTRANCES = (
    N_("Every flame leans the same way. Then a voice, quite close: “Do go on. I can wait.”"),
    N_("One of the bystanders has been standing too still, and now lowers a hood."),
    N_("The dogs know first. By the time that anyone turns round, the way back is taken."),
    N_("Someone begins to applaud, slowly. “I did hope that they would send you.”"),
)
_OATHS = (
    N_("It gives ground at last. “I will be in the next light that you trust.”"),
    N_("It bows, as if this were a lesson. “Now I know what you protect first.”"),
    N_("Only its voice is left. “Count your friends tonight, and again in the morning.”"),
)
_ESCAPES = (
    N_("It has what it came for, and leaves no tracks."),
    N_("When anyone thinks to look, there is only a patch of melted snow."),
    N_("It leaves without hurrying, which is the worst of it."),
)


def in_turn(game: Game, items: Sequence[Item], count: int) -> Item:
    """The item at `count`, from an offset that differs for each cast and each session."""
    cast = [person.character.name.text for person in game.people if person.character]
    return items[(crc32(f"{game.session} {cast}".encode()) + count) % len(items)]


def opening(game: Game, scene: Scene) -> str:
    """A scene's opening. One person needs one every other scene, so that count is halved."""
    ideas = len(game.dealt) if len(game.dealt) < limits.IDEAS else scene.id
    count = ideas if game.people[1:] else ideas // 2
    return _(in_turn(game, _OPENINGS, count), name=scene.who.name if scene.who else "")


def intention(game: Game) -> tuple[str, str]:
    want, avoid = in_turn(game, _INTENTIONS, _rolls(game, by_companions=True))
    return _(want), _(avoid)


def bargain(game: Game) -> tuple[Due, str]:
    """The next offer. Any of the first rolls may get one, and later every third roll does."""
    rolls = _rolls(game, by_companions=False)
    due, terms = in_turn(game, _BARGAINS, min(rolls, rolls // 3 + 2))
    return due, _(terms)


def telling(game: Game, result: Result) -> str:
    name, tally = result.roll.who.name, game.tally
    if result.roll.outcome == "failure":
        plain = [each.template for each in prompts("complication") if each.needs <= {"character"}]
        return _(in_turn(game, plain, tally.failures * 7), character=name)
    if result.roll.outcome == "victory":
        count = _rolls(game, by_companions=game.is_companion(result.roller))
        return _(in_turn(game, _VICTORIES, count), name=name)
    if result.roll.facts.is_death:
        return _(in_turn(game, _LAST_WORDS, tally.deaths), name=name)
    return _(in_turn(game, _ESCAPES_FROM_DEATH, tally.survivals), name=name)


def entrance(game: Game) -> str:
    return _(in_turn(game, _ENTRANCES, calls(game)))


def oath(game: Game) -> str:
    return _(in_turn(game, _OATHS, calls(game)))


def escape(game: Game) -> str:
    return _(in_turn(game, _ESCAPES, calls(game)))


def _rolls(game: Game, *, by_companions: bool) -> int:
    players = game.companions if by_companions else game.people
    return sum(player.rolls for player in players if player.rolled_in == game.session)


def calls(game: Game) -> int:
    return sum(nemesis.calls for nemesis in game.nemeses)
