"""The rules of Poolaris, The Pool and Anti-Pool, with no Discord and no database.

These names are the library's public interface, which docs/library.md describes. The submodules
are the bot's own, and may change.
"""

from rules.casting import Cast
from rules.characters import CreateCharacter
from rules.dice import chance
from rules.engine import Engine
from rules.intentions import Declare, Gamble, Withdraw
from rules.narration import Narrate
from rules.refusals import Refusal
from rules.store import MemoryStore
from rules.table import Join, Start
from rules.votes import Give, Vote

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
