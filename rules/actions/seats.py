"""The table: taking a seat, being present or away, and hosting."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Literal

from rules.actions.cleanup import end_character, free_dice, withdraw_brought, withdraw_votes
from rules.actions.step import Action, KeepsUndo, Step, check_seated_or_host
from rules.actions.waits import excuse_latecomer
from rules.model import limits
from rules.model.attention import is_idle, is_live
from rules.model.base import find, put, without
from rules.model.events import GameChanged
from rules.model.phrases import N_, LanguageCode, _, duration
from rules.model.quorum import awaited
from rules.model.refusals import NotAllowed, OutOfRange, check_range
from rules.model.rulesets import RuleSetName
from rules.model.state import Activity, Ban, Conflict, Door, Game, Player, Settings
from rules.model.text import Name

Pace = Literal["live", "by-post"]
WAITS: dict[Pace, int] = {"live": 2 * 60, "by-post": 24 * 60 * 60}
BAN = timedelta(days=1)


class TakesSeat(Action):
    """An action that an onlooker may play, and that seats them as `player_name`."""

    needs_seat = False

    player_name: str


class Start(TakesSeat):
    """Start a game, with the actor hosting, and seated unless `seat` is false."""

    name: str = ""
    rules: RuleSetName = "poolaris"
    pace: Pace = "live"
    session: int = 1
    language: LanguageCode = "en"
    seat: bool = True

    def apply(self, step: Step) -> None:
        if step.game.step > 1:
            raise NotAllowed(_("This game has already started."))
        refusal = N_("The session can be {least} to {most:,}, not {value}.")
        check_range(self.session, 1, limits.LAST_SESSION, refusal)
        settings = Settings(wait=WAITS[self.pace], language=self.language)
        step.change(rules=self.rules, settings=settings, host=step.by, session=self.session)
        step.about_session = self.session
        name = Name.maybe(self.name, step.by)
        step.change(name=name or step.game.name.but(text=step.game.ruleset.title))
        step.emit(GameChanged(change="started"))
        if self.seat:
            take_seat(step, self.player_name)
        elif step.game.ruleset.has_gm:
            raise NotAllowed(
                _(
                    "In {rules} the host is the GM, who uses up no seat but judges every roll. "
                    "Start without the seat option, or let the GM start the game.",
                    rules=step.game.ruleset.title,
                )
            )
        else:
            organiser = _as_player(step, self.player_name)
            step.change(departed=(organiser,))
            step.seat_changed(organiser, "hosts")


class Join(TakesSeat):
    """Take a seat. A player who left gets their character back."""

    def apply(self, step: Step) -> None:
        if not step.game.seated(step.by):
            take_seat(step, self.player_name)
        elif not step.events:
            raise NotAllowed(_("You already have a seat in this game."))


class Leave(Action):
    """Give up a seat, and with it the hosting. The character is kept."""

    host_needs_seat = False
    makes_present = False

    def apply(self, step: Step) -> None:
        if step.by == step.game.gm:
            raise NotAllowed(
                _("The GM cannot leave. Hand over to someone with no character, or end the game.")
            )
        unseat(step, check_seated_or_host(step.game, step.by), "left")


class Here(KeepsUndo):
    """Be present again. Any other action does so too."""

    def apply(self, step: Step) -> None:
        pass


class MarkAway(KeepsUndo):
    """Mark oneself away, or a player who has let a wait run out. The host may mark anyone."""

    host_needs_seat = False
    makes_present = False

    player: int | None = None

    def apply(self, step: Step) -> None:
        target = step.me if self.player is None else step.person(self.player)
        if target.away:
            raise NotAllowed(_("{player} is already marked away.", player=target.name))
        if target.id != step.by and step.game.seated(step.by):
            if not target.lapsed and step.by != step.game.host:
                raise NotAllowed(
                    _(
                        "Only {player} or the host can mark them away, unless they let a wait run "
                        "out.",
                        player=target.name,
                    )
                )
            arrive(step)
        mark_away(step, target)


def mark_away(step: Step, player: Player) -> None:
    step.save(player.but(away=True, lapsed=False, missed_last_roll=False))
    step.seat_changed(player, "away")
    free_dice(step, player.id)
    undoable = (u.but(gone_away=tuple({*u.gone_away, player.id})) for u in step.game.undoable)
    step.change(undoable=tuple(undoable))


def note_who_missed(step: Step, cast: Conflict | Door) -> None:
    """Mark away whoever is idle, and has now missed two live rolls running."""
    missed = awaited(step.game, cast) if cast.wait and is_live(cast.wait) else []
    for player in step.game.people:
        has_missed = player.id in missed
        if has_missed and player.missed_last_roll and is_idle(step.game, player.id, step.now):
            mark_away(step, player)
        elif has_missed != player.missed_last_roll:
            step.save(player.but(missed_last_roll=has_missed))


class Housekeeping(Action):
    """An action for the host, or for someone who manages the place where the game is played."""

    needs_seat = False

    as_manager: bool = False

    def check_host(self, step: Step) -> None:
        host = step.game.host
        if step.by == host or self.as_manager:
            return
        if host is None:
            raise NotAllowed(
                _("This game has no host, so only a manager of this channel can do that.")
            )
        raise NotAllowed(
            _(
                "Only the host ({player}) or a manager of this channel can do that.",
                player=step.game.name_of(host),
            )
        )


class SetHost(Housekeeping):
    """Hand over to `player`, or take over from a host who is away or has no seat."""

    player: int | None = None

    def apply(self, step: Step) -> None:
        heir = step.me if self.player is None else step.person(self.player)
        host = step.game.seated(step.game.host)
        if heir.id == step.game.host:
            if step.events:
                return
            raise NotAllowed(_("{player} is already the host.", player=heir.name))
        if heir.id != step.by or (host and not host.away):
            self.check_host(step)
        if step.game.ruleset.has_gm and heir.character:
            raise NotAllowed(
                _(
                    "The GM holds no character, so {player} must retire theirs first.",
                    player=heir.name,
                )
            )
        _make_host(step, heir)


class Remove(Housekeeping):
    """Free another player's seat. They cannot take one again for a day."""

    player: int

    def apply(self, step: Step) -> None:
        self.check_host(step)
        target = step.person(self.player)
        if target.id == step.game.gm:
            raise NotAllowed(_("The GM cannot be removed. Make someone else the host first."))
        unseat(step, target, "removed")
        if target.id != step.by:
            bans = (*step.game.bans, Ban(id=target.id, until=step.now + BAN))
            step.change(bans=tuple(ban for ban in bans if ban.until > step.now)[-limits.BANS :])


