"""A game night's roll call."""

from bot.cards.live import LiveCardOf, Terms, agreeing_to
from bot.cards.names import name_and_bonus, player_names
from bot.cards.nemesis.calling import likeliest_first
from bot.cards.nemesis.word import news_lines
from bot.cards.pings import PingCard
from bot.ui.card import Button, Card, line, lines, paragraphs, rows
from bot.ui.controls import does
from bot.ui.markup import small
from rules.model.phrases import N_, _, listed, ngettext
from rules.model.state import Game, Nemesis, RollCall
from rules.store import Table

_NEMESES_SHOWN = 5


class RollCallCard(LiveCardOf[RollCall]):
    kind = "rollcall"
    label = N_("The roll call")
    is_linked_to = True
    reads_the_gallery = True

    def _find(self, game: Game) -> RollCall | None:
        return game.roll_call if game.roll_call and game.roll_call.id == self.number else None

    def cites(self, game: Game) -> list[Nemesis]:
        is_told = game.is_in_gallery and self.is_open(game)
        return sorted(game.nemeses, key=likeliest_first) if is_told else []

    def _draw(self, table: Table, call: RollCall) -> Card:
        game = table.game
        here = [p.id for p in game.present if p.id in call.answered or p.is_companion]
        silent = [player.id for player in game.players if player.id not in here]
        answers = lines(
            f"✅ {player_names(game, here)}" if here else None,
            "⏳ " + _("{players} to answer", players=player_names(game, silent))
            if silent
            else None,
        )
        begin = Button(_("Begin"), does("begin", call.id), "primary")
        return Card(
            head="### 🌌 " + _("Session {session}: who is here?", session=game.session),
            body=paragraphs(_at_large(game), news_lines(self.cited), answers),
            foot=small(
                _("Begin starts without those who have not answered. They can come in at any time.")
            ),
            controls=rows(_here_button(), begin),
        )

    def _terms(self, game: Game, call: RollCall) -> Terms:
        yield agreeing_to(game.session, "begin")

    def _close(self, table: Table, call: RollCall, after: Game) -> Card:
        session = table.game.session
        if after.ended or after.session != session:
            return self.closed(table, [])
        # Whoever closes it has answered by doing so.
        answered = {*call.answered, *(a.id for a in after.activity if a not in table.game.activity)}
        here = player_names(
            after, (p.id for p in after.present if p.id in answered or p.is_companion)
        )
        begins = _("Session {session} begins, with {players}.", session=session, players=here)
        return line(small(begins))


class RollCallPing(PingCard[RollCall]):
    kind = "herecall"
    leads_to = RollCallCard

    def _is_needed(self, game: Game, call: RollCall) -> bool:
        return any(player.id not in call.answered for player in game.people)

    def _ping(self, game: Game, call: RollCall) -> Card:
        why = _("Session {session} is about to begin.", session=game.session)
        return Card(why, controls=rows(_here_button()))


def _here_button() -> Button:
    return Button(_("I'm here"), does("here"), "success")


def _at_large(game: Game) -> str | None:
    ranked = sorted(game.nemeses, key=likeliest_first)
    names = [name_and_bonus(nemesis) for nemesis in ranked[:_NEMESES_SHOWN]]
    if more := len(ranked[_NEMESES_SHOWN:]):
        names.append(ngettext("{count} more", "{count} more", more))
    return "👁️ " + _("**At large:** {names}", names=listed(names)) if names else None
