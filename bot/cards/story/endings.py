"""The cards that close a session, a character's story and a game. Later words edit them."""

from abc import abstractmethod
from dataclasses import replace

from bot.cards import buttons
from bot.cards.live import LiveCardOf
from bot.cards.names import name_and_bonus, player_name, player_names, pool_lines
from bot.cards.story.loose_ends import loose_end_line
from bot.cards.table.card import tally_in_words
from bot.chronicle.loose_ends import loose_ends
from bot.ui.card import Button, Card, Tone, controls, lines, paragraphs, row, rows, when
from bot.ui.controls import does
from bot.ui.markdown import excerpt
from bot.ui.markup import escape, small
from bot.ui.prose import as_prose
from rules.model import events
from rules.model.events import Entry, events_in
from rules.model.phrases import N_, _, joined, labelled, listed
from rules.model.state import Character, Game
from rules.model.text import Narration
from rules.store import Table

_EXCERPT, _LOOSE_END = 120, 80
_EPILOGUES = 200
"""Characters for all the epilogues together, so that the card fits a phone's screen."""
_WRITERS, _DEPARTED, _NEMESES, _LOOSE_ENDS = 8, 4, 5, 3
_FATES = {"died": N_("died"), "retired": N_("retired")}


class EndingCard(LiveCardOf[None]):
    """A card that is closed from the start, and so is always drawn from the journal."""

    is_lasting = True

    def _find(self, game: Game) -> None:
        return None

    def _draw(self, table: Table, subject: None) -> Card:
        return self.closed(table, [])

    def closed(self, table: Table | None, history: list[Entry]) -> Card:
        if card := table and self._tell(table.game, history):
            return replace(card, address=self, pager=does("page", self))
        return super().closed(table, history)

    @abstractmethod
    def _tell(self, game: Game, history: list[Entry]) -> Card | None: ...


class SessionEndCard(EndingCard):
    kind = "sessionend"
    label = N_("The session’s end")

    def _tell(self, game: Game, history: list[Entry]) -> Card | None:
        endings = [
            (event, moves)
            for entry in history
            for event, moves in entry.with_moves()
            if isinstance(event, events.SessionEnded) and event.session == self.number
        ]
        if not endings:
            return None
        event, moves = endings[-1]
        names = listed(escape(who.name) for who in event.at_the_door)
        unraised = _("No top-up at death’s door: {names}.", names=names)
        remembered = (
            "📜 " + _("{player}: {note}", player=player_name(game, w.by), note=excerpt(w, _EXCERPT))
            for w in _write_ups(history, self.number)
        )
        return Card(
            head=lines(
                "### 🌙 " + _("Session {session} ends", session=self.number),
                _("It brought {tally}.", tally=tally_in_words(game, event.tally)),
            ),
            body=paragraphs(
                lines(pool_lines(moves), unraised if event.at_the_door else None),
                lines(*remembered),
            ),
            foot=small(_("Session {session} has begun.", session=self.number + 1)),
            controls=rows(
                buttons.write_up(self.number)._replace(style="primary"),
                Button(_("Chronicle"), does("chronicle")),
                buttons.roll_call(),
            ),
        )


class RetirementCard(EndingCard):
    kind = "retirement"
    label = N_("A character")

    def _tell(self, game: Game, history: list[Entry]) -> Card | None:
        if (gone := _departed(history).get(self.number)) is None:
            return None
        epilogue = _epilogues(history).get(self.number)
        return Card(
            _("**{name}** leaves the story alive.", name=escape(gone.character.name)),
            paragraphs(as_prose(epilogue) if epilogue else None),
            controls=rows(
                when(
                    not gone.character.draft,
                    Button(_("Epilogue"), does("edit_epilogue", self.number)),
                ),
                *buttons.ways_in(),
            ),
        )


