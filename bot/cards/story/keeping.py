"""Keep from here: its private question, and its answer."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cards import buttons
from bot.ui.card import Button, Card, Option, controls, lines, menu, paragraphs, row, rows, when
from bot.ui.controls import digest, does
from bot.ui.markup import small
from rules.model.phrases import _, ngettext


class Proxy(NamedTuple):
    """A name that a proxy bot has posted under."""

    name: str
    posts: int
    is_ticked: bool


class Found(NamedTuple):
    """What one reading of a channel found. `first` and `last` are the ids of its messages."""

    first: int
    last: int
    messages: int
    proxies: Sequence[Proxy]
    has_more_proxies: bool
    link_onwards: str | None
    """A link to the last message read, if the reading reached its limit."""

    @property
    def mark(self) -> str:
        """A digest of the proxies' names. Ticks are positions, valid only for the same list."""
        return digest(tuple(proxy.name for proxy in self.proxies))


def keep_question(found: Found, new: int, edited: int) -> Card:
    ticks = sum(proxy.is_ticked << place for place, proxy in enumerate(found.proxies))
    about = (found.first, found.last, found.mark, ticks)
    question = (
        ngettext("Keep {count:,} post of yours?", "Keep {count:,} posts of yours?", new + edited)
        if new or edited
        else _("I found no new posts of yours.")
    )
    looked = ngettext(
        "I looked through {count:,} message, from that one on.",
        "I looked through {count:,} messages, from that one on.",
        found.messages,
    )
    mended = ngettext(
        "{count:,} was kept before and has been edited since, so it gets its new words.",
        "{count:,} were kept before and have been edited since, so they get their new words.",
        edited,
    )
    tick = _(
        "Some came through another bot, so I cannot tell whose they are. Tick each name that is "
        "yours, and no other."
    )
    unlisted = _("If your name is not listed, use **Keep from here** on one of its posts.")
    left_out = _(
        "Left out: other people’s posts, pictures, posts in (( )) or after //, those that are in "
        "the chronicle already, and those that you removed from it."
    )
    names = (_option(proxy, place) for place, proxy in enumerate(found.proxies))
    keep = Button(_("Keep them"), does("keep_posts", *about), "primary")
    return Card(
        f"### {question}",
        paragraphs(
            lines(looked, mended if edited else None, _onwards(found)),
            lines(tick if found.proxies else None, unlisted if found.has_more_proxies else None),
        ),
        foot=small(left_out),
        controls=controls(
            menu(_("Tick or untick a name"), does("tick_proxy", *about), names),
            row(when(new or edited, keep), buttons.cancel()),
        ),
    )


def _option(proxy: Proxy, place: int) -> Option:
    posts = ngettext("{count:,} post", "{count:,} posts", proxy.posts)
    return Option(f"{'☑' if proxy.is_ticked else '☐'} {proxy.name}", place, posts)


def _onwards(found: Found) -> str | None:
    return found.link_onwards and _(
        "That is as far as I read at once. For the rest, use **Keep from here** on {link}",
        link=found.link_onwards,
    )


def kept_card(found: Found, count: int) -> Card:
    kept = (
        ngettext(
            "{count:,} post of yours is now in the chronicle.",
            "{count:,} posts of yours are now in the chronicle.",
            count,
        )
        if count
        else _("I found no new posts of yours.")
    )
    text = lines("📜 " + kept, _onwards(found))
    return Card(text, controls=rows(buttons.own_notes()), tone=None)
