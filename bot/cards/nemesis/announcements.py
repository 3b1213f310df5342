"""What the channel is told about a Nemesis."""

from collections.abc import Iterator, Sequence

from bot.cards.announcement import Announcement
from bot.cards.names import character_name, pool_lines
from bot.cards.nemesis.card import NemesisCard, nemesis_name
from bot.cards.nemesis.crossing_off import CollectionCard, FallenCard
from bot.ui.card import lines
from bot.ui.markup import escape
from rules.model import events
from rules.model.base import find
from rules.model.phrases import N_, _
from rules.model.state import Game, PoolMove


def announce(news: Announcement, event: events.NemesisChanged, moves: Sequence[PoolMove]) -> None:
    card, head = NemesisCard(event.nemesis), lines(_headline(news, event), pool_lines(moves))
    nemesis = find(news.game.nemeses, event.nemesis)
    if event.change == "pledged" and nemesis and nemesis.collection:
        collection = CollectionCard(nemesis.collection.id)
        news.update(collection, collection.draw(news.table))
    elif event.change in ("shared", "dropped"):
        news.update(card, head)
    elif find(news.game.fallen, event.nemesis):
        news.post(FallenCard(event.nemesis), head=head)
    elif event.change in ("crossed_off", "called_off"):
        news.say(head)
    else:
        news.post(card, head=head)


def changes_to_nemeses(before: Game, after: Game) -> Iterator[str]:
    """What an undo has put back."""
    for nemesis in before.nemeses:
        if find(after.nemeses, nemesis.id) is None:
            yield _("{name} is no longer listed.", name=nemesis_name(nemesis))
    for nemesis in after.nemeses:
        if find(before.nemeses, nemesis.id) != nemesis:
            template = (
                N_("{name} is as it was: +{bonus}, out of an encounter.")
                if nemesis.encounter is None
                else N_("{name} is as it was: +{bonus}, in an encounter.")
            )
            yield _(template, name=nemesis_name(nemesis), bonus=nemesis.bonus)


def _headline(news: Announcement, event: events.NemesisChanged) -> str:
    was = find(news.before.nemeses, event.nemesis)
    template = {
        "added": N_("## 👁️ {name}\nA new Nemesis."),
        "adopted": N_("## 👁️ {name}\nA villain crosses from another table."),
        "inherited": N_("## 👁️ {name}\nAn heir rises."),
        "edited": N_("## 👁️ {name}\nEdited by {player}."),
        "shared": N_("{character} takes up a share in **{name}**."),
        "dropped": N_("{character} drops their share in **{name}**."),
        "called": N_("## ⚔️ {name} appears"),
        "defeated": N_("## {name} is defeated\nIt will be back: +{before} → +{bonus}."),
        "escaped": N_("## {name} escapes\nUnchanged, for now."),
        "pledged": "",
        "called_off": N_("The collection against **{name}** is called off. Every pledge is free."),
        "crossed_off": N_("## ⚰️ {name} is crossed off\nIts +{bonus} is paid, for good."),
    }[event.change]
    return lines(
        _(
            template,
            name=escape(event.name),
            player=news.actor,
            character=character_name(news.table, news.outcome.entry.by),
            before=was.bonus if was else 0,
            bonus=event.bonus,
        ),
        _team_up(news.game, event.nemesis) if event.change == "called" else None,
    )


def _team_up(game: Game, called: int) -> str | None:
    nemesis = find(game.nemeses, called)
    together = sum(other.encounter == nemesis.encounter for other in game.nemeses) if nemesis else 0
    return _("Two Nemeses at once: make it a grand scene.") if together > 1 else None
