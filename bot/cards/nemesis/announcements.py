"""What the channel is told about a Nemesis: a line of history, beside its one live card."""

from collections.abc import Iterator

from bot.cards.announcement import Announcement, add_event
from bot.cards.live import LiveCard
from bot.cards.names import character_name, nemesis_name
from bot.cards.nemesis.card import NemesisCard
from bot.cards.nemesis.crossing_off import CollectionCard, FallenCard
from bot.cards.nemesis.moment import MomentCard
from bot.cards.scene.card import SceneCard
from bot.ui.markup import escape
from rules.model import events
from rules.model.base import find
from rules.model.phrases import N_, _
from rules.model.state import Game, Nemesis

_MOST_BROUGHT_BACK = 5
_FROM_ELSEWHERE = {
    "fell_elsewhere": ("⚰️", N_("**{name} falls here too.**")),
    "lives_on": ("👁️", N_("**{name} lives on here.**")),
    "grown": ("📯", N_("**{name}** has grown at other tables, and is +{bonus} now.")),
}


@add_event.register
def _changed(event: events.NemesisChanged, news: Announcement) -> None:
    card = NemesisCard(event.nemesis)
    name = nemesis_name(Nemesis(id=event.nemesis, name=event.name))
    actor = character_name(news.game, news.outcome.entry.by)
    if event.change == "called" and news.game.is_companion(news.outcome.entry.by):
        news.post(card)  # First, since the entrance has the person's next button.
        news.post(MomentCard(event.moment or 0))
        return
    if event.moment and not news.is_posting(MomentCard(event.moment)):
        news.post(MomentCard(event.moment))
    match event.change:
        case "added" | "adopted" | "inherited" | "called":
            news.post(card)
        case "edited":
            news.update(card, _("{player} edits **{name}**.", player=news.actor, name=name))
        case "shared":
            news.update(
                card, _("{character} takes up a share in **{name}**.", character=actor, name=name)
            )
        case "dropped":
            news.update(
                card, _("{character} drops their share in **{name}**.", character=actor, name=name)
            )
        case "defeated" | "escaped":
            news.update(card)
            _follow_with_the_scene(news)
        case "fell_elsewhere" | "lives_on" | "grown":
            icon, said = _FROM_ELSEWHERE[event.change]
            news.say(f"{icon} " + _(said, name=name, bonus=event.bonus))
        case "pledged":
            _pledged(news, event)
        case "called_off":
            news.say(
                _(
                    "The collection against **{name}** is called off. Every pledge is free.",
                    name=name,
                )
            )
        case "crossed_off":
            news.post(FallenCard(event.nemesis))


def _follow_with_the_scene(news: Announcement) -> None:
    """Repost the scene's card below the exit, when a companion ends an encounter in it."""
    entry = news.outcome.entry
    scene = news.game.scene_in(entry.thread.key if entry.thread else None)
    if scene and news.game.is_companion(entry.by):
        news.post(SceneCard(scene.id))


def cards_brought_back(before: Game, after: Game) -> list[LiveCard]:
    """The cards that an undo reopens. They need new messages, as the old ones stay closed."""
    cards: list[LiveCard] = [
        *(NemesisCard(nemesis.id) for nemesis in after.nemeses),
        *(CollectionCard(n.collection.id) for n in after.nemeses if n.collection),
        *(FallenCard(fallen.id) for fallen in after.fallen),
    ]
    return [card for card in cards if not card.is_open(before)][-_MOST_BROUGHT_BACK:]


def changes_to_nemeses(before: Game, after: Game) -> Iterator[str]:
    """A sentence for each change that an undo makes to the Nemeses."""
    for nemesis in before.nemeses:
        if find(after.nemeses, nemesis.id) is None:
            yield _("{name} is no longer listed.", name=nemesis_name(nemesis))
    for fallen in after.fallen:
        if find(before.fallen, fallen.id) is None:
            yield _("The heirs of {name} can be named again.", name=nemesis_name(fallen))
    for nemesis in after.nemeses:
        if (was := find(before.nemeses, nemesis.id)) is None:
            yield _(
                "{name} is listed again, at +{bonus}.",
                name=nemesis_name(nemesis),
                bonus=nemesis.bonus,
            )
        elif was != nemesis:
            yield from _put_back(after, was, nemesis)


def _put_back(game: Game, was: Nemesis, now: Nemesis) -> Iterator[str]:
    name = nemesis_name(now)
    if was.name != now.name:
        yield _("{old} is called {name} again.", old=nemesis_name(was), name=name)
    if was.about != now.about:
        yield _("{name} has its earlier description again.", name=name)
    if was.bonus != now.bonus:
        yield _(
            "{name}’s Bonus: +{before} → +{after}", name=name, before=was.bonus, after=now.bonus
        )
    if was.encounter != now.encounter:
        template = (
            N_("{name} is out of the encounter again.")
            if now.encounter is None
            else N_("{name} is back in the encounter.")
        )
        yield _(template, name=name)
    for character in game.characters:
        if (shares := character.id in now.holders) != (character.id in was.holders):
            template = (
                N_("{character} has a share in {name} again.")
                if shares
                else N_("{character} no longer has a share in {name}.")
            )
            yield _(template, character=escape(character.name), name=name)
    if was.collection != now.collection:
        template = (
            N_("The collection against {name} stands at {total} again.")
            if now.collection
            else N_("There is no longer a collection against {name}.")
        )
        yield _(template, name=name, total=now.collection.total if now.collection else 0)


def _pledged(news: Announcement, event: events.NemesisChanged) -> None:
    if (nemesis := find(news.game.nemeses, event.nemesis)) and nemesis.collection:
        card = CollectionCard(nemesis.collection.id)
        if card.is_open(news.before):
            news.update(card, card)
        else:
            news.post(card)
