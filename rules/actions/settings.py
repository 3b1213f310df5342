"""A table's choices."""

from rules.actions.seats import Housekeeping
from rules.actions.step import Step
from rules.model import limits
from rules.model.events import SettingsChanged
from rules.model.phrases import LanguageCode, _, duration
from rules.model.refusals import NotAllowed, OutOfRange
from rules.model.state import Game, Pings, RaiseCost
from rules.model.text import Name


def settings_of(game: Game) -> list[str]:
    """The settings that mean something in this game."""
    ruleset = game.ruleset
    applies = {
        "seats": True,
        "wait": True,
        "raise_cost": True,
        "trade_monologue": not ruleset.winner_may_take_a_die,
        "monologue_of_defeat": ruleset.has_gm and ruleset.with_a_six == "failure",
        "nemeses": not ruleset.has_nemeses,
        "gallery": game.has_nemeses,
        "pings": True,
        "language": True,
    }
    return [setting for setting, it_does in applies.items() if it_does]


class ChangeSettings(Housekeeping):
    """Change the settings that are given. `wait` is in seconds."""

    name: str | None = None
    seats: int | None = None
    wait: int | None = None
    raise_cost: RaiseCost | None = None
    trade_monologue: bool | None = None
    monologue_of_defeat: bool | None = None
    gallery: bool | None = None
    pings: Pings | None = None
    nemeses: bool | None = None
    language: LanguageCode | None = None

    def apply(self, step: Step) -> None:
        self.check_host(step)
        game = step.game
        changes = self.model_dump(exclude={"as_manager", "name"}, exclude_none=True)
        step.change(settings=game.settings.but(**changes))
        for setting in changes:
            if setting not in settings_of(game) + settings_of(step.game):
                raise NotAllowed(
                    _(
                        "{rules} has no use for the setting {setting}.",
                        rules=game.ruleset.title,
                        setting=f"`{setting}`",
                    )
                )
        fewest = max(1, game.seats_taken)
        if self.seats is not None and not fewest <= self.seats <= limits.SEATS:
            raise OutOfRange(
                _(
                    "With the players now seated, seats can be {fewest} to {limit}, not {seats}.",
                    fewest=fewest,
                    limit=limits.SEATS,
                    seats=self.seats,
                )
            )
        if self.wait is not None and not limits.SHORTEST_WAIT <= self.wait <= limits.LONGEST_WAIT:
            raise OutOfRange(
                _(
                    "The wait can be anything from {shortest} to {longest}.",
                    shortest=duration(limits.SHORTEST_WAIT),
                    longest=duration(limits.LONGEST_WAIT),
                )
            )
        renamed = None if self.name is None else Name.write(self.name, step.by, game.name)
        step.change(name=renamed or game.name)
        if step.game.has_nemeses != game.has_nemeses:
            _swap_the_shelf(step)
        step.emit(SettingsChanged(before=game.settings, after=step.game.settings, renamed=renamed))


def _swap_the_shelf(step: Step) -> None:
    """Shelve the Nemeses when they are turned off, and bring them back when turned on."""
    game = step.game
    living = {character.id for character in game.characters}
    step.change(
        shelved=tuple(n.but(encounter=None, collection=None, calls=0) for n in game.nemeses),
        nemeses=tuple(
            n.but(holders=tuple(h for h in n.holders if h in living)) for n in game.shelved
        ),
        fallen=(),
    )
