"""A scripted game, played in memory, that brings up every kind of live card."""

from typing import NamedTuple

from rules.actions.bringing import Bring
from rules.actions.casting import Cast
from rules.actions.characters import CreateCharacter, EditCharacter, Ready, Retire
from rules.actions.crossing_off import Pledge
from rules.actions.deaths_door import FinalRoll, HoldDeadly, Stake
from rules.actions.intentions import Declare, Nudge
from rules.actions.mistakes import Adjust
from rules.actions.moving import Move
from rules.actions.narration import Narrate
from rules.actions.nemeses import AddNemesis, CallNemesis, DefeatNemesis
from rules.actions.roll_requests import RequestRoll
from rules.actions.scenes import NewScene, SetScene
from rules.actions.seats import Join, Start
from rules.actions.sessions import CallTheRoll, EndSession
from rules.actions.settings import ChangeSettings
from rules.actions.step import Action
from rules.actions.suggestions import SuggestTrait, TellIt, WriteList
from rules.actions.traits import AddTrait
from rules.actions.votes import Give, MakeOffer, TakeOffer, Vote
from rules.engine import Engine
from rules.model import limits
from rules.model.rulesets import RuleSetName
from rules.model.state import Character, Game, Idea
from rules.store import MemoryStore, Outcome


class Size(NamedTuple):
    name: str
    filler: str = ""
    """What every text is filled up with. A game that has one is as full as the rules allow."""


SIZES = (
    Size("ordinary"),
    Size("most characters", "*"),  # Each is escaped, and so counts twice.
    Size("most bytes", "\N{GAME DIE}"),
)


