"""A game as it stands. Nothing here grows with a campaign's age: the past is in the journal."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, Field

from rules.model import limits
from rules.model.base import Count, Frozen, Id, find, is_unset
from rules.model.outcomes import OUTCOMES, OutcomeFacts, OutcomeName
from rules.model.phrases import LanguageCode, _
from rules.model.rulesets import RULE_SETS, RuleSet, RuleSetName
from rules.model.text import Line, Name, Narration, Remark, Story

FORMAT = 4
"""The version of the snapshot and of journal entries."""

Pool = Annotated[int, Field(ge=0, le=limits.POOL)]
TraitBonus = Annotated[int, Field(ge=0, le=limits.TRAIT_BONUS)]
NemesisBonus = Annotated[int, Field(ge=1, le=limits.NEMESIS_BONUS)]
Face = Annotated[int, Field(ge=1, le=6)]
Choice = Literal["lend", "accept", "veto"]
Due = Literal["either", "win", "failure"]
Turn = Literal["traded", "cut_short", "deadly"]
RaiseCost = Literal["full", "difference"]
Key = Annotated[str, Field(max_length=32)]
MomentName = Literal["called", "defeated", "escaped", "crossed_off", "inherited"]
Source = Literal["loose_end", "nemesis", "trait", "failure", "knight", "setting"]
Pings = Literal["auto", "always", "never"]


class Settings(Frozen):
    seats: int = Field(default=5, ge=1, le=limits.SEATS)
    wait: int = Field(default=120, ge=limits.SHORTEST_WAIT, le=limits.LONGEST_WAIT)
    raise_cost: RaiseCost = "full"
    trade_monologue: bool = False
    monologue_of_defeat: bool = False
    gallery: bool = False
    pings: Pings = "auto"
    nemeses: bool = False
    language: LanguageCode = "en"


class Trait(Frozen):
    id: Id
    name: Name
    bonus: TraitBonus = 0


class TellItRound(Frozen):
    """A draft's Story is being told. What the listeners note stays hidden until it is over."""

    deadline: AwareDatetime | None = Field(description="By post there is none.")
    noted: tuple[Trait, ...] = Field(default=(), max_length=limits.SUGGESTIONS)

    def notes_of(self, listener: int) -> list[Trait]:
        return [trait for trait in self.noted if trait.name.by == listener]


class Character(Frozen):
    id: Id
    name: Name
    story: Story | None = None
    story_words: Count | None = None
    portrait: Line | None = None
    pool: Pool
    draft: bool = True
    traits: tuple[Trait, ...] = Field(default=(), max_length=limits.TRAITS)
    suggestions: tuple[Trait, ...] = Field(default=(), max_length=limits.SUGGESTIONS)
    hearing: TellItRound | None = None
    is_brought: bool = Field(default=False, exclude_if=is_unset, description="Begun on paper.")


class Reminder(Frozen):
    """When to ping a player about the call for a roll, or the approval, that has this id."""

    subject: Id
    at: AwareDatetime


class Player(Frozen):
    id: Id
    name: Name
    character: Character | None = None
    away: bool = False
    lapsed: bool = False
    missed_last_roll: bool = Field(
        default=False,
        exclude_if=is_unset,
        description="Whether it was live, and cast without them.",
    )
    reminders: tuple[Reminder, ...] = Field(
        default=(), max_length=limits.SEATS + 1, exclude_if=is_unset
    )
    last_named: Count = 0
    last_scene: Id = Field(default=0, exclude_if=is_unset, description="The latest of their own.")
    last_set: Id = Field(default=0, exclude_if=is_unset, description="The latest that they set.")
    rolls: Count = Field(default=0, exclude_if=is_unset, description="In the session `rolled_in`.")
    rolled_in: Count = Field(default=0, exclude_if=is_unset)
    lessons_left: int = Field(default=0, ge=0, le=limits.LESSONS)
    is_companion: bool = Field(default=False, exclude_if=is_unset, description="The bot plays it.")

    @property
    def in_play(self) -> Character | None:
        """Their character, unless it is still a draft."""
        return self.character if self.character and not self.character.draft else None


class Activity(Frozen):
    """When the player with this id last acted."""

    id: Id
    at: AwareDatetime


class Thread(Frozen):
    """A thread of the game's channel, with a story of its own. Its key is no Discord id."""

    key: Key
    name: Name


