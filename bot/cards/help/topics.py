"""How to play, by topic. It follows the rule set, and marks rulings apart from published rules."""

from collections.abc import Callable
from typing import Literal

from bot.cards.odds import percent
from bot.ui.card import lines
from bot.ui.markup import small
from rules.model import limits
from rules.model.phrases import N_, _, either, joined
from rules.model.rulesets import ADVISED_POOL, TOP_UP, WORDS_EACH_SESSION, WORDS_SAVED, RuleSet

Topic = Literal[
    "now",
    "example",
    "scenes",
    "conflicts",
    "characters",
    "death",
    "nemeses",
    "sessions",
    "table",
    "story",
    "data",
    "credits",
]
Page = tuple[str | None, ...]

_WITH_NO_ONE = {
    "failure": N_("**With none,** someone else tells what goes wrong. Her Pool is then {pool}."),
    "defeat": N_("**With a 6 and no 1,** she tells how it falls. Her Pool is then {pool}."),
    "guided": N_("**With neither,** the GM tells what happens. Her Pool is then {pool}."),
}


def how_a_roll_goes(ruleset: RuleSet) -> str:
    steps = (
        _("Say what you want."),
        _("The GM gives 1 to {most} dice.", most=limits.GIFT)
        if ruleset.has_gm
        else _("The others lend a die, or veto."),
        _("Gamble dice from your Pool, your own supply."),
        _("Cast. **Any 1 wins**; if not, any 6 loses. You tell either, and the GM tells the rest.")
        if ruleset.has_guided_events
        else _("Cast rolls them all. **Any 1 wins**, and the winner tells what happens."),
    )
    return lines(*(f"{number}. {step}" for number, step in enumerate(steps, start=1)))


def _example(ruleset: RuleSet) -> list[Page]:
    bonuses, helped, gamble = (2, 1, 0), 2, 3
    price = sum(map(ruleset.price, bonuses))
    pool, dice = ruleset.starting_pool - price, bonuses[0] + helped + gamble
    character = (
        _(
            "Ann tells a Story: *Vega keeps the lantern on the north bridge, for love of a man "
            "who crossed it and never came back. Her old mare knows the way home.*"
        ),
        lines(
            "• " + _("Driven by love **+{bonus}**", bonus=bonuses[0]),
            "• " + _("Keeper of the lantern **+{bonus}**", bonus=bonuses[1]),
            "• " + _("The old mare **+{bonus}**", bonus=bonuses[2]),
        ),
        _(
            "Those Traits cost {price} of her {start} dice. The other {pool} are her **Pool**.",
            price=price,
            start=ruleset.starting_pool,
            pool=pool,
        ),
    )
    helpers = N_("The GM gives {dice}.") if ruleset.has_gm else N_("Her friends lend {dice}.")
    gathering = [
        _("Driven by love gives {dice} dice.", dice=bonuses[0]),
        _(helpers, dice=helped),
        _(
            "She gambles {gamble}, and casts all {dice}: a chance of {chance}.",
            gamble=gamble,
            dice=dice,
            chance=percent(dice),
        ),
    ]
    roll = (
        _("Vega wants to hold the bridge, and to avoid losing the lantern."),
        joined(gathering),
        _(
            "**With a 1,** Ann tells how the bridge holds. Her Pool is then {pool}.",
            pool=pool + ruleset.pool_change("victory", gamble),
        ),
        *(
            _(_WITH_NO_ONE[outcome], pool=pool + ruleset.pool_change(outcome, gamble))
            for outcome in dict.fromkeys((ruleset.with_a_six, ruleset.with_neither))
        ),
    )
    return [character, roll]


def _scenes(ruleset: RuleSet) -> list[Page]:
    opening = (
        _("The GM presses **New scene**, behind More, and gets an idea in private.")
        if ruleset.has_gm
        else _("Press **New scene**. I say whose turn it is, who sets it, and deal an idea.")
    )
    page = (
        opening,
        _(
            "**To set it,** say where we are, who else is here, and what is about to go wrong. "
            "Leave what the characters do to their players."
        ),
        _(
            "**Then talk.** When anyone wants something that could go wrong, and failing would be "
            "interesting, they press **New conflict**."
        ),
        _("When the question is answered, open the next. One or two rolls make a scene."),
    )
    return [page]