class Script:
    """The host is the bot's own account, and the other players are the ids after it."""

    def __init__(self, size: Size, game_id: int, host: int) -> None:
        self.outcomes: list[Outcome] = []
        self._filler, self._game_id = size.filler, game_id
        self._face = 6
        self._engine = Engine(MemoryStore(), dice=lambda count: [self._face] * count)
        self._players = range(host, host + self._many(3, limits.SEATS))
        self._host, self._friends = host, self._players[1:]

    async def play(self, portrait: str) -> list[Outcome]:
        await self.gather(portrait)
        await self.list_nemeses()
        await self.set_a_scene()
        await self.lose_a_conflict()
        await self.survive_deaths_door()
        await self.cross_off_a_nemesis()
        await self.defeat_a_nemesis()
        await self.act(self._host, EndSession())
        await self.open_a_game_night()
        await self.act(self._host, Move(origin=self._game_id, to=self._game_id))
        return self.outcomes

    async def act(self, account: int | None, action: Action) -> None:
        self.outcomes.append(await self._engine.act(self._game_id, account, action))

    async def _start(self, rules: RuleSetName) -> None:
        """Start a game by post, since that pace brings up every ping."""
        host, name = self._text("Player 0"), self._text("A test of Poolaris")
        start = Start(player_name=host, name=name, rules=rules, pace="by-post")
        self.outcomes.append(await self._engine.start(self._game_id, self._host, start))

    async def gather(self, portrait: str) -> None:
        await self._start("poolaris")
        await self.act(self._host, ChangeSettings(seats=limits.SEATS))
        for seat, friend in enumerate(self._friends, start=1):
            await self.act(friend, Join(player_name=self._text(f"Player {seat}")))
        for seat, player in enumerate(self._players):
            name, story = self._text(f"Knight {seat}"), self._text("A knight.", limits.STORY)
            traits = tuple((self._text(trait), 1) for trait in ("Love", "Sword", "Oath"))
            await self.act(player, CreateCharacter(name=name, story=story, traits=traits))
            if player == self._host:
                await self._fill_the_draft(name, story, portrait, traits)
            await self.act(player, Ready())
            if self._filler:
                reason = self._text("A gift", limits.REMARK)
                await self.act(player, Adjust(reason=reason, to=limits.POOL // 2))
        for name in self._numbered("Trait", 1, limits.TRAITS - len(traits)):
            await self.act(self._host, AddTrait(name=name, bonus=self._many(1, limits.GAMBLE)))

    async def _fill_the_draft(
        self, name: str, story: str, portrait: str, traits: tuple[tuple[str, int], ...]
    ) -> None:
        await self.act(self._host, TellIt())
        for friend in self._friends:
            liked = ((self._text(f"Liked by {friend - self._host}"), 0),)
            await self.act(friend, WriteList(character=self._hero.id, traits=liked))
        for suggestion in self._numbered("Suggestion", 1, limits.SUGGESTIONS - len(self._friends)):
            await self.act(self._friends[0], SuggestTrait(character=self._hero.id, name=suggestion))
        more = tuple((name, 0) for name in self._numbered("Trait", 1, limits.TRAITS - len(traits)))
        for listed in (traits + more, traits):
            edit = EditCharacter(name=name, story=story, portrait=portrait, traits=listed)
            await self.act(self._host, edit)

    async def list_nemeses(self) -> None:
        about, bonus = self._text("A demon.", limits.LINE), self._many(2, limits.NEMESIS_BONUS)
        for name in self._numbered("Nemesis", 2, limits.NEMESES):
            await self.act(self._host, AddNemesis(name=name, about=about, bonus=bonus, party=True))
        first, second, *_ = self._game.nemeses
        entrance = self._text("They come.", limits.NARRATION)
        await self.act(self._host, CallNemesis(nemesis=first.id, second=second.id, text=entrance))

    async def lose_a_conflict(self) -> None:
        await self._declare(self._host)
        await self.act(self._host, Nudge())
        for friend in self._friends:
            await self.act(friend, MakeOffer(terms=self._text("It costs you", limits.REMARK)))
        for friend in self._friends:
            await self.act(friend, Vote(choice="accept"))
        for offer in self._game.conflicts[0].offers:
            await self.act(self._host, TakeOffer(offer=offer.id))
        await self.act(self._host, Cast())
        await self.act(self._friends[0], Narrate(text=self._text("It falls.", limits.NARRATION)))

    async def play_with_a_gm(self) -> list[Outcome]:
        await self._start("pool")
        player, traits = self._friends[0], ((self._text("Love"), 1),)
        await self.act(player, Join(player_name=self._text("Player 1")))
        await self.act(player, CreateCharacter(name=self._text("Knight 1"), traits=traits))
        await self._declare(player)
        await self.act(self._host, Give(dice=limits.GIFT))
        return self.outcomes

    async def _declare(self, player: int) -> None:
        declare = Declare(
            want=self._text("hold the bridge", limits.LINE),
            avoid=self._text("lose the lantern", limits.LINE),
            trait=self._hero.traits[-1].id,
            gamble=self._many(1, limits.GAMBLE),
        )
        await self.act(player, declare)

    async def survive_deaths_door(self) -> None:
        await self.act(self._host, HoldDeadly(result=self._game.results[-1].id))
        door = self._game.doors[0].id
        for player in self._players:
            await self.act(player, Stake(door=door, dice=self._many(1, limits.GAMBLE)))
        self._face = 1
        await self.act(self._host, FinalRoll(door=door))

    async def cross_off_a_nemesis(self) -> None:
        nemesis = self._game.nemeses[0]
        each = nemesis.bonus // len(self._players)
        for friend in self._friends:
            await self.act(friend, Pledge(nemesis=nemesis.id, dice=each))
        rest = nemesis.bonus - each * len(self._friends)
        await self.act(self._host, Pledge(nemesis=nemesis.id, dice=rest))

    async def defeat_a_nemesis(self) -> None:
        nemesis = self._game.nemeses[0].id
        oath = self._text("I shall return.", limits.NARRATION)
        await self.act(self._host, DefeatNemesis(nemesis=nemesis, text=oath))

    async def set_a_scene(self) -> None:
        await self.act(self._host, NewScene(idea=Idea(source="setting", question="")))
        title, opening = self._text("The gate"), self._text("Snow falls.", limits.NARRATION)
        scene = self._game.scenes[0].id
        await self.act(self._host, SetScene(scene=scene, title=title, opening=opening))

    async def open_a_game_night(self) -> None:
        await self.act(self._host, CallTheRoll())
        want = self._text("cross the ice", limits.LINE)
        avoid = self._text("a soaking", limits.LINE)
        await self.act(
            self._host, RequestRoll(player=self._game.players[1].id, want=want, avoid=avoid)
        )
        await self.act(self._friends[-1], Retire())
        brought = Bring(
            name=self._text("Knight from paper"),
            story=self._text("A knight.", limits.STORY),
            pool=self._many(5, limits.POOL),
            traits=tuple((name, 1) for name in self._numbered("Trait", 3, limits.TRAITS)),
            nemeses=tuple((name, 1) for name in self._numbered("Foe", 1, limits.BROUGHT_NEMESES)),
        )
        await self.act(self._friends[-1], brought)

    @property
    def _game(self) -> Game:
        return self.outcomes[-1].game

    @property
    def _hero(self) -> Character:
        return self._game.characters[0]

    def _many(self, ordinary: int, most: int) -> int:
        return most if self._filler else ordinary

    def _text(self, ordinary: str, limit: int = limits.NAME) -> str:
        return ordinary.ljust(limit, self._filler) if self._filler else ordinary

    def _numbered(self, name: str, ordinary: int, most: int) -> list[str]:
        return [self._text(f"{name} {n + 1}") for n in range(self._many(ordinary, most))]
