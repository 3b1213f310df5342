"""A living Nemesis's card."""

from dataclasses import replace

from bot.cards.live import LiveCardOf, Terms, agreeing_to, closed_line
from bot.cards.names import nemesis_name
from bot.ui.card import Button, Card, Tone, lines, paragraphs, rows, when
from bot.ui.controls import does
from bot.ui.markdown import glimpse
from bot.ui.markup import escape, small
from rules.model import limits
from rules.model.base import find
from rules.model.phrases import N_, _, joined, listed, ngettext
from rules.model.state import Defeat, Game, Nemesis
from rules.model.text import Name, Narration
from rules.store import Table


class NemesisCard(LiveCardOf[Nemesis]):
    kind = "nemesis"
    label = N_("A Nemesis")
    is_essential = True
    reads_the_gallery = True

    def _find(self, game: Game) -> Nemesis | None:
        return find(game.nemeses, self.number)

    def cites(self, game: Game) -> Nemesis | None:
        nemesis = self.subject_in(game) if game.is_in_gallery else None
        return nemesis if nemesis and nemesis.encounter is not None else None

    def _draw(self, table: Table, nemesis: Nemesis) -> Card:
        game, fighting = table.game, nemesis.encounter is not None
        appearance = (nemesis.id, game.session, nemesis.calls)
        unshared = any(character.id not in nemesis.holders for character in game.characters)
        tip = (
            _("It does not change your rolls. Defeat it, and it comes back stronger.")
            if fighting
            else _(
                "Anyone may call it into a scene. Those who share it then split its Bonus in dice."
            )
        )
        oath = nemesis.defeat and nemesis.defeat.oath
        elsewhere = next((word.oath for word in self.cited), None)
        words = elsewhere[1] if elsewhere else oath and oath.words
        is_crowded = words and len(f"{words}{nemesis.about or ''}") > limits.LINE
        return replace(
            describe_nemesis(table, nemesis.but(about=None) if is_crowded else nemesis, elsewhere),
            foot=small(tip) if not words and (game.has_newcomers or not nemesis.defeat) else "",
            controls=rows(
                when(not fighting, Button(_("Call"), does("call", nemesis.id), "primary")),
                when(fighting, Button(_("Defeated"), does("defeat", *appearance), "success")),
                when(fighting, Button(_("Escaped"), does("escape", *appearance))),
                Button(_("Cross off"), does("cross_off", nemesis.id), "danger"),
                when(unshared, Button(_("Share"), does("share", nemesis.id))),
                when(nemesis.holders, Button(_("Drop share"), does("drop_share", nemesis.id))),
            ),
        )

    def _terms(self, game: Game, nemesis: Nemesis) -> Terms:
        name, payout = nemesis.name.text, (nemesis.bonus, nemesis.holders)
        yield agreeing_to(name, "share", "drop_share")
        yield agreeing_to((name, payout), "call", "defeat", "escape", "cross_off")

    def _close(self, table: Table, nemesis: Nemesis, after: Game) -> Card:
        return closed_line(f"👁️ {nemesis_name(nemesis)}")


def describe_nemesis(
    table: Table, nemesis: Nemesis, sworn_elsewhere: tuple[Name, Narration] | None = None
) -> Card:
    place, calls = nemesis.encounter, nemesis.calls
    encounter = (
        _("In an encounter in {channel}", channel=f"<#{place}>")
        if table.home.is_in_a_server
        else _("In an encounter")
    )
    standing = lines(
        holders_line(table.game, nemesis),
        None if place is None else f"⚔️ {encounter}",
        ngettext("Called once this session", "Called {count:,} times this session", calls)
        if calls
        else None,
    )
    return Card(
        head=lines(f"### 👁️ {nemesis_name(nemesis)}", _origin(nemesis)),
        body=paragraphs(
            escape(nemesis.about) if nemesis.about else None,
            _sworn_at(*sworn_elsewhere) if sworn_elsewhere else _remembered(nemesis.defeat),
            lines(_("**Bonus: +{bonus}**", bonus=nemesis.bonus), small(standing)),
        ),
        tone=Tone.DUSK,
    )


def _remembered(defeat: Defeat | None) -> str | None:
    if defeat is None:
        return None
    template = (
        N_("Beaten by **{victor}** in session {session}.")
        if defeat.victor
        else N_("Beaten by **the party** in session {session}.")
    )
    beaten = _(template, victor=escape(defeat.victor), session=defeat.session)
    if (oath := defeat.oath) is None:
        return beaten
    earlier = None if oath.moment == defeat.moment else _("After an earlier defeat:")
    return lines(joined([beaten, earlier]), quoted_oath(oath.words))


def _sworn_at(game: Name, oath: Narration) -> str:
    return lines(
        _("Sworn at **{game}**, where it was beaten:", game=escape(game)), quoted_oath(oath)
    )


def quoted_oath(words: Narration) -> str:
    """An oath as a quote. It is an excerpt already, so the limit leaves it whole."""
    return glimpse(words, 2 * limits.LINE)


def _origin(nemesis: Nemesis) -> str | None:
    if nemesis.ancestors:
        return small(_("Heir to {forebear}", forebear=nemesis_name(nemesis.ancestors[-1])))
    if nemesis.lineage:
        return small(_("Adopted from this server’s gallery"))
    return None if nemesis.forebear is None else small(_("An heir"))


def holders_line(game: Game, nemesis: Nemesis) -> str:
    if nemesis.is_party and len(nemesis.holders) == len(game.characters):
        return _("Shared by the whole party")
    if names := [escape(c.name) for c in game.characters if c.id in nemesis.holders]:
        return _("Shared by {names}", names=listed(names))
    return _("Shared by nobody, so it pays everyone")
