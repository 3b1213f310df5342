"""Help, by topic. It follows the game's rule set, and marks rulings apart from published rules."""

from collections.abc import Callable
from typing import Literal

from bot.cards.buttons import CREATE, JOIN, NEW_CONFLICT, READY_MADE, SHOW_TABLE, START
from bot.ui.card import Button, Card, Option, controls, menu, paragraphs, row
from bot.ui.controls import does
from bot.ui.markup import small
from rules.model.quorum import awaited
from rules.model.rulesets import RULE_SETS, TOP_UP, WORDS_EACH_SESSION, WORDS_SAVED, RuleSet
from rules.model.state import Game
from rules.model.words import listed

Topic = Literal[
    "now", "conflicts", "characters", "death", "nemeses", "sessions", "table", "story", "data"
]
Section = tuple[str | None, ...]


def help_card(game: Game | None, player: int | None, topic: Topic) -> Card:
    ruleset = game.ruleset if game else RULE_SETS["poolaris"]
    advice, buttons = _what_to_do(game, player) if topic == "now" else ("", ())
    title, section = _TOPICS[topic]
    topics = (
        Option(name, key, chosen=key == topic)
        for key, (name, _) in _TOPICS.items()
        if key != "nemeses" or ruleset.has_nemeses
    )
    return Card(
        head=f"## {ruleset.title}: {title.lower() if topic != 'nemeses' else title}",
        body=paragraphs(advice, *section(ruleset)),
        foot=small("A **Ruling** is this bot’s answer where the published rules are silent."),
        controls=controls(row(*buttons), menu("Topics", does("help"), topics)),
    )


def _what_to_do(game: Game | None, player: int | None) -> tuple[str, tuple[Button, ...]]:
    if game is None:
        return "**There is no game here yet.** Start one, and your friends can join.", (START,)
    if player is None or not game.seated(player):
        return "**You are watching.** Join, or take a knight and a seat at once.", (
            JOIN,
            READY_MADE,
        )
    if game.door_of(player):
        return "**You are at death’s door.** Stake dice and roll, or accept death.", (SHOW_TABLE,)
    if any(player in awaited(game, matter) for matter in game.conflicts + game.doors):
        return "**A roll is waiting for your answer.**", (SHOW_TABLE,)
    if game.conflict_of(player):
        return "**Your intention is open.** Choose a gamble, then cast.", (SHOW_TABLE,)
    if player == game.gm:
        return "**You are the GM.** Set a scene, and give each roll 1 to 3 dice.", (SHOW_TABLE,)
    if (character := game.character_of(player)) is None:
        return "**You need a character.** A ready-made one is quickest.", (READY_MADE, CREATE)
    if character.draft:
        return "**Your character is a draft.** Finish it and press Ready.", (SHOW_TABLE,)
    return "**Play the scene.** When you want something that may go wrong, roll.", (NEW_CONFLICT,)


def _now(ruleset: RuleSet) -> Section:
    helpers = "The GM gives 1 to 3 dice" if ruleset.has_gm else "The others lend a die, or veto"
    return (
        f"1. Say what you want.\n2. {helpers}.\n3. Gamble dice from your Pool.\n"
        "4. Cast. **Any 1 wins**, and the winner tells what happens.",
        small(
            "Unofficial. Poolaris is by “Chris” (The Forge, 2006), from James V. West’s The Pool "
            "and The Questing Beast, Mike Holmes’s Anti-Pool and Ben Lehman’s Polaris."
        ),
    )


def _conflicts(ruleset: RuleSet) -> Section:
    if ruleset.has_gm:
        answer = "**The GM gives** 1 to 3 dice. **Ruling:** one, if the wait runs out."
    else:
        answer = (
            "**The others vote.** Each lends a Story die, accepts, or vetoes. Two vetoes stop the "
            "roll, so bargain for a smaller prize or a worse failure. **Ruling:** lending is free; "
            "one veto is enough where there is one other player; an offer that is taken lends a "
            "die; revising clears the votes; silence accepts once the wait is over."
        )
    narrator = "The GM" if ruleset.has_gm else "Another player"
    win = "you keep the gamble" if ruleset.winner_keeps_gamble else "the gamble is lost"
    trade = ", or take one die and let the GM tell it" if ruleset.winner_may_take_a_die else ""
    loss = (
        "you keep the gamble and gain a die" if ruleset.loser_keeps_gamble else "the gamble is lost"
    )
    enders = "The GM" if ruleset.has_gm else "The others"
    return (
        "**Declare** what you want, what you would avoid, and at most one Trait that obviously "
        "helps. One roll settles the whole conflict. **Ruling:** one open intention each.",
        answer,
        "**Gamble** 0 to 9 dice from your Pool, then **cast** them with the rest. Any 1 wins. "
        "**Ruling:** gambled dice are set aside until then, and nothing is cast by itself.",
        f"**Victory:** {win}. You have a Monologue{trade}. Keep it short and true to the story, "
        f"and alter nobody else’s character. {enders} may end one that does not.",
        f"**Failure:** {loss}. {narrator} tells an outcome that you did not intend."
        + (
            "" if ruleset.has_gm else " **Ruling:** narrators take turns, and anyone may take over."
        ),
    )


