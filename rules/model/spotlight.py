"""Whose scene is next, and who sets it. An open scene counts as its players' latest."""

from rules.model.state import Game, Player, Scene


def next_in_the_spotlight(game: Game) -> Player | None:
    """Whose scene is next: the longest without one, then the fewest rolls, then seat order.

    People have the first scene, and every one that follows a companion's.
    """

    def claim(player: Player) -> tuple[int, bool, int]:
        open_scenes = (s.id for s in game.scenes if s.who and s.who.player == player.id)
        rolls = player.rolls if player.rolled_in == game.session else 0
        return max(open_scenes, default=player.last_scene), player.is_companion, rolls

    cast = [player for player in game.present if player.in_play]
    people = [player for player in cast if not player.is_companion]
    if len(people) < len(cast) and max(game.players, key=claim).is_companion:
        cast = people
    return min(cast, key=claim) if people else None


def lead_of(game: Game, scene: Scene) -> Player | None:
    """The player whose scene it is, while they are present and still play that character."""
    character = scene.who and scene.who.character
    return next((p for p in game.present if p.in_play and p.in_play.id == character), None)


def is_deserted(game: Game, scene: Scene) -> bool:
    """Whether its character went away or left the story before it got under way."""
    return scene.who is not None and not scene.is_under_way and lead_of(game, scene) is None


def next_to_set(game: Game, whose: int) -> int:
    """Who sets a scene. The others take turns, but one who just had a Monologue is skipped."""
    if game.gm:
        return game.gm
    if game.is_companion(whose):
        return whose
    seats = [player.id for player in game.players]
    just_spoke = [r.narrator for r in game.results[-1:] if r.roll.is_monologue(r.turn)]

    def turn(player: Player) -> tuple[bool, int, int]:
        open_scenes = (scene.id for scene in game.scenes if scene.setter == player.id)
        to_the_left = (seats.index(player.id) - seats.index(whose)) % len(seats)
        return player.id in just_spoke, max(open_scenes, default=player.last_set), to_the_left

    others = [player for player in game.present if player.id != whose]
    return min(others, key=turn).id if others else whose
