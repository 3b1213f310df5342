"""The help card. It opens on what to do now, and its topics are a few short pages each."""

from dataclasses import replace

from bot.cards import buttons
from bot.cards.help.topics import TOPICS, Topic, how_a_roll_goes
from bot.cards.help.waiting import waiting_for
from bot.cards.more import organisers_advice
from bot.cards.nemesis.calling import is_low_on_dice, low_on_dice
from bot.cards.scene.up_next import next_scene_line, scene_line
from bot.ui.card import Button, Card, Menu, Option, controls, lines, menu, paragraphs, row
from bot.ui.controls import does
from bot.ui.markup import small
from bot.ui.paging import page_line, turning, within
from rules.actions.companions import room_for_companions
from rules.model import limits
from rules.model.base import find
from rules.model.phrases import _, joined
from rules.model.rulesets import RULE_SETS, RuleSet
from rules.model.spotlight import next_in_the_spotlight
from rules.model.state import Game


def help_card(game: Game | None, player: int, topic: Topic, number: int = 1) -> Card:
    ruleset = replace(game.ruleset, has_nemeses=game.has_nemeses) if game else RULE_SETS["poolaris"]
    if topic == "now":
        return _now(game, ruleset, player)
    heading, pages_for = TOPICS[topic]
    pages = pages_for(ruleset)
    number = within(number, len(pages))
    return Card(
        head=f"### {_(heading)}",
        body=paragraphs(*pages[number - 1]),
        foot=page_line(number, len(pages)),
        controls=controls(
            turning(does("help_page", topic), number, len(pages)), _topics(ruleset, topic)
        ),
    )


def for_those_without_the_app(page: Card) -> Card:
    if not any("/poolaris" in block for block in page.body):
        return page
    note = _("No commands? The buttons are enough to play: look behind the table’s **More**.")
    return replace(page, foot=lines(small(note), page.foot))


def _now(game: Game | None, ruleset: RuleSet, player: int) -> Card:
    example = Button(_("See an example"), does("help", "example"))
    if game and find(game.players_and_host, player) and (waiting := waiting_for(game, player)):
        return Card(
            head="### " + _("Waiting for you"),
            body=(lines(*(text for text, _card in waiting)),),
            links=tuple(waiting),
            controls=controls(row(buttons.table(), example), _topics(ruleset, "now")),
        )
    advice, ways_on = _what_to_do(game, player)
    return Card(
        head=advice,
        body=(how_a_roll_goes(ruleset),),
        controls=controls(row(*ways_on, example), _topics(ruleset, "now")),
    )


def _what_to_do(game: Game | None, player: int) -> tuple[str, tuple[Button, ...]]:
    if game is None:
        advice = _("**There is no game here yet.** Start one, and your friends can join.")
        return advice, (buttons.start(),)
    if game.is_organiser(player):
        return organisers_advice(), (buttons.table(),)
    if not (game.seated(player) or game.has_free_seat):
        return _("You are watching this game."), ()
    if not game.seated(player):
        advice = _("**You are watching.** Join, or take a knight and a seat at once.")
        return advice, (buttons.join(), buttons.ready_made())
    if player == game.gm:
        advice = _(
            "**You are the GM.** Set a scene, and give each roll 1 to {most} dice.",
            most=limits.GIFT,
        )
        opening = (buttons.next_scene(game),) if next_in_the_spotlight(game) else ()
        return joined([advice, *_scene_lines(game)], "\n"), (*opening, buttons.table())
    if game.character_of(player) is None and game.unclaimed:
        advice = _("**You need a character.** Claim yours on the table, or take a new one.")
        return advice, (buttons.table(), buttons.ready_made())
    if game.character_of(player) is None:
        advice = _("**You need a character.** A ready-made one is quickest.")
        return advice, buttons.ways_in()
    advice = _("**Play the scene.** When you want something that may go wrong, roll.")
    advice = joined([advice, *_scene_lines(game)], "\n")
    if is_low_on_dice(game, player):
        advice = joined([advice, low_on_dice(game.pool_of(player))], "\n")
    if room_for_companions(game):
        alone = _("Short of players? **Play with companions** is behind the table’s **More**.")
        advice = joined([advice, small(alone)], "\n")
    opening = () if game.gm or not next_in_the_spotlight(game) else (buttons.next_scene(game),)
    return advice, (*opening, buttons.new_conflict(), buttons.sheet())


def _scene_lines(game: Game) -> list[str]:
    return [scene_line(game, scene) for scene in game.scenes] or [next_scene_line(game) or ""]


def _topics(ruleset: RuleSet, shown: Topic) -> Menu | None:
    names = {"now": _("What to do now")} | {key: _(name) for key, (name, _pages) in TOPICS.items()}
    options = (
        Option(name, key, chosen=key == shown != "now")
        for key, name in names.items()
        if key != "nemeses" or ruleset.has_nemeses
    )
    return menu(_("Topics"), does("help"), options)
