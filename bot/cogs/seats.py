"""Starting a game, and taking or giving up a seat."""

from bot.cogs.base import Cog, command
from bot.talk.router import on_press
from bot.talk.turn import Turn
from rules.actions.seats import Here, Join, Leave, MarkAway, Pace, Start
from rules.model.rulesets import RuleSetName


class SeatsCog(Cog):
    @command(
        "Start a game in this channel",
        name="What the campaign is called",
        rules="Poolaris has no GM; the other two do",
        pace="Rolls wait 2 minutes live, 24 hours by post",
    )
    async def start(
        self,
        turn: Turn,
        name: str = "",
        rules: RuleSetName = "poolaris",
        pace: Pace = "live",
    ) -> None:
        await self.start_game(turn, name, rules, pace)

    @on_press("start")
    async def start_game(
        self, turn: Turn, name: str = "", rules: RuleSetName = "poolaris", pace: Pace = "live"
    ) -> None:
        start = Start(player_name=turn.player_name, name=name, rules=rules, pace=pace)
        engine = turn.services.engine
        await turn.show(
            await engine.start(turn.interaction.id, turn.account, start, home=turn.home)
        )

    @command("Take a seat in this channel’s game")
    async def join(self, turn: Turn) -> None:
        await self.take_seat(turn)

    @on_press("join")
    async def take_seat(self, turn: Turn) -> None:
        await turn.play(Join(player_name=turn.player_name))

    @command("Give up your seat; your character is kept")
    async def leave(self, turn: Turn) -> None:
        await turn.play(Leave())

    @on_press("here")
    async def here(self, turn: Turn) -> None:
        await turn.play(Here())

    @on_press("away")
    async def away(self, turn: Turn) -> None:
        await turn.play(MarkAway())

    @on_press("mark_away")
    async def mark_away(self, turn: Turn, player: int) -> None:
        await turn.play(MarkAway(player=player))
