"""Help, by topic. It follows the game's rule set, and marks rulings apart from published rules."""

from collections.abc import Callable
from typing import Literal

from bot.cards.buttons import (
    create_button,
    join_button,
    new_conflict_button,
    ready_made_button,
    start_button,
    table_button,
)
from bot.ui.card import Button, Card, Option, controls, lines, menu, paragraphs, row
from bot.ui.controls import does
from bot.ui.markup import small
from rules.actions.waits import BY_POST
from rules.model import limits
from rules.model.phrases import N_, _, duration, either, joined
from rules.model.quorum import awaited
from rules.model.rulesets import (
    ADVISED_POOL,
    RULE_SETS,
    TOP_UP,
    WORDS_EACH_SESSION,
    WORDS_SAVED,
    RuleSet,
)
from rules.model.state import Game

Topic = Literal[
    "now", "conflicts", "characters", "death", "nemeses", "sessions", "table", "story", "data"
]
Section = tuple[str | None, ...]


def help_card(game: Game | None, player: int | None, topic: Topic) -> Card:
    ruleset = game.ruleset if game else RULE_SETS["poolaris"]
    advice, buttons = _what_to_do(game, player) if topic == "now" else ("", ())
    heading, section = _TOPICS[topic]
    topics = (
        Option(_(name), key, chosen=key == topic)
        for key, (name, _section) in _TOPICS.items()
        if key != "nemeses" or ruleset.has_nemeses
    )
    return Card(
        head=f"## {ruleset.title}: {_(heading)}",
        body=paragraphs(advice, *section(ruleset)),
        foot=small(_("A **Ruling** is this bot’s answer where the published rules are silent.")),
        controls=controls(row(*buttons), menu(_("Topics"), does("help"), topics)),
    )


def _what_to_do(game: Game | None, player: int | None) -> tuple[str, tuple[Button, ...]]:
    if game is None:
        return _("**There is no game here yet.** Start one, and your friends can join."), (
            start_button(),
        )
    if player is None or not game.seated(player):
        watching = _("**You are watching.** Join, or take a knight and a seat at once.")
        return watching, (join_button(), ready_made_button())
    if on_the_table := _on_the_table(game, player):
        return on_the_table, (table_button(),)
    if game.character_of(player) is None:
        needed = _("**You need a character.** A ready-made one is quickest.")
        return needed, (ready_made_button(), create_button())
    playing = _("**Play the scene.** When you want something that may go wrong, roll.")
    return playing, (new_conflict_button(),)


def _on_the_table(game: Game, player: int) -> str | None:
    if game.door_of(player):
        return _("**You are at death’s door.** Stake dice and roll, or accept death.")
    if any(player in awaited(game, matter) for matter in game.conflicts + game.doors):
        return _("**A roll is waiting for your answer.**")
    if game.conflict_of(player):
        return _("**Your intention is open.** Choose a gamble, then cast.")
    if player == game.gm:
        return _(
            "**You are the GM.** Set a scene, and give each roll 1 to {most} dice.",
            most=limits.GIFT,
        )
    if (character := game.character_of(player)) and character.draft:
        return _("**Your character is a draft.** Finish it and press Ready.")
    return None


def _now(ruleset: RuleSet) -> Section:
    steps = (
        _("Say what you want."),
        _("The GM gives 1 to {most} dice.", most=limits.GIFT)
        if ruleset.has_gm
        else _("The others lend a die, or veto."),
        _("Gamble dice from your Pool."),
        _("Cast. **Any 1 wins**, and the winner tells what happens."),
    )
    return (
        lines(*(f"{number}. {step}" for number, step in enumerate(steps, start=1))),
        small(
            _(
                "Unofficial. Poolaris is by “Chris” (The Forge, 2006), from James V. West’s The "
                "Pool and The Questing Beast, Mike Holmes’s Anti-Pool and Ben Lehman’s Polaris."
            )
        ),
    )