def _conflicts(ruleset: RuleSet) -> list[Page]:
    declaring = (
        _(
            "Press **New conflict**. Say what you want, what you would avoid, and at most one "
            "Trait that obviously helps. One roll settles the whole conflict."
        ),
        _("**The GM gives** 1 to {most} dice.", most=limits.GIFT) if ruleset.has_gm else None,
        _(
            "**Gamble** 0 to {most} dice from your Pool, then **Cast**. Any 1 wins.",
            most=limits.GAMBLE,
        ),
        _("To call on someone else for a roll, give `/poolaris declare` a `player`."),
    )
    voting = (
        _(
            "**The others vote.** **Lend** adds a die, and costs nothing. **Accept** adds none. "
            "**Veto** says that it asks too much, and two vetoes stop the roll."
        ),
        _("**Bargain** offers a die on your terms, such as a smaller prize or a worse failure."),
        _ruling(
            _("With one other player, one veto is enough. Whoever does not vote in time accepts.")
        ),
    )
    if ruleset.has_guided_events:
        return [declaring, _victory(ruleset), _defeat_or_guided_event()]
    outcome = (joined(_victory(ruleset)), joined(_failure(ruleset)))
    return [declaring, outcome] if ruleset.has_gm else [declaring, voting, outcome]


def _victory(ruleset: RuleSet) -> Page:
    return (
        _("**Victory:** you keep the gamble.")
        if ruleset.winner_keeps_gamble
        else _("**Victory:** the gamble is lost."),
        _(
            "You have a **Monologue**: you say what happens. Keep it short and true to the story, "
            "and leave the others’ characters to them."
        ),
        _("If not, the GM may end it.") if ruleset.has_gm else _("If not, they may end it."),
        _("Or **Take a die**, and let the GM tell it.") if ruleset.winner_may_take_a_die else None,
    )


def _failure(ruleset: RuleSet) -> Page:
    return (
        _("**Failure:** you keep the gamble and gain a die.")
        if ruleset.loser_keeps_gamble
        else _("**Failure:** the gamble is lost."),
        _("The GM tells an outcome that you did not intend.")
        if ruleset.has_gm
        else _("Another player tells an outcome that you did not intend."),
    )


def _defeat_or_guided_event() -> Page:
    return (
        _("**Defeat:** a 6 and no 1. You have a Monologue, and tell how it goes wrong."),
        _("**Guided Event:** no 1 and no 6. The GM tells what happens, and your Pool grows."),
        _ruling(
            _("Only a defeat loses the gamble or can be deadly. A Guided Event gains one die."),
            _("All else is as in The Pool."),
        ),
    )


def _characters(ruleset: RuleSet) -> list[Page]:
    start = (
        N_("You start with {pool} dice, a short Story and {needed} Traits drawn from it.")
        if ruleset.starting_traits
        else N_(
            "You start with {pool} dice, a Story of {words} words and any number of Traits drawn "
            "from it."
        )
    )
    needed = either(ruleset.starting_traits or ())
    making = (
        _(start, pool=ruleset.starting_pool, words=ruleset.story_words, needed=needed),
        _(
            "Your **Story** says who you are. A **Trait** is something in it that matters: a "
            "skill, a friend, a horse."
        ),
        _("Press **Tell it** and tell your Story for a minute, and the others suggest Traits."),
        _("`/poolaris character bring` takes a character as it stands on paper."),
    )
    bonuses = (
        _("A Trait’s **Bonus** is the dice that it adds to a roll in which it helps."),
        joined(
            [
                _(ruleset.price_rule),
                _("You pay from your Pool, so try to keep {dice} dice.", dice=ADVISED_POOL),
            ]
        ),
        _(
            "When the story turns, add or raise a Trait on your **Sheet**, for the price of the "
            "Bonus that you want."
        ),
        _("Lowering gives back a die a point.") if ruleset.may_lower else None,
    )
    return [making, bonuses]


def _death(ruleset: RuleSet) -> list[Page]:
    page = (
        _("If a failure could kill, press **Deadly**, behind the result’s **More**."),
        _ruling(
            _("It takes the GM, or the roller.")
            if ruleset.has_gm
            else _("It takes two of the others, or the roller.")
        ),
        _(
            "The character then accepts death, or makes a **final roll**. Each player may stake up "
            "to {most} dice on it, and loses them. Any 1 saves the character.",
            most=limits.GAMBLE,
        ),
        _("If yours dies, you tell how, and make a new one."),
    )
    return [page]