class Wait(Frozen):
    """The time that the others have to answer, and what has been said about it so far."""

    began: AwareDatetime
    deadline: AwareDatetime
    run_out: bool = False
    nudged: bool = False
    reminded: bool = False
    roller_called: bool = False
    roller_due: AwareDatetime | None = Field(default=None, description="When to remind them.")
    roller_reminded: bool = False
    latecomers: tuple[Id, ...] = Field(default=(), description="Those who joined since it began.")


class Ban(Frozen):
    """The player with this id was removed, and cannot take a seat yet."""

    id: Id
    until: AwareDatetime


class Ballot(Frozen):
    player: Id
    choice: Choice
    due: Due = Field(default="either", description="When the bargain for this die applies.")


class Offer(Frozen):
    id: Id
    terms: Remark
    revision: Count
    due: Due = "either"


class Share(Frozen):
    """Dice that one player has set aside, as a stake or a pledge."""

    player: Id
    dice: Pool


class Conflict(Frozen):
    id: Id
    player: Id
    place: int
    wait: Wait
    want: Line | None = None
    avoid: Line | None = None
    trait: Id | None = None
    bargains: tuple[Remark, ...] = ()
    revision: Count = 0
    gamble: int = Field(default=0, ge=0, le=limits.GAMBLE)
    ballots: tuple[Ballot, ...] = ()
    offers: tuple[Offer, ...] = ()
    gift: int | None = Field(default=None, ge=1, le=limits.GIFT)
    thread: Thread | None = None

    def voted(self, choice: Choice) -> list[int]:
        return [ballot.player for ballot in self.ballots if ballot.choice == choice]

    def due_of(self, bargain: Remark) -> Due:
        return next((each.due for each in self.ballots if each.player == bargain.by), "either")


class Door(Frozen):
    """A character at death's door. It has no wait while its player is away."""

    id: Id
    player: Id
    place: int
    wait: Wait | None = None
    stakes: tuple[Share, ...] = ()
    thread: Thread | None = None


class Who(Frozen):
    """A character as it was called at the time."""

    player: Id
    character: Id
    name: Name


class Idea(Frozen):
    """A question of the deck, and what it refers to. What it quotes is read as it is shown."""

    source: Source
    question: Key
    subject: Id = Field(default=0, exclude_if=is_unset)
    step: Count = Field(default=0, exclude_if=is_unset, description="If the journal has it.")
    key: Key = Field(default="", exclude_if=is_unset, description="A loose end's key.")


class Scene(Frozen):
    """The open scene of a channel or thread. One that was opened by its title has no `who`."""

    id: Id
    place: int = 0
    thread: Thread | None = None
    who: Who | None = None
    setter: Id | None = None
    idea: Idea | None = None
    title: Name | None = None
    opening: Narration | None = None
    is_under_way: bool = Field(default=False, description="Whether it is set, or has had a roll.")

    def holds(self, thread: Thread | None) -> bool:
        return (thread and thread.key) == (self.thread and self.thread.key)


def opening_key(scene: int) -> str:
    """In the journal, a scene's opening is a note with this key."""
    return f"scene-{scene}"


class PoolMove(Frozen):
    who: Who
    before: Pool
    after: Pool


class Handful(Frozen):
    """The dice of a roll that came from one source, and the player who gave them."""

    source: Literal["trait", "story", "gm", "gamble", "stake"]
    player: Id
    faces: tuple[Face, ...] = Field(max_length=limits.TRAIT_BONUS)


class Foe(Frozen):
    """A Nemesis as it stood at the time."""

    id: Id
    name: Name
    bonus: NemesisBonus


class Roll(Frozen):
    """How a conflict or death's door came out. An accepted death has no dice."""

    id: Id
    who: Who
    outcome: OutcomeName
    handfuls: tuple[Handful, ...] = Field(default=(), max_length=limits.SEATS + 2)
    want: Line | None = None
    avoid: Line | None = None
    trait: Name | None = None
    bargains: tuple[Remark, ...] = Field(
        default=(), max_length=limits.BARGAINS, description="Those that came due."
    )
    foes: tuple[Foe, ...] = Field(default=(), max_length=limits.ENCOUNTER, exclude_if=is_unset)

    @property
    def faces(self) -> list[int]:
        return [face for handful in self.handfuls for face in handful.faces]

    @property
    def facts(self) -> OutcomeFacts:
        return OUTCOMES[self.outcome]

    def is_monologue(self, turn: Turn | None) -> bool:
        """Whether the telling is the roller's by right, so that nobody may take it over."""
        return self.facts.is_death or (self.outcome in ("victory", "defeat") and turn != "traded")