def _conflicts(ruleset: RuleSet) -> Section:
    if ruleset.has_gm:
        answer = _(
            "**The GM gives** 1 to {most} dice. **Ruling:** one, if the wait runs out.",
            most=limits.GIFT,
        )
        ending = _("The GM may end one that does not.")
        telling = _("The GM tells an outcome that you did not intend.")
    else:
        answer = _(
            "**The others vote.** Each lends a Story die, accepts, or vetoes. Two vetoes stop the "
            "roll, so bargain for a smaller prize or a worse failure. **Ruling:** lending is free; "
            "one veto is enough where there is one other player; an offer that is taken lends a "
            "die; revising clears the votes; silence accepts once the wait is over."
        )
        ending = _("The others may end one that does not.")
        telling = _(
            "Another player tells an outcome that you did not intend. **Ruling:** narrators take "
            "turns, and anyone may take over."
        )
    victory = [
        _("**Victory:** you keep the gamble.")
        if ruleset.winner_keeps_gamble
        else _("**Victory:** the gamble is lost."),
        _("You have a Monologue, or take one die and let the GM tell it.")
        if ruleset.winner_may_take_a_die
        else _("You have a Monologue."),
        _("Keep it short and true to the story, and alter nobody else’s character."),
        ending,
    ]
    failure = (
        _("**Failure:** you keep the gamble and gain a die.")
        if ruleset.loser_keeps_gamble
        else _("**Failure:** the gamble is lost.")
    )
    return (
        _(
            "**Declare** what you want, what you would avoid, and at most one Trait that obviously "
            "helps. One roll settles the whole conflict. **Ruling:** one open intention each."
        ),
        answer,
        _(
            "**Gamble** 0 to {most} dice from your Pool, then **cast** them with the rest. Any 1 "
            "wins. **Ruling:** gambled dice are set aside until then, and nothing is cast by "
            "itself.",
            most=limits.GAMBLE,
        ),
        joined(victory),
        joined([failure, telling]),
    )


def _characters(ruleset: RuleSet) -> Section:
    start = (
        N_("A character starts with {pool} dice, a short Story and {needed} Traits drawn from it.")
        if ruleset.starting_traits
        else N_(
            "A character starts with {pool} dice, a Story of {words} words and any number of "
            "Traits drawn from it."
        )
    )
    needed = either(ruleset.starting_traits or ())
    making = [
        _(start, pool=ruleset.starting_pool, words=ruleset.story_words, needed=needed),
        _("The others suggest what they liked. `/poolaris character pick` is quicker."),
    ]
    traits = [
        _("A Trait is anything that matters: a skill, a friend, a horse. It needs no Bonus."),
        _(ruleset.price_rule),
        _("You pay from your Pool, so try to keep {dice} dice.", dice=ADVISED_POOL),
    ]
    in_play = [
        _("In play, `/poolaris trait` adds or raises a Trait for the price of the Bonus wanted."),
        _("Lowering gives back a die a point.") if ruleset.may_lower else None,
        _("**Ruling:** rewording is free, and so is dropping a Trait with no Bonus."),
    ]
    draft = _("**Ruling:** a draft changes freely, until you press Ready or first declare.")
    return joined(making), joined(traits), draft, joined(in_play)


def _death(ruleset: RuleSet) -> Section:
    deadly = [
        _("When a failure is **Deadly**, the character is at death’s door."),
        _("**Ruling:** that is when the GM holds it so, or the roller does.")
        if ruleset.has_gm
        else _("**Ruling:** that is when two of the others hold it so, or the roller does."),
        _("Until it is settled they cannot declare, change Traits, retire or gain dice."),
    ]
    return (
        joined(deadly),
        _(
            "Accept death and have a last Monologue, or make a **final roll**: no Trait, only "
            "stakes. Each player may stake up to {most}. **Ruling:** they come out of your own "
            "Pool.",
            most=limits.GAMBLE,
        ),
        _(
            "Every die cast is lost. On a 1 the character lives, and another player tells how. "
            "**Ruling:** after a death you keep your seat, and make a new character."
        ),
    )


