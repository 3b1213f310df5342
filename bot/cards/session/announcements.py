"""What the channel is told about a session's end, its notes and its corrections."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.announcement import Announcement
from bot.cards.buttons import new_conflict_button, table_button
from bot.cards.character.announcements import change_to_traits
from bot.cards.names import pool_lines
from bot.cards.nemesis.announcements import changes_to_nemeses
from bot.cards.refusal import question_card
from bot.cards.table.card import tally_in_words
from bot.ui.card import Button, Card, Tone, controls, lines, paragraphs, row
from bot.ui.controls import does
from bot.ui.markup import escape, small
from rules.model import events
from rules.model.phrases import N_, _
from rules.model.rulesets import TOP_UP
from rules.model.state import PoolMove


def announce(
    news: Announcement,
    event: events.Noted | events.Adjusted | events.SessionEnded | events.Undone,
    moves: Sequence[PoolMove],
) -> None:
    match event:
        case events.Noted():
            news.say("📜 " + _("{player} adds a post to the chronicle.", player=news.actor))
        case events.Adjusted():
            news.say(_adjusted(news.actor, event))
        case events.SessionEnded():
            news.say(_ended(event, moves))
        case events.Undone():
            news.say(_undone(news, moves))
        case _:
            assert_never(event)


def session_end_question(session: int) -> Card:
    return question_card(
        _("End session {session} for everyone?", session=session),
        _(
            "Pools below {pool} are topped up, and its results can no longer be narrated.",
            pool=TOP_UP,
        ),
        Button(_("End session"), does("end_session", session), "primary"),
    )


def _adjusted(actor: str, event: events.Adjusted) -> str:
    change = (
        N_("{name}’s Pool: {before} → {after}")
        if event.nemesis is None
        else N_("{name}’s Bonus: +{before} → +{after}")
    )
    return lines(
        "🛠️ " + _("{player} makes an adjustment.", player=actor),
        _(change, name=escape(event.name), before=event.before, after=event.after),
        _("**Reason:** {reason}", reason=escape(event.reason)),
    )


def _ended(event: events.SessionEnded, moves: Sequence[PoolMove]) -> Card:
    next_one = _(
        "Pools below {pool} are topped up. Session {session} has begun.",
        pool=TOP_UP,
        session=event.session + 1,
    )
    return Card(
        head=lines(
            "## 🌙 " + _("Session {session} ends", session=event.session),
            _("It brought {tally}.", tally=tally_in_words(event.tally)),
        ),
        body=paragraphs(pool_lines(moves)),
        foot=small(next_one),
        controls=controls(row(new_conflict_button(), table_button())),
    )


def _undone(news: Announcement, moves: Sequence[PoolMove]) -> Card:
    before, after = news.before, news.game
    same_session = after.session == before.session
    changes = lines(
        None if same_session else _("Session {session} goes on.", session=after.session),
        change_to_traits(before, after),
        *(changes_to_nemeses(before, after) if same_session else ()),
        pool_lines(moves),
    )
    head = "↩️ " + _("{player} undoes the last step.", player=news.actor)
    return Card(head, paragraphs(changes), tone=Tone.ASH)
