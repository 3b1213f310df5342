"""Random moves, mostly sensible ones, so that a game of them reaches its rare corners."""

from contextlib import suppress
from typing import NamedTuple, get_args

from pydantic import ValidationError

from rules.actions import moving
from rules.actions.bringing import Approve, Bring, Decline
from rules.actions.casting import Cast
from rules.actions.characters import CreateCharacter, EditCharacter, Ready, Retire, SetDraftBonus
from rules.actions.crossing_off import AdoptHeir, CallOff, LiveOn, Pledge, SplitNemesis
from rules.actions.deaths_door import AcceptDeath, FinalRoll, HoldDeadly, Stake, may_be_deadly
from rules.actions.endings import WriteEpilogue, WriteUp
from rules.actions.erasure import Enrol, Forget
from rules.actions.importing import Claim
from rules.actions.intentions import Declare, Gamble, Nudge, Revise, Withdraw
from rules.actions.kept_posts import KeepPosts
from rules.actions.mistakes import Adjust, CorrectTrait, Undo
from rules.actions.monologues import EndMonologue, Relent, TakeDie, is_standing_victory
from rules.actions.narration import Narrate, PassOn, RemoveTelling, UsePost
from rules.actions.nemeses import (
    AddNemesis,
    AdoptNemesis,
    CallNemesis,
    DefeatNemesis,
    DropShare,
    EditNemesis,
    LetEscape,
    ShareNemesis,
)
from rules.actions.roll_requests import Dismiss, RequestRoll
from rules.actions.scenes import AnotherIdea, GiveScene, NewScene, OpenScene, PassSceneOn, SetScene
from rules.actions.seats import EndGame, Here, Join, Leave, MarkAway, Remove, SetHost
from rules.actions.sessions import Begin, CallTheRoll, EndSession
from rules.actions.settings import ChangeSettings, settings_of
from rules.actions.step import Action
from rules.actions.story import AddNote, AddPost, CorrectNote, TieOff
from rules.actions.suggestions import RevealLists, SuggestTrait, TakeSuggestion, TellIt, WriteList
from rules.actions.traits import AddTrait, LowerTrait, RaiseTrait, RenameTrait
from rules.actions.votes import Give, MakeOffer, TakeOffer, Vote
from rules.actions.waits import Remind, next_reminder
from rules.model import limits
from rules.model.base import NOBODY
from rules.model.events import Noted, Post, TraitChanged
from rules.model.phrases import LanguageCode
from rules.model.quorum import awaited
from rules.model.state import Due, Idea, Who, opening_key
from rules.model.text import Line, Name, Narration
from tests.rules.sitting import DAWN

WORDS = ("frost", "oath", "star", "ember", "raven", "sorrow", "dawn", "glass", "wolf", "hymn")
NASTY = (
    *("@everyone", "<@&123>", "**cold", "# Big", "```", "[x](https://example.org)", "||_~~"),
    *("<script>alert(1)</script>", "&amp;", '"\\', "{{ 7*7 }}", "%s", "Winter’s", "+3", "(+2)"),
    *("שלום", "e\u0301", "雪", "👩‍👩‍👧", "\u202egnorw", "\x00", "\ufeff", "a\r\nb", "\t"),
)
BAD_NUMBERS = (-3, -1, 0, 1, 4, 10, 21, 100, 999, 1000, 10**12)
BAD_TEXTS = ("", " \n", "\u200b", "\ud800", "x" * 2000, "frost", "(erased name 1)")
PAUSES = (1, 1, 1, 5, 5, 20, 20, 70, 130, 400, 50_000, 90_000)
"""Seconds that may pass between two moves."""


class Move(NamedTuple):
    by: int
    action: Action


class NoSuchMove(Exception):
    """The game offers nothing to make this move on."""


WEIGHTS = {}


def move(weight):
    def register(method):
        WEIGHTS[method] = weight
        return method

    return register


def random_faces(rng, count):
    """Fewer 1s than fair dice show, since the deep states lie behind failures."""
    return rng.choices(range(1, 7), weights=(2, 4, 4, 4, 4, 4), k=count)