def _nemeses(ruleset: RuleSet) -> Section:
    if not ruleset.has_nemeses:
        return (_("{rules} has no Nemeses. The GM brings the villains.", rules=ruleset.title),)
    return (
        _(
            "A Nemesis is an enemy who keeps coming back. It starts at +1, and any character may "
            "share it: `/poolaris nemesis add`."
        ),
        _(
            "Anyone may **Call** one into the story, and it pays its Bonus in dice to its holders. "
            "At most {most} appear together. **Ruling:** holders who are present share evenly, the "
            "smallest Pools take what is left, and each thread has its own encounter.",
            most=limits.ENCOUNTER,
        ),
        _("**Defeated**, it comes back at +1 more. **Ruling:** it may also escape, unchanged."),
        _(
            "Pay its Bonus together to **Cross off** a Nemesis for good. Two heirs may then divide "
            "that Bonus. **Ruling:** once, in the same session, each at least +1."
        ),
        _("With the `gallery` setting on, other tables in this server can list and adopt yours."),
    )


def _sessions(ruleset: RuleSet) -> Section:
    growth = _(
        "A Story may grow by {words} words a session, and up to {saved} can be saved.",
        words=WORDS_EACH_SESSION,
        saved=WORDS_SAVED,
    )
    return (
        _(
            "`/poolaris session end` closes the evening. A Pool below {pool} rises to {pool}, and "
            "everything else carries over. **Ruling:** anyone may end a session that has had a "
            "roll.",
            pool=TOP_UP,
        ),
        growth if ruleset.story_words else None,
        _("`/poolaris session recap` and `/poolaris table` open the next one."),
        _(
            "**Ruling:** `/poolaris undo` takes back your latest bookkeeping, up to {steps} steps, "
            "but never a roll. `/poolaris game adjust` corrects a number, in public and with a "
            "reason.",
            steps=limits.UNDO_STEPS,
        ),
    )


def _table(ruleset: RuleSet) -> Section:
    return (
        _("**Ruling:** the host is the GM, holds no character, and must hand over to leave.")
        if ruleset.has_gm
        else _(
            "The game is for three to five. **Ruling:** fewer may play. Whoever starts it is the "
            "host, with a say in settings and seats only, as has anyone who manages the channel."
        ),
        _(
            "**Ruling:** mark yourself **Away** and nobody waits for you. Anyone may mark a player "
            "who let a wait run out. If you leave and join again, you get your character back."
        ),
        _("Public threads play their channel’s game. `/poolaris table` brings back any lost card."),
        _(
            "With a `wait` of {wait} or more, the game is played by post: those waited for get one "
            "reminder half-way, and the roller is pinged when they can cast.",
            wait=duration(BY_POST.seconds),
        ),
        _("`/poolaris pause` asks the table, without your name, to stop and change direction."),
    )


def _story(_ruleset: RuleSet) -> Section:
    return (
        _("Stuck? `/poolaris inspire` offers a scene, a complication, a name or a villain."),
        _(
            "Narrate aloud, or press **Narrate** to write it down. To keep an ordinary post of "
            "yours, open its menu and choose Apps, then **Add to chronicle**."
        ),
        _(
            "`/poolaris chronicle` makes a book of it all, and `/poolaris game stats` checks the "
            "dice."
        ),
    )


def _data(_ruleset: RuleSet) -> Section:
    return (
        _(
            "`/poolaris game export` gives you the whole game as a file, and `/poolaris game "
            "import` "
            "starts it in an empty channel, where players claim their characters."
        ),
        _(
            "`/poolaris privacy` shows what is kept about you, and can erase it. The host erases "
            "the "
            "whole game with `/poolaris game delete`."
        ),
    )


_TOPICS: dict[Topic, tuple[str, Callable[[RuleSet], Section]]] = {
    "now": (N_("What to do now"), _now),
    "conflicts": (N_("Conflicts"), _conflicts),
    "characters": (N_("Characters"), _characters),
    "death": (N_("Death’s door"), _death),
    "nemeses": (N_("Nemeses"), _nemeses),
    "sessions": (N_("Sessions and mistakes"), _sessions),
    "table": (N_("The table"), _table),
    "story": (N_("Telling the story"), _story),
    "data": (N_("Your data"), _data),
}
