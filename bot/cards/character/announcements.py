"""What the channel is told about a character."""

from bot.cards.announcement import Announcement, add_event
from bot.cards.character.brought import ApprovalPing, BroughtCard
from bot.cards.character.card import CharacterCard
from bot.cards.character.companions import announce_knights
from bot.cards.character.parts import low_pool_warning, too_many_traits
from bot.cards.character.pings import ListenPing, ListsPing
from bot.cards.names import pool_lines
from bot.ui.card import Card, lines, paragraphs
from bot.ui.markup import escape
from bot.ui.prose import as_prose, quoted
from rules.actions.suggestions import still_listening
from rules.model import events
from rules.model.base import NOBODY
from rules.model.phrases import N_, _
from rules.model.state import Game, Trait


@add_event.register
def _changed(event: events.CharacterChanged, news: Announcement) -> None:
    card, name = CharacterCard(event.character.id), escape(event.character.name)
    match event.change:
        case "drafted" if news.game.is_companion(event.player):
            pass
        case "entered" if news.game.is_companion(event.player):
            announce_knights(news)
        case "drafted":
            news.post(card)
        case "entered" if event.character.is_brought:
            news.post(card)
        case "entered":
            news.update(card, _("**{name}** enters play.", name=name))
        case "edited":
            news.say(_edited(news, event))
        case "retired" | "died" | "faded":
            pass  # Announced by `card_that_closes`, the result or the player's leaving.


@add_event.register
def _claimed(event: events.Claimed, news: Announcement) -> None:
    news.say(_("{player} claims **{name}**.", player=news.actor, name=escape(event.who.name)))


@add_event.register
def _brought(event: events.BroughtChanged, news: Announcement) -> None:
    card = BroughtCard(event.papers)
    if event.change == "declined":
        news.update(card, _("{player} declines a character from paper.", player=news.actor))
        return
    news.post(card)
    news.ping([news.game.host] if news.game.host else [], ApprovalPing(event.papers))


@add_event.register
def _heard(event: events.Heard, news: Announcement) -> None:
    who, card = event.who, CharacterCard(event.who.character)
    match event.change:
        case "began":
            news.post(card)
            news.ping(still_listening(news.game, who.player), ListenPing(who.character))
        case "listed":
            news.update(
                card,
                _("{player} writes a list for {name}.", player=news.actor, name=escape(who.name)),
            )
        case "revealed":
            if news.outcome.entry.by != NOBODY:
                news.ping([who.player], ListsPing(who.character))


def _edited(news: Announcement, event: events.CharacterChanged) -> Card:
    now = event.character
    was = news.before.character_of(event.player) or now
    template = (
        N_("{player} edits **{name}**.")
        if was.name == now.name
        else N_("{player} edits **{name}**, once called {old}.")
    )
    return Card(
        _(template, player=news.actor, name=escape(now.name), old=escape(was.name)),
        paragraphs(quoted(as_prose(now.story)) if now.story and now.story != was.story else None),
    )


@add_event.register
def _redrafted(event: events.DraftChanged, news: Announcement) -> None:
    who, draft = event.who, news.game.character_of(event.who.player)
    receipt = lines(
        _("{player} works on the draft of **{name}**.", player=news.actor, name=escape(who.name)),
        change_to_traits(news.before, news.game),
        _("**Pool: {pool}**", pool=draft.pool) if draft else None,
        low_pool_warning(draft) if draft else None,
        too_many_traits(news.game.ruleset, draft) if draft else None,
    )
    news.update(CharacterCard(who.character), receipt)


@add_event.register
def _trait_changed(event: events.TraitChanged, news: Announcement) -> None:
    character, moves = news.game.character_of(event.who.player), news.moves_of(event)
    paid = any(move.after < move.before for move in moves)
    text = lines(
        _("**{name}** changes a Trait.", name=escape(event.who.name)),
        _trait_change(event.before, event.after),
        _("**Why:** {why}", why=escape(event.why)) if event.why else None,
        pool_lines(moves),
        low_pool_warning(character) if character and paid else None,
    )
    news.say(text)


def change_to_traits(before: Game, after: Game) -> str | None:
    """The changed Trait, if there is only one. The draft's own card lists several."""
    old, new = (
        {trait.id: trait for character in game.characters for trait in character.traits}
        for game in (before, after)
    )
    changed = [key for key in old | new if old.get(key) != new.get(key)]
    return _trait_change(old.get(changed[0]), new.get(changed[0])) if len(changed) == 1 else None


def _trait_change(before: Trait | None, after: Trait | None) -> str:
    old, new = (f"{escape(t.name)} +{t.bonus}" if t else "" for t in (before, after))
    if before and after:
        return f"{old} → {f'+{after.bonus}' if before.name == after.name else new}"
    return _("Added: {trait}", trait=new) if after else _("Removed: {trait}", trait=old)
