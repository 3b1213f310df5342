"""How to play, by topic. It follows the rule set, and marks rulings apart from published rules."""

from collections.abc import Callable
from typing import Literal

from bot.cards.odds import percent
from bot.ui.card import lines
from bot.ui.markup import small
from rules.model import limits
from rules.model.attention import BY_POST
from rules.model.phrases import N_, _, duration, either, joined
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
        _("Cast rolls them all. **Any 1 wins**; if not, any 6 loses. You tell either, and the GM tells the rest.")
        if ruleset.has_guided_events
        else _("Cast. **Any 1 wins**, and the winner tells what happens."),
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
        _("To call on someone else for a roll, give `/poolaris declare` a `player`."),
        _(
            "**Gamble** 0 to {most} dice from your Pool, then **Cast**. Any 1 wins.",
            most=limits.GAMBLE,
        ),
        _ruling(
            _("One open intention each. Gambled dice are set aside, and nothing is cast by itself.")
        ),
    )
    if ruleset.has_gm:
        answering: Page = (
            _("**The GM gives** 1 to {most} dice.", most=limits.GIFT),
            _ruling(_("One die, if the wait runs out.")),
        )
    else:
        answering = (
            _(
                "**The others vote.** Each lends a Story die, accepts, or vetoes. Two vetoes stop "
                "the roll, so **Bargain** for a smaller prize or a worse failure."
            ),
            _ruling(
                _(
                    "Lending is free. With one other player, one veto is enough. A taken offer "
                    "lends a die, and goes if that die is taken back. Revising clears votes, and "
                    "a new want or avoid clears bargains too. Silence accepts once the wait is "
                    "over."
                )
            ),
        )
    bargaining = (
        _(
            "An offer says when it applies: **If it wins**, **If it fails** or **Either way**. "
            "The result shows the bargains that came due."
        ),
        _ruling(
            _("Making an offer takes your lent die back, until the offer is taken."),
            _("A revision must change something."),
        ),
    )
    return [
        declaring,
        answering,
        *([] if ruleset.has_gm else [bargaining]),
        _victory(ruleset),
        _defeat_or_guided_event() if ruleset.has_guided_events else _failure(ruleset),
    ]


def _victory(ruleset: RuleSet) -> Page:
    return (
        _("**Victory:** you keep the gamble.")
        if ruleset.winner_keeps_gamble
        else _("**Victory:** the gamble is lost."),
        _(
            "You have a **Monologue**: tell almost anything, even your own failure. Keep it short "
            "and true to the story, and alter nobody else’s character."
        ),
        _("The GM may end one that does not.")
        if ruleset.has_gm
        else _("The others may end one that does not."),
        _("Or **Take a die**, and let the GM tell it.") if ruleset.winner_may_take_a_die else None,
        _ruling(_("A winner cannot take a die instead, unless `trade_monologue` is on."))
        if ruleset.has_gm and not ruleset.winner_may_take_a_die
        else None,
    )


def _failure(ruleset: RuleSet) -> Page:
    return (
        _("**Failure:** you keep the gamble and gain a die.")
        if ruleset.loser_keeps_gamble
        else _("**Failure:** the gamble is lost."),
        _("The GM tells an outcome that you did not intend.")
        if ruleset.has_gm
        else _("Another player tells an outcome that you did not intend."),
        _("Stuck? **Complication**, behind **More**, offers an idea."),
        None if ruleset.has_gm else _ruling(_("Narrators take turns, and anyone may take over.")),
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
            "Press **Tell it**, behind your draft’s **More**, and tell your Story for a minute. "
            "Each listener lists what they like, and you choose from the lists."
        ),
        _ruling(_("A draft changes freely, until you press Ready or first declare.")),
    )
    traits = (
        _(
            "A Trait is something specific that matters: a skill, a friend, a horse. It neither "
            "contradicts the Story nor adds to it, and it needs no Bonus."
        ),
        joined(
            [
                _(ruleset.price_rule),
                _("You pay from your Pool, so try to keep {dice} dice.", dice=ADVISED_POOL),
            ]
        ),
        _("`/poolaris character bring` takes a character as it stands on paper."),
    )
    in_play = (
        _(
            "When the story turns, add or raise a Trait on your **Sheet**, for the price of the "
            "Bonus that you want."
        ),
        _("Lowering gives back a die a point.") if ruleset.may_lower else None,
        _ruling(_("Rewording is free, and so is dropping a Trait with no Bonus.")),
    )
    return [making, traits, in_play]


