"""The rules of Poolaris, The Pool, Anti-Pool and The Questing Beast, with no Discord or database.

These names are the library's public interface, which docs/library.md describes. The submodules
are the bot's own, and may change.
"""

from rules.actions.casting import Cast
from rules.actions.characters import CreateCharacter
from rules.actions.intentions import Declare, Gamble, Withdraw
from rules.actions.narration import Narrate
from rules.actions.seats import Join, Start
from rules.actions.votes import Give, Vote
from rules.engine import Engine
from rules.model.dice import chance
from rules.model.refusals import Refusal
from rules.store import MemoryStore

__all__ = [
    "Cast",
    "CreateCharacter",
    "Declare",
    "Engine",
    "Gamble",
    "Give",
    "Join",
    "MemoryStore",
    "Narrate",
    "Refusal",
    "Start",
    "Vote",
    "Withdraw",
    "chance",
]
