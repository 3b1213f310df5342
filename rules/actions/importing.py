"""Moving a game to another table: what travels, and how players claim their characters."""

from rules.actions.characters import check_may_take_character
from rules.actions.cleanup import end_character
from rules.actions.companions import room_for_companions
from rules.actions.seats import TakesSeat, take_seat
from rules.actions.step import Step
from rules.model import limits
from rules.model.base import find, without
from rules.model.events import Claimed, GameChanged
from rules.model.phrases import N_, _
from rules.model.refusals import NotAllowed, still_there
from rules.model.state import Character, Game, Nemesis, Player, Succession


def portable(game: Game) -> Game:
    """A game with nobody seated and nothing open, tied to no place and no other game.

    Death's door travels too, since an export must not be a way around it.
    """
    waiting = game.unclaimed + game.departed + game.players
    unclaimed = tuple(
        player.but(away=False, lapsed=False, character=without_hidden_lists(player.character))
        for player in waiting
        if player.character or player.name.text
    )
    return game.but(
        host=None,
        players=(),
        departed=(),
        unclaimed=unclaimed,
        conflicts=(),
        results=(),
        scenes=tuple(
            scene.but(place=0, setter=None, idea=None) for scene in game.scenes if not scene.thread
        ),
        doors=tuple(door.but(place=0, wait=None, stakes=(), thread=None) for door in game.doors),
        nemeses=tuple(_untied(nemesis) for nemesis in game.nemeses),
        fallen=tuple(_untied(nemesis) for nemesis in game.fallen),
        undoable=(),
        activity=(),
        bans=(),
        shelved=tuple(_untied(nemesis) for nemesis in game.shelved),
        moments=(),
        summonses=(),
        papers=(),
        declined=(),
        roll_call=None,
        removal=None,
        successions=game.successions[-limits.SUCCESSIONS :],
        ended=False,
    )


def without_hidden_lists(character: Character | None) -> Character | None:
    """The character without the lists of a Tell it, which its teller may not see yet."""
    return character and character.but(hearing=None)


def _untied(nemesis: Nemesis) -> Nemesis:
    ancestors = tuple(ancestor.but(lineage=None) for ancestor in nemesis.ancestors)
    return nemesis.but(lineage=None, encounter=None, collection=None, ancestors=ancestors)


class Resume(TakesSeat):
    """The first step of an imported game: the importer sits down and hosts."""

    place: int = 0

    def apply(self, step: Step) -> None:
        game = step.game
        if game.players:
            raise NotAllowed(_("This game has already started."))
        step.change(
            host=step.by,
            imported=True,
            # Showing in this server's gallery is a choice for this table to make.
            settings=game.settings.but(gallery=False),
            doors=tuple(door.but(place=self.place) for door in game.doors),
        )
        step.emit(GameChanged(change="imported"))
        take_seat(step, self.player_name)
        _seat_companions(step)
        empty_seats_first = sorted(step.game.unclaimed, key=lambda seat: seat.character is not None)
        for player in empty_seats_first[: -limits.UNCLAIMED]:
            if player.character:
                end_character(step, player.id, "faded")
            step.change(unclaimed=without(step.game.unclaimed, player.id))


def _seat_companions(step: Step) -> None:
    """Seat an import's companions again, as far as there is room, so that nobody claims one."""
    for companion in [player for player in step.game.unclaimed if player.is_companion]:
        has_room = room_for_companions(step.game) > 0
        if companion.character and not has_room:
            end_character(step, companion.id, "faded")
        step.change(unclaimed=without(step.game.unclaimed, companion.id))
        if has_room:
            step.change(players=(*step.game.players, companion.but(lessons_left=0)))


class Claim(TakesSeat):
    """Take up a seat that an import brought, by its `former` player."""

    former: int

    def apply(self, step: Step) -> None:
        former = self.named(step)
        take_seat(step, self.player_name)
        step.change(
            unclaimed=without(step.game.unclaimed, former.id),
            successions=(*step.game.successions, Succession(player=step.by, former=former.id)),
        )
        step.save(step.me.but(lessons_left=min(step.me.lessons_left, former.lessons_left)))
        if former.character is None:
            step.seat_changed(step.me, "claimed")
            return
        check_may_take_character(step)
        if door := step.game.door_of(former.id):
            step.save(door.but(player=step.by))
        step.save_character(step.by, former.character)
        step.emit(Claimed(who=step.who(step.by)))

    def named(self, step: Step) -> Player:
        gone = N_("Someone has already claimed that character.")
        return still_there(find(step.game.unclaimed, self.former), gone)