def _nemeses(ruleset: RuleSet) -> list[Page]:
    if not ruleset.has_nemeses:
        absent = _(
            "{rules} has no Nemeses, unless the GM turns on the `nemeses` setting.",
            rules=ruleset.title,
        )
        return [(absent,)]
    calling = (
        _(
            "A Nemesis is an enemy who keeps coming back. **Name a Nemesis** on your Sheet. It "
            "starts at +1, and any character may share it."
        ),
        _(
            "Anyone may **Call** one into a scene. Those who share it then split its Bonus in "
            "dice. At most {most} appear together.",
            most=limits.ENCOUNTER,
        ),
    )
    ending = (
        _(
            "**Defeated**, it swears revenge and comes back at +1 more. Narrate that, and it "
            "remembers."
        ),
        _(
            "Pay its Bonus together to **Cross off** a Nemesis for good. Two new ones, its heirs, "
            "may then divide that Bonus."
        ),
        _("With the `gallery` setting on, other tables in this server can list and adopt yours."),
    )
    return [calling, ending]


def _sessions(ruleset: RuleSet) -> list[Page]:
    growth = _(
        "A Story may grow by {words} words a session, and up to {saved} can be saved.",
        words=WORDS_EACH_SESSION,
        saved=WORDS_SAVED,
    )
    page = (
        _(
            "**End session**, behind the table’s **More**, closes the evening. A Pool below {pool} "
            "rises to {pool}, and everything else carries over.",
            pool=TOP_UP,
        ),
        growth if ruleset.story_words else None,
        _("**Undo**, on your Sheet, takes back your latest change, but never a roll."),
        _("`/poolaris game adjust` corrects a number, in public and with a reason."),
    )
    return [page]


def _table(_ruleset: RuleSet) -> list[Page]:
    page = (
        _("The **host** started the game, and looks after its settings and seats."),
        _("Mark yourself **Away** and nobody waits for you. Your next press brings you back."),
        _("When you are needed, I ping you. `/poolaris table` brings back any lost card."),
        _("`/poolaris pause` asks the table, without your name, to stop and change direction."),
    )
    return [page]


def _story(_ruleset: RuleSet) -> list[Page]:
    narrating = (
        _(
            "Narrate aloud, or press **Narrate** to write it down, now or at any time later. "
            "**Pass it on** gives your turn to someone else."
        ),
        _(
            "Or just write a post. In its menu choose Apps, then **Use as narration** or **Add "
            "to chronicle**."
        ),
        _("Stuck? `/poolaris inspire` offers a scene, a complication, a name or a villain."),
    )
    keeping = (
        _("The **chronicle** is your story as a book. `/poolaris chronicle` makes it."),
        _(
            "On voice, put a one-line **Note** on a result, and **Write it up** when the "
            "session ends."
        ),
        _(
            "A **loose end** is a bargain or a note that the story has yet to settle. I bring it "
            "up until someone presses **Resolve**."
        ),
    )
    return [narrating, keeping]


def _data(_ruleset: RuleSet) -> list[Page]:
    page = (
        _(
            "`/poolaris game export` gives you the whole game as a file. `/poolaris game "
            "import` starts it in an empty channel, where players claim their characters."
        ),
        _(
            "`/poolaris privacy` shows what is kept about you, and can erase it. The host "
            "erases the whole game with `/poolaris game delete`."
        ),
    )
    return [page]


def _credits(_ruleset: RuleSet) -> list[Page]:
    page = (
        _(
            "This bot is unofficial. Poolaris is by “Chris” (The Forge, 2006), from James V. "
            "West’s The Pool and The Questing Beast, Mike Holmes’s Anti-Pool, Kenway’s Nemesis "
            "rules (The Forge, topic 8828, November 2003) and Ben Lehman’s Polaris."
        ),
        _("A **Ruling** is this bot’s answer where the published rules are silent."),
    )
    return [page]


def _ruling(*sentences: str) -> str:
    return small(_("**This bot’s ruling:** {ruling}", ruling=joined(sentences)))


TOPICS: dict[Topic, tuple[str, Callable[[RuleSet], list[Page]]]] = {
    "example": (N_("An example"), _example),
    "scenes": (N_("Scenes"), _scenes),
    "conflicts": (N_("Conflicts"), _conflicts),
    "characters": (N_("Characters"), _characters),
    "death": (N_("Death’s door"), _death),
    "nemeses": (N_("Nemeses"), _nemeses),
    "sessions": (N_("Sessions and mistakes"), _sessions),
    "table": (N_("The table"), _table),
    "story": (N_("Telling the story"), _story),
    "data": (N_("Your data"), _data),
    "credits": (N_("Credits"), _credits),
}
