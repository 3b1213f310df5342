"""Four people playing one stored game through Discord, one interaction at a time."""

import itertools
import random
from collections.abc import AsyncIterator

from bench.answers import edited, is_deferred, posted, until
from bench.campaign import NAMES, PLAYERS, prose
from bench.fixtures import account_id, channel_id, game_id
from bot.lore.knights import knights
from tests.limits import BUTTON, MENU
from tests.loopback import Answer, Guild, Interaction, Loopback, Message, User

INTERACTIONS_A_CONFLICT = 8

_NARRATION = prose(random.Random(0), 60)


class Table:
    """`steps` counts the interactions that must each have left an entry in the journal."""

    card: Message

    def __init__(self, discord: Loopback, server: Guild, number: int) -> None:
        channel = discord.add_channel(server, channel_id=channel_id(number))
        self.game_id = game_id(number)
        self.people = [
            discord.add_user(name, channel, user_id=account_id(number, player))
            for player, name in zip(PLAYERS, NAMES, strict=True)
        ]
        self.steps = 0

    async def declare(self, seat: int = 0) -> Interaction:
        declaring = self.people[seat].run(
            "declare",
            want="hold the bridge until the last cart is over",
            avoid="lose the lantern in the river",
            trait=knights()[seat].traits[0][0],
        )
        self.card = await posted(declaring)
        self.steps += 1
        buttons = {button["label"]: button["custom_id"] for button in self.card.find(BUTTON)}
        voters = self.people[:seat] + self.people[seat + 1 :]
        ballots = [(voter, buttons[label]) for label in ("Lend", "Accept") for voter in voters]
        self._ballots = itertools.cycle(ballots)
        return declaring

    async def vote(self) -> Interaction:
        """All lend, then all accept, and so on: every vote changes the game and the card."""
        voter, button = next(self._ballots)
        return await self._step(voter.press(self.card, button))

    async def withdraw(self) -> Interaction:
        return await self._step(self.people[0].click(self.card, "Withdraw"))

    async def conflicts(self) -> AsyncIterator[Interaction]:
        """Whole conflicts without end, advancing by one interaction each time that it is asked."""
        for seat, roller in itertools.cycle(enumerate(self.people)):
            yield await self.declare(seat)
            for _ in self.people[1:]:
                yield await self.vote()
            if self.card.find(MENU):  # An empty Pool has nothing to gamble.
                yield await self._step(roller.choose(self.card, "1"))
            cast = await self._step(roller.click(self.card, "Cast"))
            result = await posted(cast)
            yield cast
            narrator = next(person for person in self.people if person.id in result.pinged)
            while is_deferred(form := await _open_form(narrator, result)):
                yield form  # Too late for a form, so they press again.
            yield form
            narration = narrator.submit(form, {"text": _NARRATION})
            await posted(narration)
            self.steps += 1
            yield narration

    async def _step(self, press: Interaction) -> Interaction:
        await edited(press)
        self.steps += 1
        return press


async def _open_form(narrator: User, result: Message) -> Interaction:
    press = narrator.click(result, "Narrate")
    await until(press, lambda: press.answer is Answer.FORM or is_deferred(press))
    return press