class Mover:
    """Chooses a move in `game` for one of `people` (player ids), or for a newcomer."""

    def __init__(self, rng, game, people, *, nasty_text=False):
        self.rng = rng
        self.game = game
        self.people = sorted(people)
        self.nasty_text = nasty_text

    def choose(self):
        """A move that will probably be accepted, or now and then a clumsy one."""
        while True:
            (method,) = self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
            with suppress(NoSuchMove):
                by, action = method(self)
                break
        if by != NOBODY and self.chance(0.07):
            by = self.pick([*self.people, self.newcomer])
        return Move(by, self.spoiled(action) if self.chance(0.1) else action)

    def spoiled(self, action):
        """The same action with one bad argument."""
        if not (fields := dict(action)):
            return action
        field = self.pick(fields)
        stale_id = self.rng.randint(0, self.game.last_id)
        bad = BAD_TEXTS if isinstance(fields[field], str) else (*BAD_NUMBERS, stale_id)
        try:
            return type(action)(**{**fields, field: self.pick(bad)})
        except ValidationError:
            return action

    def chance(self, probability):
        return self.rng.random() < probability

    def only_if(self, condition):
        if not condition:
            raise NoSuchMove

    def pick(self, options):
        options = list(options)
        self.only_if(options)
        return self.rng.choice(options)

    def text(self, limit=limits.NAME):
        words = self.rng.choices(WORDS + NASTY if self.nasty_text else WORDS, k=2)
        text = f"{' '.join(words)} {self.rng.randrange(100)}"
        if self.nasty_text and self.chance(0.1):
            return text.ljust(limit, self.pick("*_𝔸"))
        return text

    def maybe_text(self, limit):
        return self.text(limit) if self.chance(0.7) else ""

    def id_or_name(self, thing):
        return self.pick([thing.id, thing.name.text.upper() or thing.id])

    def dice_of(self, player):
        return self.rng.randint(0, min(self.game.free_dice(player), limits.GAMBLE))

    def place(self):
        return self.pick([0, 0, 7])

    @property
    def newcomer(self):
        return self.game.last_player + 1

    def anyone(self, *, but=None):
        return self.pick(player.id for player in self.game.players if player.id != but)

    def host(self):
        return self.game.host or self.anyone()

    def outsider(self):
        return self.pick([self.newcomer, *(p for p in self.people if not self.game.seated(p))])

    def without_character(self):
        seated = [p.id for p in self.game.players if not p.character and p.id != self.game.gm]
        self.only_if(seated or self.game.seats_taken < 3)
        return self.pick(seated or [self.newcomer])

    def owner(self, *, draft=None):
        player = self.pick(
            p for p in self.game.players if p.character and draft in (None, p.character.draft)
        )
        return player.id, player.character

    def judge(self, roller):
        return self.game.gm or self.anyone(but=roller)

    def traits(self):
        count = self.pick([2, 3, 3, 3, 4, 4])
        return tuple((self.text(), self.pick([0, 1, 1, 2])) for _ in range(count))

    def intention(self, player):
        trait = self.pick([None, *self.game.character_of(player).traits])
        return {
            "want": self.maybe_text(limits.LINE),
            "avoid": self.maybe_text(limits.LINE),
            "trait": trait and self.id_or_name(trait),
        }

    def conflict(self):
        """An open conflict, and the arguments with which a button or a command would name it."""
        conflict = self.pick(self.game.conflicts)
        button = {"conflict": conflict.id, "revision": conflict.revision}
        return conflict, self.pick([button, button, {}])

    def door(self):
        return self.pick(door for door in self.game.doors if self.game.seated(door.player))

    def nemesis(self, such_that=lambda nemesis: True):
        return self.id_or_name(self.pick(filter(such_that, self.game.nemeses)))

    @move(2)
    def join(self):
        return self.outsider(), Join(player_name=self.text())

    @move(1)
    def leave(self):
        return self.pick(p.id for p in self.game.players_and_host), Leave()

    @move(1.5)
    def try_to_slip_out_of_the_door(self):
        return self.door().player, self.pick([Leave(), MarkAway(), Retire()])

    @move(2)
    def come_back(self):
        return self.pick(p.id for p in self.game.players if p.away), Here()

    @move(1)
    def go_away(self):
        return self.anyone(), MarkAway()

    @move(1)
    def mark_away(self):
        lapsed = self.pick(p.id for p in self.game.players if p.lapsed)
        return self.anyone(but=lapsed), MarkAway(player=lapsed)

    @move(0.4)
    def mark_away_as_the_host(self):
        return self.host(), MarkAway(player=self.anyone())

    @move(1.5)
    def set_host(self):
        heir = self.anyone()
        return self.pick([(self.host(), SetHost(player=heir)), (heir, SetHost())])

    @move(0.4)
    def remove(self):
        by = self.pick([self.host(), self.outsider()])
        return by, Remove(player=self.anyone(), as_manager=by != self.game.host)

    @move(1.5)
    def change_settings(self):
        choices = {
            "seats": range(3, limits.SEATS + 1),
            "wait": [30, 120, 600, 86_400],
            "raise_cost": ["full", "difference"],
            "pings": ["auto", "always", "never"],
            "language": get_args(LanguageCode),
            "name": [self.text()],
        }
        settings = self.rng.sample(["name", *settings_of(self.game)], 2)
        changes = {name: self.pick(choices.get(name, [True, True, False])) for name in settings}
        return self.host(), ChangeSettings(**changes)

    @move(1.5)
    def turn_nemeses_on_or_off(self):
        self.only_if(self.game.ruleset.has_gm and (self.chance(0.3) or not self.game.has_nemeses))
        return self.host(), ChangeSettings(nemeses=not self.game.has_nemeses)

    @move(0.05)
    def end_game(self):
        return self.host(), EndGame()

    @move(0.25)
    def forget(self):
        return self.pick(self.people), Forget()

    @move(0.3)
    def enrol(self):
        return self.newcomer, Enrol()

    @move(12)
    def claim(self):
        seat = self.pick(self.game.unclaimed)
        by = self.without_character() if seat.character else self.anyone()
        return by, Claim(player_name=self.text(), former=seat.id)

    @move(2)
    def bring(self):
        foes = ((self.text(), 5),) * (self.game.has_nemeses and self.chance(0.5))
        sheet = {"name": self.text(), "pool": self.pick([0, 7, 30]), "traits": self.traits()}
        return self.without_character(), Bring(**sheet, nemeses=foes, player_name=self.text())

    @move(12)
    def judge_brought(self):
        verdict = self.pick([Approve, Approve, Decline])
        return self.host(), verdict(papers=self.pick(self.game.papers).id)

    @move(4)
    def answer_a_call(self):
        summons = self.pick(self.game.summonses)
        return summons.player, self.pick([Dismiss(summons=summons.id), Declare(request=summons.id)])

    @move(1)
    def call_on(self):
        called, _ = self.owner()
        return self.anyone(but=called), RequestRoll(
            player=called, want=self.maybe_text(limits.LINE)
        )

    @move(0.8)
    def call_the_roll(self):
        return self.anyone(), CallTheRoll()

    @move(6)
    def begin(self):
        self.only_if(call := self.game.roll_call)
        return self.anyone(), Begin(roll_call=call.id, place=self.place())

    @move(0.4)
    def move_house(self):
        return self.host(), moving.Move(origin=0, to=self.pick([7, 8]))

    @move(1.5)
    def answer_word(self):
        nemesis = self.pick(self.game.nemeses)
        name = Name(text=f"Heir {self.game.step}", by=NOBODY)
        heir = AdoptHeir(
            fallen=nemesis.id, lineage=f"9-{self.game.step}", name=name, about=None, bonus=2
        )
        grown = CallNemesis(nemesis=nemesis.id, bonus=nemesis.bonus + self.pick(range(-1, 5)))
        return self.owner()[0], self.pick([heir, LiveOn(nemesis=nemesis.id), grown, grown])

    @move(1.5)
    def tell_a_moment(self):
        return self.anyone(), Narrate(
            result=self.pick(self.game.moments).id, text=self.text(limits.NARRATION)
        )

    @move(8)
    def create_character(self):
        return self.without_character(), CreateCharacter(
            name=self.text(),
            story=self.maybe_text(limits.STORY),
            traits=self.traits(),
            player_name=self.text(),
        )

    @move(1.5)
    def edit_character(self):
        by, character = self.owner()
        return by, EditCharacter(
            name=self.text(),
            story=self.maybe_text(limits.STORY),
            portrait=self.pick(["", "https://example.org/knight.png"]),
            traits=self.traits() if character.draft else None,
        )

    @move(2)
    def suggest_trait(self):
        owner, draft = self.owner(draft=True)
        suggestion = SuggestTrait(character=draft.id, name=self.text(), bonus=self.pick([0, 0, 2]))
        return self.anyone(but=owner), suggestion

    @move(4)
    def tell_it(self):
        by, draft = self.owner(draft=True)
        return by, (RevealLists if draft.hearing else TellIt)(character=draft.id)

    @move(3)
    def write_list(self):
        owner, draft = self.owner(draft=True)
        self.only_if(draft.hearing or self.chance(0.2))
        return self.anyone(but=owner), WriteList(character=draft.id, traits=self.traits())

    @move(4)
    def take_suggestion(self):
        by, draft = self.owner(draft=True)
        return by, TakeSuggestion(character=draft.id, suggestion=self.pick(draft.suggestions).id)

    @move(1.5)
    def set_draft_bonus(self):
        by, draft = self.owner(draft=True)
        return by, SetDraftBonus(trait=self.pick(draft.traits).id, bonus=self.pick([None, 0, 1, 3]))

    @move(3)
    def ready(self):
        return self.owner(draft=True)[0], Ready()

    @move(0.4)
    def retire(self):
        by, character = self.owner()
        return by, Retire(character=character.id)

    @move(1.5)
    def add_trait(self):
        why = self.maybe_text(limits.LINE)
        return self.owner()[0], AddTrait(name=self.text(), bonus=self.rng.randint(0, 2), why=why)

    @move(4)
    def change_trait(self):
        by, character = self.owner()
        trait = self.pick(character.traits)
        named = self.id_or_name(trait)
        changes = [
            RaiseTrait(trait=named, bonus=trait.bonus + 1),
            LowerTrait(trait=named, bonus=max(0, trait.bonus - 1)),
            RenameTrait(trait=named, to=self.text()),
        ]
        return by, self.pick(changes)

    @move(12)
    def declare(self):
        by, _ = self.owner()
        self.only_if(not self.game.conflict_of(by))
        gamble = self.pick([0, self.dice_of(by)])
        return by, Declare(**self.intention(by), gamble=gamble, place=self.place())

    @move(1)
    def revise(self):
        conflict, named = self.conflict()
        return conflict.player, Revise(**self.intention(conflict.player), **named)

    @move(2)
    def gamble(self):
        conflict, named = self.conflict()
        return conflict.player, Gamble(dice=self.dice_of(conflict.player), **named)

    @move(2)
    def withdraw_or_nudge(self):
        conflict, named = self.conflict()
        return conflict.player, self.pick([Withdraw, Nudge])(**named)

    @move(12)
    def answer(self):
        conflict, named = self.conflict()
        if self.game.ruleset.has_gm:
            return self.host(), Give(dice=self.rng.randint(1, 3), roller=conflict.player, **named)
        by = self.pick(awaited(self.game, conflict) or [self.anyone(but=conflict.player)])
        choice = self.pick(["lend", "accept", "veto"])
        return by, Vote(choice=choice, roller=conflict.player, **named)

    @move(5)
    def make_offer(self):
        conflict, named = self.conflict()
        offer = MakeOffer(terms=self.text(limits.REMARK), due=self.pick(get_args(Due)), **named)
        return self.anyone(but=conflict.player), offer

    @move(6)
    def take_offer(self):
        conflict, named = self.conflict()
        return conflict.player, TakeOffer(offer=self.pick(conflict.offers).id, **named)

    @move(14)
    def cast(self):
        conflict, named = self.conflict()
        return conflict.player, Cast(**named)

    @move(4)
    def narrate(self):
        result = self.pick(self.game.results)
        by = self.pick([result.narrator, self.anyone()])
        self.only_if(by in self.people)
        return by, Narrate(text=self.text(limits.NARRATION), result=self.pick([result.id, None]))

    @move(0.5)
    def add_note(self):
        result = self.pick([None, *(result.id for result in self.game.results)])
        note = AddNote(text=self.text(limits.LINE), result=result, is_loose=self.chance(0.3))
        return self.anyone(), note

    @move(1.5)
    def write_around_the_rolls(self):
        by, session = self.anyone(), self.rng.randint(1, self.game.session)
        text = self.text(limits.NARRATION)
        return by, self.pick(
            [
                AddPost(key=self.pick("123"), text=text, posted_at=DAWN, age=9, session=session),
                KeepPosts(
                    posts=[AddPost(key=key, text=text, posted_at=DAWN) for key in "34"],
                    session=session,
                ),
                OpenScene(title=self.text()),
                WriteUp(session=session, title=self.maybe_text(limits.NAME), summary=text),
                TieOff(key=f"n{self.game.last_id}", text=Narration(text="A debt", by=by)),
            ]
        )

    @move(0.5)
    def write_an_epilogue(self):
        """The game does not keep a character who has left it, so this one is made up."""
        by = self.anyone()
        who = Who(player=by, character=self.game.last_id + 1, name=Name(text="Gone", by=by))
        return by, WriteEpilogue(who=who, text=self.maybe_text(limits.NARRATION))

    @move(1.5)
    def correct_note(self):
        """The game does not keep a note's key, so one on a result gets a new one."""
        post = Post(posted_at=DAWN, age=0)
        notes = [
            Noted(key=f"r{result.id}", result=result.id, note=note)
            for result in self.game.results
            for note in result.notes
        ]
        notes += [
            Noted(key=opening_key(scene.id), note=scene.opening, post=post)
            for scene in self.game.scenes
            if scene.opening
        ]
        was = self.pick(noted for noted in notes if noted.note.by in self.people)
        text = self.maybe_text(limits.LINE)
        return was.note.by, CorrectNote(was=was, session=self.game.session, text=text)

    @move(4)
    def play_a_scene(self):
        by, idea = self.game.gm or self.anyone(), Idea(source="setting", question="q")
        scene = self.pick([scene.id for scene in self.game.scenes] or [0])
        new = NewScene(idea=idea, after=self.pick([None, scene]), place=self.place())
        if not scene:
            return by, new
        return by, self.pick(
            [
                new,
                AnotherIdea(scene=scene, idea=idea),
                GiveScene(scene=scene, player=self.anyone(), idea=idea),
                PassSceneOn(scene=scene, to=self.anyone()),
                SetScene(scene=scene, title=self.maybe_text(limits.NAME), opening=self.text()),
            ]
        )

    @move(2)
    def change_a_telling(self):
        result = self.pick(self.game.results)
        self.only_if(result.narrator in self.people)
        use = UsePost(result=result.id, text=self.text(), persona=self.maybe_text(limits.NAME))
        other = (
            RemoveTelling(result=result.id)
            if result.narration
            else PassOn(result=result.id, to=self.anyone())
        )
        return result.narrator, self.pick([use, other, other])

    @move(3)
    def take_die(self):
        result = self.pick(filter(is_standing_victory, self.game.results))
        self.only_if(result.roller in self.people)
        return result.roller, TakeDie(result=result.id)

    @move(2)
    def end_monologue(self):
        result = self.pick(filter(is_standing_victory, self.game.results))
        return self.judge(result.roller), EndMonologue(result=result.id)

    @move(7)
    def hold_deadly(self):
        result = self.pick(filter(may_be_deadly, self.game.results))
        return self.pick([self.anyone(), self.judge(result.roller)]), HoldDeadly(result=result.id)

    @move(8)
    def relent(self):
        result = self.pick(r for r in self.game.results if r.objectors and not r.turn)
        return self.pick(result.objectors), Relent(result=result.id)

    @move(14)
    def stake(self):
        door = self.pick(self.game.doors)
        by = self.pick([*awaited(self.game, door), self.anyone()])
        return by, Stake(door=door.id, dice=self.dice_of(by))

    @move(8)
    def settle_door(self):
        door = self.door()
        return door.player, (FinalRoll if self.chance(0.85) else AcceptDeath)(door=door.id)

    @move(3)
    def add_nemesis(self):
        self.only_if(self.game.has_nemeses or self.chance(0.1))
        by = self.pick([self.host(), self.anyone()])
        return by, AddNemesis(
            name=self.text(),
            about=self.maybe_text(limits.LINE),
            bonus=self.rng.randint(1, 5) if by == self.game.host else 1,
            party=self.chance(0.4),
        )

    @move(0.7)
    def adopt_nemesis(self):
        author = self.pick(self.people)
        return self.owner()[0], AdoptNemesis(
            lineage=f"1:{self.rng.randrange(5)}",
            name=Name.write(self.text(), author),
            about=Line.maybe(self.maybe_text(limits.LINE), author),
            bonus=self.rng.randint(1, 6),
        )

    @move(1)
    def edit_nemesis(self):
        about = self.maybe_text(limits.LINE)
        return self.anyone(), EditNemesis(nemesis=self.nemesis(), name=self.text(), about=about)

    @move(3)
    def share_or_drop(self):
        return self.owner()[0], self.pick([ShareNemesis, DropShare])(nemesis=self.nemesis())

    @move(4)
    def call_nemesis(self):
        first, second = (self.nemesis(lambda nemesis: nemesis.encounter is None) for _ in "12")
        second = self.pick([None, None, second])
        text = self.maybe_text(limits.NARRATION)
        call = CallNemesis(nemesis=first, second=second, place=self.place(), text=text)
        return self.anyone(), call

    @move(4)
    def end_encounter(self):
        nemesis = self.nemesis(lambda nemesis: nemesis.encounter is not None)
        ending = self.pick([DefeatNemesis, DefeatNemesis, LetEscape])
        return self.anyone(), ending(nemesis=nemesis, text=self.maybe_text(limits.NARRATION))

    @move(5)
    def pledge(self):
        by, _ = self.owner(draft=False)
        nemesis = self.pick(self.game.nemeses)
        needed = nemesis.bonus - (nemesis.collection.total if nemesis.collection else 0)
        return by, Pledge(nemesis=nemesis.id, dice=self.pick([None, 0, 1, 1, needed, needed]))

    @move(1.5)
    def call_off(self):
        nemesis = self.pick(nemesis for nemesis in self.game.nemeses if nemesis.collection)
        return self.anyone(), CallOff(nemesis=nemesis.id, collection=nemesis.collection.id)

    @move(8)
    def split_nemesis(self):
        fallen = self.pick(self.game.fallen)
        return self.anyone(), SplitNemesis(
            nemesis=self.id_or_name(fallen),
            first=self.text(),
            first_bonus=self.rng.randrange(1, fallen.bonus),
            second=self.text(),
        )

    @move(1.5)
    def end_session(self):
        self.only_if(self.game.tally.rolls or self.chance(0.2))
        return self.anyone(), EndSession(session=self.pick([None, self.game.session]))

    @move(2)
    def adjust_pool(self):
        player, _ = self.owner(draft=False)
        to = self.pick([0, 2, 5, 12, 12, limits.POOL])
        reason = self.text(limits.REMARK)
        return self.pick([player, self.host()]), Adjust(reason=reason, to=to, player=player)

    @move(0.7)
    def adjust_bonus(self):
        to = self.pick([1, 2, 7, limits.NEMESIS_BONUS])
        return self.host(), Adjust(reason=self.text(limits.REMARK), to=to, nemesis=self.nemesis())

    @move(14)
    def undo(self):
        self.only_if(self.game.undoable or self.chance(0.03))
        authors = [step.by for step in self.game.undoable[-1:]]
        return self.pick([*authors, self.host()]), Undo()

    @move(1.5)
    def correct_trait(self):
        """As if one of their steps had added it."""
        by, character = self.owner(draft=False)
        step = self.pick(each.step for each in self.game.undoable if each.by == by)
        who = Who(player=by, character=character.id, name=character.name)
        added = TraitChanged(who=who, before=None, after=self.pick(character.traits))
        conflict = self.game.conflict_of(by)
        self.only_if(not self.game.door_of(by) and not (conflict and conflict.trait))
        return by, CorrectTrait(step=step, change=added, dice=-added.after.bonus)

    @move(6)
    def remind(self):
        self.only_if(next_reminder(self.game) or self.chance(0.05))
        return NOBODY, Remind()
