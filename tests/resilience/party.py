"""Players who go through one conflict after another, and remember every step that they took."""

import asyncio
from functools import partial
from typing import NamedTuple

from bot.cards.conflict.card import ConflictCard
from bot.interactions.layout import CardView
from tests.limits import MENU, TEXT_DISPLAY, walk
from tests.loopback import Answer, Interaction
from tests.resilience.ledger import PATIENCE, Ledger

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


class Move(NamedTuple):
    step: str
    interaction: Interaction


class Party:
    """`step` comes next. It is `pending` from when it is sent until the table has seen it."""

    def __init__(self, discord, bot, size):
        self.channel = discord.add_channel()
        self.players = [discord.add_user(name, self.channel) for name in NAMES[:size]]
        self.ledger = Ledger(bot.database)
        self.game_id = None
        self.conflicts = 0
        self.step = "declare"
        self.moves = []
        self.pending = None

    @classmethod
    async def seated(cls, discord, bot, size=2):
        party = cls(discord, bot, size)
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
        return f"hold bridge {self.conflicts} tonight"

    @property
    def tale(self):
        return f"So ends tale {self.conflicts} of the bridge"

    @property
    def card(self):
        return self._newest(lambda text: self.want in text and "’s conflict" in text)

    @property
    def result(self):
        return self._newest(lambda text: self.want in text and text.startswith("## "))

    async def said(self, wanted):
        return await self.channel.wait_for(wanted, PATIENCE)

    async def until(self, condition):
        return await self.channel.until(condition, PATIENCE)

    async def prepare(self):
        """Open the step's form, if it has one. Returns the function that sends the step."""
        roller, voter = self.roller, self.voters[0]
        match self.step:
            case "declare":
                form = await self._form(partial(roller.run, "declare"))
                send = partial(roller.submit, form, {"want": self.want})
            case "vote":
                send = partial(voter.click, self.card, "Lend")
            case "gamble":
                send = partial(roller.choose, self.card, "1", menu="Gamble")
            case "cast":
                send = partial(roller.click, self.card, "Cast")
            case "narrate":
                narrator = roller if "Victory" in self.result.text else voter
                form = await self._form(partial(narrator.click, self.result, "Narrate"))
                send = partial(narrator.submit, form, {"text": self.tale})
        return partial(self._send, send)

    def sees_step(self):
        match self.step:
            case "declare":
                return self.card
            case "vote":
                return "lends a die" in self.card.text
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
        """Go on from a step that is committed, but may never have been shown."""
        await self.ledger.until_played(self.pending)
        if self.step != "narrate" and not self.sees_step():
            self.roller.run("table")
            await self.until(self.sees_step)
        self._advance()

    def take_back_step(self):
        """Forget a step that the bot said it could not take."""
        assert not self.ledger.has_played(self.pending)
        self.moves.pop()
        self.pending = None

    def card_is_true(self):
        """Whether the card on screen is the one that the database's open conflict would draw."""
        table = self.ledger.table(self.game_id)
        card = ConflictCard(table.game.conflicts[0].id).draw(table)
        parts = walk(CardView(card, table.id).to_components())
        return self.card.text == "\n".join(p["content"] for p in parts if p["type"] == TEXT_DISPLAY)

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

    def _send(self, send):
        self.pending = send()
        self.moves.append(Move(self.step, self.pending))
        return self.pending

    def _advance(self):
        self.pending = None
        self.conflicts += self.step == "narrate"
        self.step = STEPS[(STEPS.index(self.step) + 1) % len(STEPS)]
        if self.step == "gamble" and not self.card.find(MENU):
            self.step = "cast"  # The Pool is empty.

    async def _form(self, ask):
        for _ in range(5):  # A bot that is very slow defers, and must be asked again.
            if (asked := await ask().answered(PATIENCE)).answer is Answer.FORM:
                return asked
        raise AssertionError(f"no form opened: {self.channel.messages[-3:]}")

    def _newest(self, matches):
        messages = reversed(self.channel.by_id.values())
        return next((m for m in messages if not m.ephemeral and matches(m.text)), None)
