"""What is kept about one person, as they may download it."""

from rules.actions.erasure import texts_in
from rules.model.base import NOBODY
from rules.model.events import Entry
from rules.store import Table


def personal_record(account: int, table: Table, entries: list[Entry]) -> dict[str, object]:
    """One game's part: the link to Discord, the person's own texts, and when they did what."""
    player = table.players.get(account)
    selves = table.game.selves(player) if player else set()
    texts = (text for text in texts_in((table.game, *entries)) if text.by in selves - {NOBODY})
    character = table.game.character_of(player)
    return {
        "server": str(table.home.server),
        # An adopted Nemesis links its author to a game that they may not be able to see.
        "channel": str(table.home.channel) if any(e.by in selves for e in entries) else None,
        "player_id": player,
        "seated": table.game.seated(player) is not None,
        "character": character.model_dump(mode="json") if character else None,
        "texts": list(dict.fromkeys(text.text for text in texts if text.text)),
        "steps": [
            " ".join([entry.at.isoformat(timespec="seconds"), *(e.kind for e in entry.events)])
            for entry in entries
            if entry.by in selves
        ],
    }