class EndGame(Housekeeping):
    """End the game for good. Its journal stays."""

    def apply(self, step: Step) -> None:
        self.check_host(step)
        for player in step.game.players:
            free_dice(step, player.id)
        step.change(ended=True, scenes=(), results=(), doors=(), fallen=())
        step.emit(GameChanged(change="ended"))


def arrive(step: Step) -> None:
    """A seated player acts: they are present, and they host if nobody does."""
    me = step.me
    if me.away or me.lapsed:
        step.save(me.but(away=False, lapsed=False))
    if me.away:
        step.seat_changed(me, "back")
    if step.game.host is None and not (step.game.ruleset.has_gm or me.is_companion):
        _make_host(step, me)


def note_activity(step: Step) -> None:
    game = step.game
    if game.seated(step.by):
        step.change(activity=put(game.activity, Activity(id=step.by, at=step.now)))
        if (call := game.roll_call) and step.by not in call.answered:
            step.change(roll_call=call.but(answered=(*call.answered, step.by)))


def take_seat(step: Step, player_name: str) -> None:
    """Seat the actor, unless they are seated already."""
    game = step.game
    if game.seated(step.by):
        return
    if (ban := find(game.bans, step.by)) and ban.until > step.now:
        hours = -((step.now - ban.until) // timedelta(hours=1))
        raise NotAllowed(
            _(
                "You were removed from this game. You can join again in {left}.",
                left=duration(hours * 60 * 60),
            )
        )
    if not game.has_free_seat:
        raise OutOfRange(
            _(
                "Every seat is taken. The host can remove a player, or set up to {limit} seats.",
                limit=limits.SEATS,
            )
        )
    if game.seats_taken >= game.settings.seats:
        send_away(step, game.companions[-1:])
    player = _as_player(step, player_name)
    step.change(players=(*step.game.players, player), departed=without(game.departed, step.by))
    step.seat_changed(player, "joined")
    excuse_latecomer(step)
    arrive(step)


def _as_player(step: Step, player_name: str) -> Player:
    # An invisible nickname should not cost anyone their seat.
    numbered = Name(text=_("Player {number}", number=step.by), by=step.by)
    name = _nickname(player_name, step.by) or numbered
    player = find(step.game.departed, step.by) or Player(
        id=step.by, name=name, lessons_left=limits.LESSONS
    )
    return player.but(name=name, away=False, lapsed=False, missed_last_roll=False)


def renamed(game: Game, player: int, player_name: str) -> Game:
    """The game with a seated player, or the host, under the name that they go by now."""
    known = find(game.players_and_host, player)
    if known is None or player_name in ("", known.name.text):
        return game
    name = _nickname(player_name, player) or known.name
    listing = "players" if game.seated(player) else "departed"
    return game.but(**{listing: put(getattr(game, listing), known.but(name=name))})


def _nickname(player_name: str, player: int) -> Name | None:
    return Name.maybe(player_name[: limits.NAME], player)


def unseat(step: Step, player: Player, how: Literal["left", "removed"]) -> None:
    free_dice(step, player.id)
    withdraw_votes(step, player.id)
    withdraw_brought(step, player.id)
    step.seat_changed(player, how)
    kept = (step.player(player.id),) if player.character else ()
    step.change(
        players=without(step.game.players, player.id),
        departed=without(step.game.departed, player.id) + kept,
        activity=without(step.game.activity, player.id),
        summonses=tuple(s for s in step.game.summonses if s.player != player.id),
    )
    if len(step.game.departed) > limits.DEPARTED:
        end_character(step, next(p.id for p in step.game.departed if p.character), "faded")
    if step.game.host in (None, player.id) and not player.is_companion:
        step.change(host=None)
        heirs = [person for person in step.game.people if not person.away]
        if heirs and not step.game.ruleset.has_gm:
            _make_host(step, heirs[0])
    if not (player.is_companion or step.game.people):
        send_away(step, step.game.companions)


def send_away(step: Step, companions: Iterable[Player]) -> None:
    """Unseat companions. Nothing of one is kept, so its knight leaves the story too."""
    for companion in companions:
        if companion.character:
            end_character(step, companion.id, "faded")
        unseat(step, step.player(companion.id), "left")


def _make_host(step: Step, player: Player) -> None:
    step.change(host=player.id, departed=tuple(p for p in step.game.departed if p.character))
    step.seat_changed(player, "hosts")
