"""The pings to those who are to hear a Story, and to its teller once they have."""

from bot.cards.character.card import CharacterCard
from bot.cards.character.suggestions import write_list_button
from bot.cards.names import player_names
from bot.cards.pings import PingCard
from bot.ui.card import Button, Card, rows
from bot.ui.controls import does
from bot.ui.markup import escape
from rules.actions.characters import Played
from rules.actions.suggestions import still_listening
from rules.model.phrases import _
from rules.model.state import Game


class ListenPing(PingCard[Played]):
    kind = "listencall"
    leads_to = CharacterCard

    def _is_needed(self, game: Game, subject: Played) -> bool:
        return subject[1].hearing is not None

    def _ping(self, game: Game, subject: Played) -> Card:
        teller, draft = subject
        why = _("{name}’s Story is told. List the Traits that you like.", name=escape(draft.name))
        silent = player_names(game, still_listening(game, teller))
        waiting = "⏳ " + _("{players} to answer", players=silent)
        return Card(why, (waiting,), controls=rows(write_list_button(draft)))


class ListsPing(PingCard[Played]):
    kind = "listscall"
    leads_to = CharacterCard

    def _is_needed(self, game: Game, subject: Played) -> bool:
        return bool(subject[1].suggestions) and not subject[1].hearing

    def _ping(self, game: Game, subject: Played) -> Card:
        choose = Button(_("Choose Traits"), does("more", self._card(subject)), "primary")
        why = _("The lists for {name} are revealed.", name=escape(subject[1].name))
        return Card(why, controls=rows(choose))