def _death(ruleset: RuleSet) -> list[Page]:
    deadly = (
        _(
            "When a failure is **Deadly**, the character is at death’s door. Until that is "
            "settled they cannot declare, change Traits, retire or gain dice."
        ),
        _ruling(
            _("It is deadly when the GM holds it so, or the roller does.")
            if ruleset.has_gm
            else _(
                "It is deadly when two of the others hold it so, or the roller does. Until then "
                "you can take your word back."
            )
        ),
    )
    final_roll = (
        _(
            "Accept death and have a last Monologue, or make a **final roll**: no Trait, only "
            "stakes. Each player may stake up to {most}.",
            most=limits.GAMBLE,
        ),
        _("Every die cast is lost. On a 1 the character lives, and another player tells how."),
        _ruling(_("Stakes come out of your own Pool. After a death you make a new character.")),
    )
    return [deadly, final_roll]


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
            "Anyone may **Call** one into the story, and it pays its Bonus in dice to its holders. "
            "At most {most} appear together.",
            most=limits.ENCOUNTER,
        ),
        _ruling(
            _(
                "Holders who are present share evenly, and the smallest Pools take what is left. "
                "Each thread has its own encounter."
            )
        ),
    )
    ending = (
        _(
            "**Defeated**, it swears revenge and comes back at +1 more. Narrate that, and it "
            "remembers."
        ),
        _(
            "Pay its Bonus together to **Cross off** a Nemesis for good. Two heirs may then divide "
            "that Bonus."
        ),
        _ruling(
            _(
                "It may also escape, unchanged. Heirs are named once, in the same session, and "
                "each takes at least +1."
            )
        ),
    )
    rulings = (
        _ruling(
            _("A party’s Nemesis, or an adopted one, is shared by later characters too."),
            _("A defeat goes to the latest victory against it in that encounter."),
            _("Its holders can undo a crossing off."),
        ),
    )
    gallery = (
        _("With the `gallery` setting on, other tables in this server can list and adopt yours."),
        _("One that they beat comes back to you stronger, if you call it so."),
    )
    return [calling, ending, gallery + rulings]


def _sessions(ruleset: RuleSet) -> list[Page]:
    growth = _(
        "A Story may grow by {words} words a session, and up to {saved} can be saved.",
        words=WORDS_EACH_SESSION,
        saved=WORDS_SAVED,
    )
    ending = (
        _(
            "**End session**, behind the table’s **More**, closes the evening. A Pool below {pool} "
            "rises to {pool}, and everything else carries over.",
            pool=TOP_UP,
        ),
        growth if ruleset.story_words else None,
        _(
            "`/poolaris session start` opens the next with a roll call. **Previously…** catches "
            "you up, in private."
        ),
        _ruling(_("Anyone may end a session that has had a roll.")),
    )
    mistakes = (
        _(
            "**Undo**, on your Sheet, takes back your latest bookkeeping, up to {steps} steps, but "
            "never a roll. It reaches back to the last declaration, gamble, stake, cast, or "
            "change of seats or settings.",
            steps=limits.UNDO_STEPS,
        ),
        _("`/poolaris game adjust` corrects a number, in public and with a reason."),
    )
    return [ending, mistakes]


def _table(ruleset: RuleSet) -> list[Page]:
    away = (
        _("Mark yourself **Away** and nobody waits for you. Your next press brings you back."),
        _ruling(
            _("The host may mark anyone away, and anyone may mark a player who let a wait run out.")
        ),
    )
    seats = (
        _("If you leave and join again, you get your character back. If removed, you wait a day."),
        _ruling(
            _("The host is the GM, holds no character, and must hand over to leave.")
            if ruleset.has_gm
            else _(
                "The game is for three to five, but fewer may play. Whoever starts it is the "
                "host, with a say in settings and seats only."
            ),
            _("Whoever joins in mid-vote may vote, but is not waited for."),
        ),
    )
    pace = (
        _(
            "With a `wait` of {wait} or more, the game is played by post: whoever must act is "
            "pinged, with the button that they need, and reminded once.",
            wait=duration(BY_POST.seconds),
        ),
        _(
            "At a live table, whoever is still needed half-way through a wait is pinged once. "
            "**Nudge** pings at once. Miss two rolls and do nothing for an hour, and you are "
            "marked away."
        ),
    )
    tools = (
        _("Public threads play their channel’s game. `/poolaris table` brings back any lost card."),
        _(
            "`/poolaris game list` shows the server’s games, and `/poolaris game move` takes one "
            "to another channel."
        ),
        _("`/poolaris pause` asks the table, without your name, to stop and change direction."),
    )
    return [seats, away, pace, tools]


def _story(_ruleset: RuleSet) -> list[Page]:
    telling = (
        _(
            "Narrate aloud, or press **Narrate** to write it down, now or at any time later. "
            "**Pass it on** gives your telling to someone else."
        ),
        _(
            "Or just write a post. In its menu choose Apps, then **Use as narration** or **Add "
            "to chronicle**."
        ),
        _("Each thread has its own scenes. `/poolaris session scene` opens one by its title."),
    )
    keeping = (
        _(
            "On voice, put a one-line **Note** on a result, and **Write it up** when the "
            "session ends."
        ),
        _(
            "A bargain that came due, or a note that says so, is a **loose end** until someone "
            "ties it off."
        ),
    )
    tools = (
        _("Stuck? `/poolaris inspire` offers a scene, a complication, a name or a villain."),
        _(
            "`/poolaris chronicle` makes a book of it all, and `/poolaris game stats` checks "
            "the dice."
        ),
    )
    return [telling, keeping, tools]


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
    return small(_("**Ruling:** {ruling}", ruling=joined(sentences)))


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
