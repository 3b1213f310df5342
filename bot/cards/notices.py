"""Short messages that are posted once and never edited."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.cards.buttons import CREATE, NEW_CONFLICT, READY_MADE, SHOW_TABLE, claim_menu
from bot.cards.character import low_pool_warning
from bot.cards.table import setting_in_words, tally_in_words
from bot.ui.card import Card, Tone, controls, lines, paragraphs, row
from bot.ui.markup import (
    accounts,
    character_name,
    countdown,
    escape,
    mention,
    mentions,
    pool_lines,
    small,
)
from rules.actions.nemeses import ENCOUNTER_SIZE
from rules.model import events
from rules.model.base import find
from rules.model.rulesets import TOP_UP
from rules.model.state import Conflict, Door, Game, PoolMove, Settings, Trait
from rules.store import Outcome, Table


def seat_changed(outcome: Outcome, event: events.SeatChanged) -> Card:
    table, game = outcome.table, outcome.game
    player, actor = mention(table, event.player), mention(table, outcome.entry.by)
    character = game.character_of(event.player)
    if event.change == "joined" and character is None:
        ways_in = controls(claim_menu(game), row(READY_MADE, CREATE))
        return Card(f"{player} joins the game.", controls=ways_in)
    kept = " Their character is kept, should they join again." if character else ""
    marked = "is away" if event.player == outcome.entry.by else f"is marked away by {actor}"
    deed = {
        "joined": f"is back, with **{character_name(table, event.player)}**.",
        "left": f"leaves the game.{kept}",
        "removed": f"is removed from the game by {actor}.{kept}",
        "away": f"{marked}, and is not waited for until they next act.",
        "back": "is here again.",
        "hosts": f"is now the {'GM' if game.ruleset.has_gm else 'host'}.",
    }[event.change]
    return Card(f"{player} {deed}")


def settings_changed(actor: str, event: events.SettingsChanged) -> Card:
    changes = [
        f"`{name}`: {setting_in_words(event.before, name)} → {setting_in_words(event.after, name)}"
        for name in Settings.model_fields
        if getattr(event.before, name) != getattr(event.after, name)
    ]
    if event.renamed:
        changes.append(f"The game is now called **{escape(event.renamed)}**.")
    if not changes:
        return Card(f"{actor} leaves the settings as they were.")
    return Card(lines(f"⚙️ {actor} changes the settings.", *changes))


def call(table: Table, reason: str, subject: Conflict | Door, players: Sequence[int]) -> Card:
    """Ask players to act on a conflict or a door."""
    matter = "conflict" if isinstance(subject, Conflict) else "final roll"
    roll = f"{character_name(table, subject.player)}’s {matter}"
    ends = f" The wait ends {countdown(subject.wait.deadline)}." if subject.wait else ""
    message = {
        "revised": f"{roll} is revised, so it needs your answer again.{ends}",
        "nudge": f"{roll} is waiting for you.{ends}",
        "reminder": f"a reminder that {roll} is waiting for you.{ends}",
        "ready": f"{roll} is ready to cast.",
        "vetoed": f"{roll} is vetoed. Bargain, revise or withdraw.",
    }[reason]
    return Card(
        f"🔔 {mentions(table, players)}: {message}",
        controls=controls(row(SHOW_TABLE) if reason in ("reminder", "ready", "vetoed") else None),
        pings=accounts(table, players),
        place=subject.place,
    )


def character_edited(outcome: Outcome, event: events.CharacterChanged) -> Card:
    was, now = outcome.before.game.character_of(event.player), event.character
    renamed = f", once called {escape(was.name)}" if was and was.name != now.name else ""
    retold = now.story and was and was.story != now.story
    return Card(
        f"{mention(outcome.table, event.player)} edits **{escape(now.name)}**{renamed}.",
        paragraphs(escape(now.story) if retold else None),
    )


def retired(event: events.CharacterChanged) -> Card:
    head = f"**{escape(event.character.name)}** leaves the story alive."
    return Card(head, controls=controls(row(READY_MADE, CREATE)))


def draft_changed(outcome: Outcome, event: events.DraftChanged) -> Card:
    draft = outcome.game.character_of(event.who.player)
    actor = mention(outcome.table, outcome.entry.by)
    return Card(
        lines(
            f"{actor} works on the draft of **{escape(event.who.name)}**.",
            *_changes_to_traits(outcome.before.game, outcome.game),
            f"**Pool: {draft.pool}**" if draft else None,
            low_pool_warning(draft) if draft else None,
        )
    )


def trait_changed(outcome: Outcome, event: events.TraitChanged, moves: list[PoolMove]) -> Card:
    character = outcome.game.character_of(event.who.player)
    paid = any(move.after < move.before for move in moves)
    return Card(
        lines(
            f"**{escape(event.who.name)}** changes a Trait.",
            _trait_change(event.before, event.after),
            pool_lines(moves),
            low_pool_warning(character) if character and paid else None,
        )
    )


def nemesis_news(outcome: Outcome, event: events.NemesisChanged, moves: list[PoolMove]) -> str:
    name, actor = escape(event.name), character_name(outcome.table, outcome.entry.by)
    was = find(outcome.before.game.nemeses, event.nemesis)
    growth = f"+{was.bonus if was else 0} → +{event.bonus}"
    headline = {
        "added": f"## 👁️ {name}\nA new Nemesis.",
        "adopted": f"## 👁️ {name}\nA villain crosses from another table.",
        "inherited": f"## 👁️ {name}\nAn heir rises.",
        "edited": f"## 👁️ {name}\nEdited by {mention(outcome.table, outcome.entry.by)}.",
        "shared": f"{actor} takes up a share in **{name}**.",
        "dropped": f"{actor} drops their share in **{name}**.",
        "called": f"## ⚔️ {name} appears{_team_up(outcome.game, event.nemesis)}",
        "defeated": f"## {name} is defeated\nIt will be back: {growth}.",
        "escaped": f"## {name} escapes\nUnchanged, for now.",
        "pledged": "",
        "called_off": f"The collection against **{name}** is called off. Every pledge is free.",
        "crossed_off": f"## ⚰️ {name} is crossed off\nIts +{event.bonus} is paid, for good.",
    }[event.change]
    return lines(headline, pool_lines(moves))


def adjusted(actor: str, event: events.Adjusted) -> Card:
    what, sign = ("Pool", "") if event.nemesis is None else ("Bonus", "+")
    return Card(
        lines(
            f"🛠️ {actor} makes an adjustment.",
            f"{escape(event.name)}’s {what}: {sign}{event.before} → {sign}{event.after}",
            f"**Reason:** {escape(event.reason)}",
        )
    )


def session_ended(event: events.SessionEnded, moves: list[PoolMove]) -> Card:
    return Card(
        head=f"## 🌙 Session {event.session} ends\nIt brought {tally_in_words(event.tally)}.",
        body=paragraphs(pool_lines(moves)),
        foot=small(f"Pools below {TOP_UP} are topped up. Session {event.session + 1} has begun."),
        controls=controls(row(NEW_CONFLICT, SHOW_TABLE)),
    )


def undone(outcome: Outcome, moves: list[PoolMove]) -> Card:
    before, after = outcome.before.game, outcome.game
    changes = lines(
        f"Session {after.session} goes on." if after.session != before.session else None,
        *_changes_to_traits(before, after),
        *(_changes_to_nemeses(before, after) if after.session == before.session else ()),
        pool_lines(moves),
    )
    actor = mention(outcome.table, outcome.entry.by)
    return Card(f"↩️ {actor} undoes the last step.", paragraphs(changes), tone=Tone.ASH)


def _team_up(game: Game, nemesis_id: int) -> str:
    nemesis = find(game.nemeses, nemesis_id)
    place = nemesis.encounter if nemesis else None
    together = sum(nemesis.encounter == place for nemesis in game.nemeses) == ENCOUNTER_SIZE
    return "\nTwo Nemeses at once: make it a grand scene." if together else ""


def _trait_change(before: Trait | None, after: Trait | None) -> str:
    old, new = (
        f"{escape(trait.name)} +{trait.bonus}" if trait else "" for trait in (before, after)
    )
    if before and after:
        return f"{old} → {f'+{after.bonus}' if before.name == after.name else new}"
    return f"Added: {new}" if after else f"Removed: {old}"


def _changes_to_traits(before: Game, after: Game) -> Iterator[str]:
    old, new = (
        {trait.id: trait for character in game.characters for trait in character.traits}
        for game in (before, after)
    )
    changed = [key for key in dict.fromkeys(chain(old, new)) if old.get(key) != new.get(key)]
    # A rewritten draft can change every Trait at once, and its own card lists them.
    if len(changed) == 1:
        yield _trait_change(old.get(changed[0]), new.get(changed[0]))


def _changes_to_nemeses(before: Game, after: Game) -> Iterator[str]:
    for nemesis in before.nemeses:
        if find(after.nemeses, nemesis.id) is None:
            yield f"{escape(nemesis.name)} is no longer listed."
    for nemesis in after.nemeses:
        if find(before.nemeses, nemesis.id) != nemesis:
            where = "in" if nemesis.encounter is not None else "out of"
            yield f"{escape(nemesis.name)} is as it was: +{nemesis.bonus}, {where} an encounter."