class Tellable(Frozen):
    """Something that can be narrated. The game keeps the recent ones, and the journal all."""

    place: int
    narrator: Id
    narration: Narration | None = None
    persona: Name | None = Field(default=None, description="The name that it was posted under.")
    from_post: bool = False
    is_told_late: bool = Field(default=False, exclude_if=is_unset)
    session: int = Field(ge=1, le=10**9)
    thread: Thread | None = None
    has_expired: bool = Field(default=False, description="Whether it can now only be told.")

    @property
    def id(self) -> int:
        raise NotImplementedError

    @property
    def is_untold(self) -> bool:
        return self.narration is None


class Result(Tellable):
    """A roll, and the telling of it."""

    roll: Roll
    moves: tuple[PoolMove, ...] = ()
    voters: tuple[Id, ...] = ()
    objectors: tuple[Id, ...] = ()
    missed: tuple[Id, ...] = Field(default=(), description="Those who let its wait run out.")
    turn: Turn | None = None
    is_withheld: bool = Field(default=False, description="Cut short, and not yet rewritten.")
    notes: tuple[Narration, ...] = Field(default=(), max_length=limits.NOTES_SHOWN)
    earlier_notes: Count = Field(default=0, exclude_if=is_unset, description="Beyond those kept.")
    scene: Id = Field(default=0, exclude_if=is_unset, description="The one that it was cast in.")
    remind_at: AwareDatetime | None = None
    passed_in: Count = Field(
        default=0, exclude_if=is_unset, description="The session that passed it on, once expired."
    )
    portrait: Line | None = Field(default=None, description="The dead character's.")
    teaches: bool = Field(default=False, description="Whether a newcomer sat through it.")

    @property
    def id(self) -> int:
        return self.roll.id

    @property
    def roller(self) -> int:
        return self.roll.who.player

    @property
    def is_untold(self) -> bool:
        return self.narration is None and self.turn != "cut_short"


class Moment(Tellable):
    """A Nemesis's entrance, defeat, escape or end, or its heirs' rise."""

    number: Id
    change: MomentName
    foes: tuple[Foe, ...] = Field(min_length=1)
    moves: tuple[PoolMove, ...] = ()
    ally: Name | None = None
    victor: Name | None = None
    is_undone: bool = False

    @property
    def id(self) -> int:
        return self.number


class Oath(Frozen):
    """A Nemesis's last words, and the moment of the defeat at which it spoke them."""

    moment: Id
    words: Narration


class Defeat(Frozen):
    """A Nemesis's latest defeat. One with no `victor` is the party's doing."""

    moment: Id
    session: Count
    victor: Name | None
    last_words: Narration | None = None
    earlier: Oath | None = Field(default=None, exclude_if=is_unset)

    @property
    def oath(self) -> Oath | None:
        """The latest last words that the Nemesis has spoken, at this defeat or an earlier one."""
        if self.last_words and self.last_words.text:
            return Oath(moment=self.moment, words=self.last_words)
        return self.earlier if self.earlier and self.earlier.words.text else None


class Ancestor(Frozen):
    id: Id
    name: Name
    lineage: str | None = None


class Collection(Frozen):
    id: Id
    pledges: tuple[Share, ...] = ()

    @property
    def total(self) -> int:
        return sum(pledge.dice for pledge in self.pledges)

    def without(self, *players: int) -> Self:
        return self.but(pledges=tuple(each for each in self.pledges if each.player not in players))


class Nemesis(Frozen):
    id: Id
    name: Name
    bonus: NemesisBonus = 1
    about: Line | None = None
    holders: tuple[Id, ...] = Field(default=(), description="Character ids.")
    is_party: bool = Field(
        default=False, exclude_if=is_unset, description="Whether later characters share it too."
    )
    forebear: Id | None = None
    lineage: str | None = Field(default=None, description="Names an adopted villain's original.")
    encounter: int | None = None
    calls: Count = Field(default=0, description="Appearances in this session.")
    last_session: Count | None = None
    collection: Collection | None = None
    defeat: Defeat | None = None
    last_escape: Id = Field(default=0, exclude_if=is_unset, description="Its moment.")
    last_victor: Name | None = Field(
        default=None, exclude_if=is_unset, description="Who last won a roll in this encounter."
    )
    ancestors: tuple[Ancestor, ...] = Field(
        default=(), max_length=limits.ANCESTORS, description="The nearest last."
    )


