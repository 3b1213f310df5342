"""What the channel is told about the game, its settings and its seats."""

from bot.cards import buttons
from bot.cards.announcement import Announcement, add_event
from bot.cards.names import player_name
from bot.cards.table.card import TableCard
from bot.cards.table.companions import announce_seats
from bot.cards.table.settings import setting_in_words
from bot.cards.table.welcome import WelcomeCard, latecomers_welcome
from bot.ui.card import Card, line, lines, rows
from bot.ui.markup import escape, small
from rules.model import events
from rules.model.base import find
from rules.model.phrases import N_, _, joined, labelled
from rules.model.state import Settings


@add_event.register
def _game_changed(event: events.GameChanged, news: Announcement) -> None:
    if event.change in ("started", "imported"):  # `announce` posts the cards of a move or an end.
        news.post(WelcomeCard())


@add_event.register
def _settings_changed(event: events.SettingsChanged, news: Announcement) -> None:
    changes = [
        labelled(
            f"`{name}`",
            " → ".join(setting_in_words(each, name) for each in (event.before, event.after)),
        )
        for name in Settings.model_fields
        if getattr(event.before, name) != getattr(event.after, name)
    ]
    if event.renamed:
        changes.append(_("The game is now called **{name}**.", name=escape(event.renamed)))
    if changes:
        news.say(lines("⚙️ " + _("{player} changes the settings.", player=news.actor), *changes))
    else:
        news.say(_("{player} leaves the settings as they were.", player=news.actor))


@add_event.register
def _seat_changed(event: events.SeatChanged, news: Announcement) -> None:
    if news.game.is_companion(event.player) or news.before.is_companion(event.player):
        announce_seats(news, event)
    else:
        _persons_seat_changed(event, news)


def _persons_seat_changed(event: events.SeatChanged, news: Announcement) -> None:
    game = news.game
    player = escape(event.name) if event.name.text else player_name(game, event.player)
    character = game.character_of(event.player)
    kept = _("Their character is kept, should they join again.") if character else None
    match event.change:
        case "joined" if character:
            back = _(
                "{player} is back, with **{name}**.", player=player, name=escape(character.name)
            )
            _arrives(news, line(small(back)))
        case "joined":
            _joined(news, player)
        case "claimed":
            former = player_name(news.before, game.successions[-1].former)
            news.say(_("{player} claims the seat of {former}.", player=player, former=former))
        case "back":
            if not game.roll_call:
                news.update(TableCard(), _("{player} is here again.", player=player))
        case "left":
            news.say(joined([_("{player} leaves the game.", player=player), kept]))
        case "removed":
            removal = _(
                "{player} is removed from the game by {host}.", player=player, host=news.actor
            )
            news.say(joined([removal, kept]))
            if find(game.bans, event.player):
                news.for_the_actor = Card(
                    _(
                        "{player} cannot join again for a day. To keep someone out for good, use "
                        "this channel’s permissions in Discord.",
                        player=player,
                    )
                )
        case "away":
            _went_away(news, event, player)
        case "hosts":
            template = (
                N_("{player} is now the GM.")
                if game.ruleset.has_gm
                else N_("{player} is now the host.")
            )
            if not game.is_organiser(event.player):  # The welcome names them.
                news.say(_(template, player=player))


def _went_away(news: Announcement, event: events.SeatChanged, player: str) -> None:
    entry = news.outcome.entry
    if any(isinstance(each, events.Rolled) for each in entry.events):
        template = N_("{player} has missed two rolls, and is marked away until they next act.")
    elif news.before.roll_call and not news.game.roll_call:
        return  # The roll call closes on those who are here.
    elif event.player == entry.by:
        template = N_("{player} is away. Play goes on without them until they are back.")
    else:
        template = N_("{other} marks {player} away. Play goes on without them until they are back.")
    news.say(_(template, player=player, other=news.actor))


def _joined(news: Announcement, player: str) -> None:
    game, joins = news.game, _("{player} joins the game.", player=player)
    is_late = game.session > 1 or game.tally.rolls or game.conflicts or game.unclaimed
    if news.outcome.place and is_late:
        news.update(WelcomeCard(), joins)
        news.for_the_actor = latecomers_welcome(game, news.outcome.entry.by)
    elif game.brought_by(news.outcome.entry.by):
        news.update(WelcomeCard(), joins)
    else:
        _arrives(news, Card(joins, controls=rows(*buttons.ways_in())))


def _arrives(news: Announcement, receipt: Card) -> None:
    """Show a join. One made from another channel is answered there, so post it here too."""
    news.update(WelcomeCard(), receipt)
    if not news.outcome.place and not news.is_posting(WelcomeCard()):
        news.say(receipt)
