"""The cards that begin and end a game."""

from bot.cards import buttons
from bot.cards.help.topics import how_a_roll_goes
from bot.cards.live import LiveCardOf
from bot.cards.table.card import claim_menu, name_and_roles, organiser_in_words
from bot.cards.table.companions import invite_button
from bot.ui.card import Card, controls, line, lines, paragraphs, row, when
from bot.ui.markup import escape, small
from rules.model import limits
from rules.model.phrases import N_, _, duration, joined, listed
from rules.model.rulesets import RuleSet
from rules.model.state import Game
from rules.store import Table


class WelcomeCard(LiveCardOf[Game]):
    kind = "welcome"
    label = N_("The welcome")

    def _find(self, game: Game) -> Game:
        return game

    def _draw(self, table: Table, game: Game) -> Card:
        seats = _(
            "**At the table** ({taken} of {seats} seats)",
            taken=game.seats_taken,
            seats=game.settings.seats,
        )
        advice = (
            _("If you played in it before, claim your character, or your seat if you had none.")
            if game.unclaimed
            else _("Take a ready-made knight to be rolling in a minute.")
        )
        imported = "📦 " + _("**Imported** from a file, with its characters and history.")
        return Card(
            head=lines(
                f"### ✨ {escape(game.name)}",
                small(joined([rules_and_pace(game), organiser_in_words(game)], " · ")),
                imported if game.imported else None,
            ),
            body=paragraphs(
                None if game.imported else _setting(game.ruleset),
                lines(seats, listed(name_and_roles(game, player) for player in game.players)),
            ),
            foot=small(advice),
            controls=controls(
                claim_menu(game),
                row(when(game.has_free_seat, buttons.join()), buttons.ready_made()),
                row(buttons.create(), buttons.how_to_play()),
                row(invite_button(game)),
            ),
        )


def rules_and_pace(game: Game) -> str:
    wait = duration(game.settings.wait)
    return _("{rules} · {wait} to answer a roll", rules=game.ruleset.title, wait=wait)


def greeting_line(start: str) -> Card:
    greeting = _(
        "Hello! I run a role-playing game with no game master, and teach it as you play. Use "
        "{start} in any channel.",
        start=start,
    )
    return line("✨ " + greeting)


def latecomers_welcome(game: Game, player: int) -> Card:
    """A late joiner's welcome. It is private: the others know it, and its claims go stale."""
    is_new = not (game.character_of(player) or game.brought_by(player))
    claims = claim_menu(game) if is_new else None
    return Card(
        head="### " + _("Welcome to {game}", game=escape(game.name)),
        body=paragraphs(
            how_a_roll_goes(game.ruleset),
            _("Did you play in this game before it came here? Claim your character, or your seat.")
            if claims
            else None,
        ),
        controls=controls(
            claims,
            row(*buttons.ways_in()) if is_new else None,
            row(buttons.previously(game), buttons.how_to_play()),
        ),
    )


def _setting(ruleset: RuleSet) -> str:
    if ruleset.has_gm:
        return _(
            "The world is whatever this table agrees on. The GM sets its scenes, and gives each "
            "roll 1 to {gift} dice. The others write characters in {words} words, and gamble for "
            "what they want.",
            gift=limits.GIFT,
            words=ruleset.story_words,
        )
    return _(
        "At the top of the world, a people who once lived by starlight are fading under a sun that "
        "their own Mistake brought up. You are Knights of the Order of the Stars, sworn against "
        "its demons, and against the doubt and treason at home. You will not save everything, but "
        "you will be remembered."
    )