class RollRequest(Frozen):
    """One player's request that another roll."""

    id: Id
    player: Id
    by: Id
    want: Line | None = None
    avoid: Line | None = None


class RollCall(Frozen):
    id: Id
    answered: tuple[Id, ...] = ()


class BroughtCharacter(Frozen):
    """A character from a campaign on paper, which waits for the host's word."""

    id: Id
    player: Id
    character: Character
    nemeses: tuple[Foe, ...] = ()


class LastMove(Frozen):
    """The game's latest move."""

    id: Id
    former_place: int


class Tally(Frozen):
    victories: Count = 0
    failures: Count = 0
    defeats: Count = Field(default=0, exclude_if=is_unset)
    guided_events: Count = Field(default=0, exclude_if=is_unset)
    survivals: Count = 0
    deaths: Count = 0
    rolls: Count = 0


class Undoable(Frozen):
    step: Count
    by: Id
    moved_to: int | None = Field(default=None, description="Where the game has gone since.")
    gone_away: tuple[Id, ...] = Field(default=(), description="Their pledges stay free.")


class Succession(Frozen):
    """A player claimed an imported character, and with it the past of its `former` player."""

    player: Id
    former: Id


class Game(Frozen):
    """One table's whole present."""

    name: Name
    rules: RuleSetName = "poolaris"
    settings: Settings = Settings()
    host: Id | None = None
    players: tuple[Player, ...] = Field(default=(), description="Those seated, in seat order.")
    departed: tuple[Player, ...] = Field(
        default=(), description="Those who left a character, and a host with no seat."
    )
    unclaimed: tuple[Player, ...] = Field(default=(), description="Those an import brought.")
    conflicts: tuple[Conflict, ...] = ()
    doors: tuple[Door, ...] = ()
    results: tuple[Result, ...] = ()
    nemeses: tuple[Nemesis, ...] = Field(default=(), max_length=limits.NEMESES)
    fallen: tuple[Nemesis, ...] = Field(default=(), description="Crossed off, and may leave heirs.")
    shelved: tuple[Nemesis, ...] = Field(
        default=(), max_length=limits.NEMESES, description="Kept while `nemeses` is off."
    )
    moments: tuple[Moment, ...] = ()
    summonses: tuple[RollRequest, ...] = ()
    papers: tuple[BroughtCharacter, ...] = ()
    declined: tuple[BroughtCharacter, ...] = Field(
        default=(), description="Kept to fill in the next form."
    )
    roll_call: RollCall | None = None
    removal: LastMove | None = None
    session: int = Field(default=1, ge=1, le=10**6)
    scenes: tuple[Scene, ...] = Field(default=(), max_length=limits.SCENES)
    dealt: tuple[Idea, ...] = Field(
        default=(), max_length=limits.IDEAS, description="This session's ideas, the latest last."
    )
    tally: Tally = Tally()
    last_tally: Tally | None = None
    untold: tuple[Id, ...] = Field(
        default=(),
        max_length=limits.UNTOLD,
        exclude_if=is_unset,
        description="This session's results that have no telling, kept at hand or not.",
    )
    bans: tuple[Ban, ...] = Field(default=(), max_length=limits.BANS, exclude_if=is_unset)
    undoable: tuple[Undoable, ...] = ()
    successions: tuple[Succession, ...] = Field(default=(), max_length=10_000)
    forgotten: tuple[Id, ...] = Field(default=(), description="The latest authors to be erased.")
    activity: tuple[Activity, ...] = ()
    imported: bool = False
    ended: bool = False
    step: Count = 0
    last_id: Id = 0
    last_player: Id = 0

    @property
    def ruleset(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def has_nemeses(self) -> bool:
        return self.ruleset.has_nemeses or self.settings.nemeses

    @property
    def is_in_gallery(self) -> bool:
        return self.settings.gallery and self.has_nemeses and not self.ended

    @property
    def gm(self) -> int | None:
        return self.host if self.ruleset.has_gm else None

    @property
    def organiser(self) -> Player | None:
        """The host, while they have no seat."""
        return find(self.departed, self.host)

    @property
    def players_and_host(self) -> tuple[Player, ...]:
        return (*self.players, organiser) if (organiser := self.organiser) else self.players

    @property
    def everyone(self) -> tuple[Player, ...]:
        """Every player whom the game still keeps, seated or not."""
        return self.players + self.departed + self.unclaimed

    @property
    def characters(self) -> list[Character]:
        return [player.character for player in self.everyone if player.character]

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if not player.away]

    @property
    def people(self) -> list[Player]:
        """The seated players who are not companions."""
        return [player for player in self.players if not player.is_companion]

    @property
    def companions(self) -> list[Player]:
        return [player for player in self.players if player.is_companion]

    @property
    def is_solo(self) -> bool:
        """Whether one person plays with companions, so that nobody is ever kept waiting."""
        return len(self.players) > 1 and len(self.people) == 1

    @property
    def has_newcomers(self) -> bool:
        return any(player.lessons_left and not player.away for player in self.players)

    @property
    def seats_taken(self) -> int:
        return sum(player.id != self.gm for player in self.players)

    @property
    def free_seats(self) -> int:
        """The seats that a person could take, which include the companions'."""
        return self.settings.seats - self.seats_taken + len(self.companions)

    @property
    def has_free_seat(self) -> bool:
        return self.free_seats > 0

    def is_companion(self, player: int | None) -> bool:
        return (seated := self.seated(player)) is not None and seated.is_companion

    def seated(self, player: int | None) -> Player | None:
        return find(self.players, player)

    def is_organiser(self, player: int | None) -> bool:
        return player == self.host and self.organiser is not None

    def acts_for_the_party(self, player: int) -> bool:
        """Whether the Nemeses that this player names are everyone's: a GM's or an organiser's."""
        return player == self.gm or self.is_organiser(player)

    def character_of(self, player: int | None) -> Character | None:
        kept = find(self.everyone, player)
        return kept.character if kept else None

    def name_of(self, player: int) -> str:
        kept = find(self.everyone, player) or next(
            (successor for successor in self.players if player in self.selves(successor.id)), None
        )
        return str(kept.name) if kept else _("a former player")

    def selves(self, player: int) -> set[int]:
        """A player's id, with those that they had before an import."""
        ids = {player}
        for succession in reversed(self.successions):
            if succession.player in ids:
                ids.add(succession.former)
        return ids

    def tellable(self, number: int) -> Result | Moment | None:
        return find(self.results, number) or find(self.moments, number)

    def scene_in(self, thread: str | None) -> Scene | None:
        """The open scene in the thread with this key, or for None in the game's channel."""
        return next((s for s in self.scenes if (s.thread and s.thread.key) == thread), None)

    def encounter_at(self, place: int) -> list[Nemesis]:
        return [nemesis for nemesis in self.nemeses if nemesis.encounter == place]

    def conflict_of(self, player: int) -> Conflict | None:
        return next((conflict for conflict in self.conflicts if conflict.player == player), None)

    def door_of(self, player: int) -> Door | None:
        return next((door for door in self.doors if door.player == player), None)

    def brought_by(self, player: int) -> BroughtCharacter | None:
        return next((brought for brought in self.papers if brought.player == player), None)

    def promises(self) -> Iterator[tuple[int, int]]:
        """Each gamble, stake and pledge, as its player and its dice."""
        for conflict in self.conflicts:
            yield conflict.player, conflict.gamble
        for door in self.doors:
            yield from ((stake.player, stake.dice) for stake in door.stakes)
        for nemesis in self.nemeses:
            if nemesis.collection:
                yield from ((pledge.player, pledge.dice) for pledge in nemesis.collection.pledges)

    def set_aside(self, player: int) -> int:
        return sum(dice for promiser, dice in self.promises() if promiser == player)

    def pool_of(self, player: int) -> int:
        character = self.character_of(player)
        return character.pool if character else 0

    def free_dice(self, player: int) -> int:
        return self.pool_of(player) - self.set_aside(player)


def share_of(shares: tuple[Share, ...], player: int) -> int:
    return sum(share.dice for share in shares if share.player == player)


def shares_without(shares: tuple[Share, ...], player: int) -> tuple[Share, ...]:
    return tuple(share for share in shares if share.player != player)