def _characters(ruleset: RuleSet) -> Section:
    story = f"a Story of {ruleset.story_words} words" if ruleset.story_words else "a short Story"
    count = listed(ruleset.starting_traits, "or") if ruleset.starting_traits else "any number of"
    return (
        f"A character starts with {ruleset.starting_pool} dice, {story} and {count} Traits drawn "
        "from it. The others suggest what they liked. `/poolaris character pick` is quicker.",
        f"A Trait is anything that matters: a skill, a friend, a horse. Its Bonus costs "
        f"{ruleset.price_in_words} in Pool dice, and no Bonus is free. Try to keep three dice.",
        "**Ruling:** a draft changes freely, until you press Ready or first declare.",
        "In play, `/poolaris trait` adds or raises a Trait for the price of the Bonus wanted."
        + (" Lowering gives back a die a point." if ruleset.may_lower else "")
        + " **Ruling:** rewording is free, and so is dropping a Trait with no Bonus.",
    )


def _death(ruleset: RuleSet) -> Section:
    judges = "the GM holds" if ruleset.has_gm else "two of the others hold"
    return (
        "When a failure is **Deadly**, the character is at death’s door. **Ruling:** that is when "
        f"{judges} it so, or the roller does. Until it is settled they cannot declare, change "
        "Traits, retire or gain dice.",
        "Accept death and have a last Monologue, or make a **final roll**: no Trait, only stakes. "
        "Each player may stake up to 9. **Ruling:** they come out of your own Pool.",
        "Every die cast is lost. On a 1 the character lives, and another player tells how. "
        "**Ruling:** after a death you keep your seat, and make a new character.",
    )


def _nemeses(ruleset: RuleSet) -> Section:
    if not ruleset.has_nemeses:
        return (f"{ruleset.title} has no Nemeses. The GM brings the villains.",)
    return (
        "A Nemesis is an enemy who keeps coming back. It starts at +1, and any character may "
        "share it: `/poolaris nemesis add`.",
        "Anyone may **Call** one into the story, and it pays its Bonus in dice to its holders. "
        "At most two appear together. **Ruling:** holders who are present share evenly, the "
        "smallest Pools take what is left, and each thread has its own encounter.",
        "**Defeated**, it comes back at +1 more. **Ruling:** it may also escape, unchanged.",
        "Pay its Bonus together to **Cross off** a Nemesis for good. Two heirs may then divide "
        "that Bonus. **Ruling:** once, in the same session, each at least +1.",
        "With the `gallery` setting on, other tables in this server can list and adopt yours.",
    )


def _sessions(ruleset: RuleSet) -> Section:
    return (
        f"`/poolaris session end` closes the evening. A Pool below {TOP_UP} rises to {TOP_UP}, and "
        "everything else carries over. **Ruling:** anyone may end a session that has had a roll.",
        f"A Story may grow by {WORDS_EACH_SESSION} words a session, and up to {WORDS_SAVED} can be "
        "saved."
        if ruleset.story_words
        else None,
        "`/poolaris session recap` and `/poolaris table` open the next one.",
        "**Ruling:** `/poolaris undo` takes back your latest bookkeeping, up to ten steps, but "
        "never a roll. `/poolaris game adjust` corrects a number, in public and with a reason.",
    )


def _table(ruleset: RuleSet) -> Section:
    return (
        "**Ruling:** the host is the GM, holds no character, and must hand over to leave."
        if ruleset.has_gm
        else "The game is for three to five. **Ruling:** fewer may play. Whoever starts it is the "
        "host, with a say in settings and seats only, as has anyone who manages the channel.",
        "**Ruling:** mark yourself **Away** and nobody waits for you. Anyone may mark a player who "
        "let a wait run out. If you leave and join again, you get your character back.",
        "Public threads play their channel’s game. `/poolaris table` brings back any lost card.",
        "With a `wait` of 10 minutes or more, the game is played by post: those waited for get one "
        "reminder half-way, and the roller is pinged when they can cast.",
        "`/poolaris pause` asks the table, without your name, to stop and change direction.",
    )


def _story(_: RuleSet) -> Section:
    return (
        "Stuck? `/poolaris inspire` offers a scene, a complication, a name or a villain.",
        "Narrate aloud, or press **Narrate** to write it down. To keep an ordinary post of yours, "
        "open its menu and choose Apps, then **Add to chronicle**.",
        "`/poolaris chronicle` makes a book of it all, and `/poolaris game stats` checks the dice.",
    )


def _data(_: RuleSet) -> Section:
    return (
        "`/poolaris game export` gives you the whole game as a file, and `/poolaris game import` "
        "starts it in an empty channel, where players claim their characters.",
        "`/poolaris privacy` shows what is kept about you, and can erase it. The host erases the "
        "whole game with `/poolaris game delete`.",
    )


_TOPICS: dict[Topic, tuple[str, Callable[[RuleSet], Section]]] = {
    "now": ("What to do now", _now),
    "conflicts": ("Conflicts", _conflicts),
    "characters": ("Characters", _characters),
    "death": ("Death’s door", _death),
    "nemeses": ("Nemeses", _nemeses),
    "sessions": ("Sessions and mistakes", _sessions),
    "table": ("The table", _table),
    "story": ("Telling the story", _story),
    "data": ("Your data", _data),
}
