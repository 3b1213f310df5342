"""Players who go through one conflict after another, for the tests and the benchmark alike."""

import asyncio
import itertools
import re
from functools import partial
from typing import NamedTuple

from bot.cards.conflict.card import ConflictCard
from tests.ledger import PATIENCE, Ledger, eventually
from tests.limits import BUTTON, MENU
from tests.loopback import Answer, Interaction
from tests.truth import drawn, essence

STEPS = ("declare", "vote", "gamble", "cast", "narrate")
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
TRAITS = "Love +1\nSword +1\nOath +1"
_JOURNALLED_AS = {
    "declare": "declared",
    "vote": "voted",
    "gamble": "gambled",
    "cast": "rolled",
    "narrate": "narrated",
}


def is_result(text):
    return text.startswith(("**⭐", "**❄️"))


class Move(NamedTuple):
    step: str
    interaction: Interaction


class Party:
    """`step` comes next. It is `pending` from when it is sent until the table has seen it.

    `steps` counts all that must have left an entry in the journal. Each player rolls with the one
    of `traits` that is at their seat, and `flourish` lengthens every narration.
    """

    def __init__(self, players, database, game_id=None, traits=(), flourish=""):
        self.players, self.channel = players, players[0].channel
        self.ledger = Ledger(database)
        self.game_id = game_id
        self.conflicts = self.steps = 0
        self.step = "declare"
        self.moves = []
        self.pending = self.form = None
        self._traits, self._flourish = traits, flourish
        self._votes = 0
        self._ballots = None
        self._unrecorded = None

    @classmethod
    async def seated(cls, discord, bot, size=2):
        channel = discord.add_channel()
        party = cls([discord.add_user(name, channel) for name in NAMES[:size]], bot.database)
        party.game_id = party.roller.run("start").id
        await party.said(lambda message: "Join" in message.labels)
        for player in party.players:
            form = await party._form(partial(player.run, "character create"))
            player.submit(form, {"name": f"Sir {player.name}", "traits": TRAITS})
            await party.said(f"Sir {player.name}")
        return party

    @classmethod
    async def many(cls, count, discord, bot):
        return await asyncio.gather(*(cls.seated(discord, bot) for _ in range(count)))

    @property
    def roller(self):
        return self.players[self.conflicts % len(self.players)]

    @property
    def voters(self):
        return [player for player in self.players if player is not self.roller]

    @property
    def want(self):
        return f"hold bridge {self.conflicts} until the last cart is over"

    @property
    def tale(self):
        return f"So ends tale {self.conflicts} of the bridge"

    @property
    def card(self):
        copies = self._every(lambda text: self.want in text and " wants:**" in text)
        newest = next(copies, None)
        return next(copies, newest) if newest and newest is self._unrecorded else newest

    @property
    def closed_card(self):
        return self._newest(lambda text: text.endswith("conflict is cast."))

    @property
    def result(self):
        return self._newest(lambda text: self.want in text and is_result(text))

    async def said(self, wanted):
        return await self.channel.wait_for(wanted, PATIENCE)

    async def until(self, condition):
        return await self.channel.until(condition, PATIENCE)

    async def posts_recorded(self):
        """A card is on screen before the bot has recorded it, and a kill between may repeat it."""
        await eventually(lambda: not self.ledger.owed(self.game_id))

    async def settled(self):
        """Wait until a tick has found every committed step shown. A stop cuts its edits short."""
        await self.posts_recorded()
        await eventually(lambda: not self.ledger.is_behind(self.game_id))

    async def prepare(self):
        """Open the step's form, if it has one. Returns the function that sends the step."""
        roller, voter = self.roller, self.voters[self._votes]
        match self.step:
            case "declare":
                seat = self.players.index(roller)
                trait = {"trait": self._traits[seat]} if self._traits else {}
                avoid = "lose the lantern in the river"
                send = partial(roller.run, "declare", want=self.want, avoid=avoid, **trait)
            case "vote":
                send = partial(voter.click, self.card, "Lend")
            case "gamble":
                send = partial(roller.choose, self.card, "1", menu="Gamble")
            case "cast":
                send = partial(roller.click, self.card, "Cast")
            case "narrate":
                narrator = roller if "Victory" in self.result.text else voter
                self.form = await self._form(partial(narrator.click, self.result, "Narrate"))
                send = partial(narrator.submit, self.form, {"text": self.tale + self._flourish})
        return partial(self._send, send)

    async def interactions(self):
        """Whole conflicts without end, advancing by one interaction each time that it is asked."""
        while True:
            send = await self.prepare()
            if self.step == "narrate":
                yield self.form
            sent = send()
            await self.see_step()
            yield sent

    async def change_a_vote(self):
        """All lend, then all accept, and so on: every vote changes the game and the card."""
        if self._ballots is None:
            card = self.card
            ids = {button["label"]: button["custom_id"] for button in card.find(BUTTON)}
            self._ballots = itertools.cycle(
                [(voter, card, ids[label]) for label in ("Lend", "Accept") for voter in self.voters]
            )
        voter, card, button = next(self._ballots)
        return await self._edited(voter.press(card, button))

    async def withdraw(self):
        card, writes = self.card, self.card.writes
        more = await self.roller.click(card, "More").answered(PATIENCE)
        await self.until(lambda: more.message or more.followups)
        press = self.roller.click((more.followups or [more.message])[0], "Withdraw")
        await self.until(lambda: press.answer and card.writes != writes)
        self.steps += 1
        return press

    def sees_step(self):
        match self.step:
            case "declare":
                return self.card
            case "vote":
                return re.search(
                    rf"{self.voters[self._votes].name}[\w, ]* lends?\b", self.card.text
                )
            case "gamble":
                return "1 gambled" in self.card.text
            case "cast":
                return self.result
            case "narrate":
                return self._newest(lambda text: self.tale in text and "told by" in text)

    async def see_step(self):
        await self.until(self.sees_step)
        self._advance()

    async def take_step(self):
        (await self.prepare())()
        await self.see_step()

    async def play_until(self, step):
        while self.step != step:
            await self.take_step()

    async def finish_conflict(self):
        await self.play_until("narrate")
        await self.take_step()

    async def look_for_step(self):
        """Go on from a step that is committed, once the bot has shown it by itself."""
        await self.ledger.until_played(self.pending)
        await self.until(self._sees_step_past_an_unrecorded_copy)
        self._advance()

    def _sees_step_past_an_unrecorded_copy(self):
        """The bot cannot edit a copy that a kill kept it from recording, so play on the other."""
        self._unrecorded = None
        if self.step in ("vote", "gamble") and not self.sees_step():
            is_known = self.card.id in self.ledger.followed_messages(self.game_id)
            self._unrecorded = None if is_known else self.card
        return self.sees_step()

    def take_back_step(self):
        """Forget a step that the bot said it could not take."""
        assert not self.ledger.has_played(self.pending)
        self.moves.pop()
        self.steps -= 1
        self.pending = None

    def card_is_true(self):
        """Whether the card on screen is the one that the database's open conflict would draw."""
        table = self.ledger.table(self.game_id)
        card = ConflictCard(table.game.conflicts[0].id)
        return essence(self.card.components) == drawn(card, table)

    def check_journal(self):
        """The journal holds exactly the steps taken, in order, and explains every Pool."""
        players = self.ledger.table(self.game_id).players
        taken = [(players[m.interaction.user.id], _JOURNALLED_AS[m.step]) for m in self.moves]
        journalled = [
            (entry.by, deed)
            for entry in self.ledger.entries(self.game_id)
            for event in entry.events
            if (deed := getattr(event, "change", event.kind)) in _JOURNALLED_AS.values()
        ]
        assert journalled == taken
        self.ledger.check_pools(self.game_id)

    async def _edited(self, press):
        writes = press.source.writes
        await self.until(lambda: press.answer and press.source.writes != writes)
        self.steps += 1
        return press

    def _send(self, send):
        self.pending = send()
        self.steps += 1
        self.moves.append(Move(self.step, self.pending))
        return self.pending

    def _advance(self):
        self.pending = None
        if self.step == "vote":
            self._votes = (self._votes + 1) % len(self.voters)
            if self._votes:
                return
        self.conflicts += self.step == "narrate"
        self.step = STEPS[(STEPS.index(self.step) + 1) % len(STEPS)]
        if self.step == "gamble" and not self.card.find(MENU):
            self.step = "cast"  # The Pool is empty.

    async def _form(self, ask):
        asked = await ask().answered(PATIENCE)
        assert asked.answer is Answer.FORM, f"no form opened: {self.channel.messages[-3:]}"
        return asked

    def _newest(self, matches):
        return next(self._every(matches), None)

    def _every(self, matches):
        messages = reversed(self.channel.by_id.values())
        return (m for m in messages if not m.ephemeral and matches(m.text))
