"""What the channel is told about a step: its events, turned into cards."""

from dataclasses import replace
from functools import singledispatchmethod

from bot.cards import live, notices
from bot.cards.conflict import VOTES
from bot.cards.result import who_speaks
from bot.cards.table import ended_card
from bot.ui.card import Card
from bot.ui.markup import accounts, escape, mention, pool_lines
from rules.model import events
from rules.model.base import find
from rules.model.quorum import awaited
from rules.model.state import PoolMove
from rules.model.words import n_dice
from rules.store import Outcome


class News:
    """`posts` are new messages. `subject` is the live card that the step is about.

    A step that was taken on its subject needs no more than that card's edit. One taken elsewhere,
    with nothing to post, shows in the channel by its `receipt`.
    """

    def __init__(self, outcome: Outcome) -> None:
        self.posts: list[Card] = []
        self.subject = ""
        self.receipt: Card | None = None
        self._outcome = outcome
        self._table = outcome.table
        self._actor = mention(outcome.table, outcome.entry.by)
        for index, event in enumerate(outcome.entry.events):
            self._index = index
            self._tell(event)

    def _card(self, address: str, *, ping: list[int] | None = None, head: str = "") -> Card:
        card = live.draw(self._table, address) or live.closed("Poolaris")
        return replace(card, head=head or card.head, pings=accounts(self._table, ping or ()))

    def _about(self, subject: str, receipt: Card | str) -> None:
        self.subject = subject
        self.receipt = Card(receipt) if isinstance(receipt, str) else receipt

    def _moves(self) -> list[PoolMove]:
        """The dice that the event being told has moved: those that directly follow it."""
        moves = []
        for event in self._outcome.entry.events[self._index + 1 :]:
            if not isinstance(event, events.PoolChanged):
                break
            moves.append(event.move)
        return moves

    @singledispatchmethod
    def _tell(self, event: object) -> None:
        """Pools are shown by the event that moved them."""

    @_tell.register
    def _game(self, event: events.GameChanged) -> None:
        ended = event.change == "ended"
        self.posts.append(ended_card(self._table.game) if ended else self._card(live.WELCOME))

    @_tell.register
    def _settings(self, event: events.SettingsChanged) -> None:
        self.posts.append(notices.settings_changed(self._actor, event))

    @_tell.register
    def _seat(self, event: events.SeatChanged) -> None:
        card = notices.seat_changed(self._outcome, event)
        if event.change in ("joined", "back"):
            self._about(live.WELCOME if event.change == "joined" else live.TABLE, card)
        else:
            self.posts.append(card)

    @_tell.register
    def _character(self, event: events.CharacterChanged) -> None:
        address, name = live.address("character", event.character.id), escape(event.character.name)
        if event.change == "drafted":
            self.posts.append(self._card(address))
        elif event.change == "entered":
            self._about(address, f"**{name}** enters play.")
        elif event.change == "edited":
            self.posts.append(notices.character_edited(self._outcome, event))
        elif event.change == "retired":
            self.posts.append(notices.retired(event))

    @_tell.register
    def _claimed(self, event: events.Claimed) -> None:
        self.posts.append(Card(f"{self._actor} claims **{escape(event.who.name)}**."))

    @_tell.register
    def _draft(self, event: events.DraftChanged) -> None:
        address = live.address("character", event.who.character)
        self._about(address, notices.draft_changed(self._outcome, event))

    @_tell.register
    def _trait(self, event: events.TraitChanged) -> None:
        self.posts.append(notices.trait_changed(self._outcome, event, self._moves()))

    @_tell.register
    def _conflict(self, event: events.ConflictChanged) -> None:
        game, address = self._table.game, live.address("conflict", event.conflict)
        conflict = find(game.conflicts, event.conflict)
        if conflict is None:
            self._about(address, f"{self._actor} withdraws an intention.")
        elif event.change == "declared":
            self.posts.append(self._card(address, ping=awaited(game, conflict)))
        elif event.change == "revised" and (waiting := awaited(game, conflict)):
            self.subject = address
            self.posts.append(notices.call(self._table, "revised", conflict, waiting))
        else:
            deed = {
                "revised": "revises their intention",
                "offered": "makes an offer",
                "bargained": "takes an offer",
                "gambled": f"gambles {n_dice(conflict.gamble)}",
                "given": f"gives {n_dice(conflict.gift or 0)}",
            }[event.change]
            self._about(address, f"{self._actor} {deed}.")

    @_tell.register
    def _voted(self, event: events.Voted) -> None:
        mark, verb = VOTES[event.choice]
        conflict = find(self._table.game.conflicts, event.conflict)
        whose = f" on {mention(self._table, conflict.player)}’s roll" if conflict else ""
        self._about(
            live.address("conflict", event.conflict), f"{mark} {self._actor} {verb}{whose}."
        )

    @_tell.register
    def _called(self, event: events.Called) -> None:
        game = self._table.game
        if subject := find(game.conflicts, event.subject) or find(game.doors, event.subject):
            self.posts.append(notices.call(self._table, event.reason, subject, event.players))

    @_tell.register
    def _rolled(self, event: events.Rolled) -> None:
        self.posts.append(self._card(live.address("result", event.roll.id), ping=[event.narrator]))

    @_tell.register
    def _narrated(self, event: events.Narrated) -> None:
        address = live.address("narration", event.result)
        if live.is_live(self._outcome.before.game, address):
            self._about(address, f"{self._actor} edits their narration.")
        else:
            self.posts.append(self._card(address))

    @_tell.register
    def _result(self, event: events.ResultChanged) -> None:
        self._about(live.address("result", event.result), f"{self._actor} speaks up.")
        result = find(self._table.game.results, event.result)
        if result and event.change in ("traded", "cut_short"):
            pings = accounts(self._table, {result.narrator} - {self._outcome.entry.by})
            gain = pool_lines(result.moves[1:])
            self.posts.append(Card(who_speaks(self._table, result), foot=gain, pings=pings))

    @_tell.register
    def _noted(self, _: events.Noted) -> None:
        self.posts.append(Card(f"📜 {self._actor} adds a post to the chronicle."))

    @_tell.register
    def _door(self, event: events.DoorChanged) -> None:
        game, address = self._table.game, live.address("door", event.door)
        if event.change == "staked":
            self._about(address, f"{self._actor} sets a stake for {escape(event.who.name)}.")
        elif door := find(game.doors, event.door):
            dying = [door.player] if door.wait and door.player != self._outcome.entry.by else []
            self.posts.append(self._card(address, ping=dying + awaited(game, door)))

    @_tell.register
    def _nemesis(self, event: events.NemesisChanged) -> None:
        game, address = self._table.game, live.address("nemesis", event.nemesis)
        nemesis = find(game.nemeses, event.nemesis)
        head = notices.nemesis_news(self._outcome, event, self._moves())
        if event.change == "pledged" and nemesis and nemesis.collection:
            address = live.address("collection", nemesis.collection.id)
            self._about(address, self._card(address))
        elif event.change in ("shared", "dropped"):
            self._about(address, head)
        elif find(game.fallen, event.nemesis):
            self.posts.append(self._card(live.address("fallen", event.nemesis), head=head))
        elif event.change in ("crossed_off", "called_off"):
            self.posts.append(Card(head))
        else:
            self.posts.append(self._card(address, head=head))

    @_tell.register
    def _adjusted(self, event: events.Adjusted) -> None:
        self.posts.append(notices.adjusted(self._actor, event))

    @_tell.register
    def _session(self, event: events.SessionEnded) -> None:
        self.posts.append(notices.session_ended(event, self._moves()))

    @_tell.register
    def _undone(self, _: events.Undone) -> None:
        self.posts.append(notices.undone(self._outcome, self._moves()))