class GameEndCard(EndingCard):
    kind = "gameend"
    label = N_("The story’s end")

    def _tell(self, game: Game, history: list[Entry]) -> Card:
        session, epilogues = last_played(game), _epilogues(history)
        living = [_remembered(p.in_play, None, epilogues) for p in game.everyone if p.in_play]
        gone = [
            _remembered(event.character, _(_FATES[event.change]), epilogues)
            for event in _departed(history).values()
            if not event.character.draft
        ]
        writers = player_names(game, (words.by for words in _write_ups(history, session)))
        written = _("Session {session} is written up by {names}.", session=session, names=writers)
        return Card(
            head="### " + _("{game} has ended", game=escape(game.name)),
            body=paragraphs(
                lines(*living, *gone[-_DEPARTED:]), _at_large(game), _left_open(history)
            ),
            foot=small(
                lines(
                    "📜 " + written if writers else None,
                    _("Its chronicle is kept. A new game can start in this channel."),
                )
            ),
            controls=controls(
                row(
                    when(living or gone, Button(_("Epilogue"), does("edit_epilogue"), "primary")),
                    buttons.write_up(session),
                    Button(_("Chronicle"), does("chronicle"), "primary"),
                ),
                row(
                    Button(_("Export"), does("export")),
                    Button(_("Delete"), does("ask_delete"), "danger"),
                ),
            ),
            tone=Tone.DUSK,
        )


def last_played(game: Game) -> int:
    return game.session if game.tally.rolls else max(game.session - 1, 1)


def card_that_closes(event: events.Event) -> EndingCard | None:
    match event:
        case events.SessionEnded():
            return SessionEndCard(event.session)
        case events.CharacterChanged(change="retired"):
            return RetirementCard(event.character.id)
        case events.GameChanged(change="ended"):
            return GameEndCard()
        case _:
            return None


def cards_written_on(entry: Entry) -> list[EndingCard]:
    """The ending cards that show a note which this step may have changed."""
    if not (notes := entry.notes):
        return []
    return [
        GameEndCard(),
        *(SessionEndCard(noted.write_up_of) for noted in notes if noted.write_up_of),
        *(RetirementCard(noted.epilogue_of) for noted in notes if noted.epilogue_of),
    ]


def _write_ups(history: list[Entry], session: int) -> list[Narration]:
    latest = {n.key: n.note for entry in history for n in entry.notes if n.write_up_of == session}
    return [words for words in latest.values() if words.text][-_WRITERS:]


def _epilogues(history: list[Entry]) -> dict[int | None, Narration]:
    return {n.epilogue_of: n.note for n in events_in(history, events.Noted) if n.note.text}


def _departed(history: list[Entry]) -> dict[int, events.CharacterChanged]:
    changes = events_in(history, events.CharacterChanged)
    return {event.character.id: event for event in changes if event.change in _FATES}


def _remembered(
    character: Character, fate: str | None, epilogues: dict[int | None, Narration]
) -> str:
    name = joined([f"**{escape(character.name)}**", fate], " · ")
    epilogue = epilogues.get(character.id)
    if not epilogue:
        return name
    return labelled(name, excerpt(epilogue, min(_EXCERPT, max(_EPILOGUES // len(epilogues), 40))))


def _at_large(game: Game) -> str | None:
    strongest = sorted(game.nemeses, key=lambda nemesis: -nemesis.bonus)
    names = listed(map(name_and_bonus, strongest[:_NEMESES]))
    still = "👁️ " + _("Still at large: {names}.", names=names)
    return lines(still, _the_rest(len(strongest) > _NEMESES)) if strongest else None


def _left_open(history: list[Entry]) -> str | None:
    ends = loose_ends(history)
    shown = (loose_end_line(end, _LOOSE_END) for end in ends[-_LOOSE_ENDS:])
    return lines(_("**Loose ends**"), *shown, _the_rest(len(ends) > _LOOSE_ENDS)) if ends else None


def _the_rest(is_cut: bool) -> str | None:
    return small(_("The others are in the chronicle.")) if is_cut else None
