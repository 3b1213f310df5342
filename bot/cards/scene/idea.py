"""An idea in words. What it quotes is read anew each time, and may have changed or gone."""

import re
from collections.abc import Sequence
from zlib import crc32

from bot.chronicle.loose_ends import LooseEnd, loose_ends
from bot.lore.deck import prompts, prompts_by_key
from bot.lore.topics import Topic, is_quotable, texts_in_play
from bot.ui.card import lines
from bot.ui.markdown import excerpt
from bot.ui.markup import escape, small
from rules.model.events import CharacterChanged, Entry, Rolled, events_in
from rules.model.phrases import _
from rules.model.state import Game, Idea, Scene, Who
from rules.model.text import Text

_LEAD = 72
"""A lead-in's length in characters: two small lines on a phone, above a question of three."""
_SHORTEST_QUOTATION = 42
_NAME = 40
_SPEECH = re.compile('["“„«]([^"“”„«»]*)["”“»]')
_SENTENCE_END = re.compile(r"[.!?]\s+(?=\w)")


def idea_text(game: Game, scene: Scene, cited: Sequence[Entry]) -> str | None:
    """The scene's idea as markup. `cited` is what `look_ups.cited_by` finds for it."""
    return prompt_text(game, scene.who, scene.idea, cited) if scene.idea else None


def prompt_text(game: Game | None, who: Who | None, idea: Idea, cited: Sequence[Entry]) -> str:
    texts = texts_in_play(game, who) | _texts_cited(idea, cited)
    # An erasure reaches the journal later than the snapshot, so filter its authors here.
    forgotten = game.forgotten if game else ()
    known = {
        topic.name: text
        for topic, text in texts.items()
        if topic.subject in (0, idea.subject) and is_quotable(text) and text.by not in forgotten
    }
    names = {name: _clipped(text, _NAME) for name, text in known.items()}

    prompt, leads = prompts_by_key().get(idea.question), _quoting(known, names, 1)
    if prompt is None or not prompt.needs <= names.keys() | leads.keys():
        return _(_stand_in(idea))
    # Filled in one pass, so braces in what a player wrote are never read as a placeholder.
    question = _(prompt.template, **names | dict.fromkeys(leads, "")).strip()
    if prompt.topic not in leads:
        return question
    room = max(_LEAD - len(leads[prompt.topic]), _SHORTEST_QUOTATION)
    return lines(small(_quoting(known, names, room)[prompt.topic]), question)


def loose_end_of(idea: Idea, cited: Sequence[Entry]) -> LooseEnd | None:
    return next((end for end in loose_ends(list(cited)) if end.key == idea.key), None)


def _texts_cited(idea: Idea, cited: Sequence[Entry]) -> dict[Topic, Text]:
    found: dict[Topic, Text] = {}
    if (end := loose_end_of(idea, cited)) and end.bargainer:
        found |= {Topic("terms"): end.text, Topic("bargainer"): end.bargainer}
    elif end:
        found[Topic("note")] = end.text
    for rolled in events_in(cited, Rolled):
        if rolled.roll.want:
            found[Topic("want", rolled.roll.id)] = rolled.roll.want
    for changed in events_in(cited, CharacterChanged):
        found[Topic("dead", changed.character.id)] = changed.character.name
    return found


def _quoting(known: dict[str, Text], names: dict[str, str], room: int) -> dict[str, str]:
    """The lead-in for each topic that quotes a player, in at most `room` characters of theirs."""
    leads: dict[str, str] = {}
    if "note" in known:
        leads["note"] = _("A loose end: “{words}”", words=excerpt(known["note"], room))
    if "terms" in known and "bargainer" in known:
        terms = _clipped(known["terms"], room)
        leads["bargain"] = _("{name}’s bargain: “{words}”", name=names["bargainer"], words=terms)
    if "oath" in known and "nemesis" in known:
        oath = excerpt(_sworn(known["oath"].text, room), room)
        leads["oath"] = _("{name} swore: “{words}”", name=names["nemesis"], words=oath)
    if name := names.get("character"):
        leads["failure"] = (
            _("{name} tried, and failed: “{words}”", name=name, words=_clipped(known["want"], room))
            if "want" in known
            else _("Think back to {name}’s last failure.", name=name)
        )
    return leads


def _sworn(telling: str, room: int) -> str:
    """The last speech in the telling of a defeat, or else as many last sentences as fit."""
    if speeches := [speech for speech in _SPEECH.findall(telling) if " " in speech.strip()]:
        telling = speeches[-1].strip().rstrip(",")
    starts = [0, *(found.end() for found in _SENTENCE_END.finditer(telling))]
    return telling[next((at for at in starts if len(telling) - at <= room), starts[-1]) :]


def _clipped(text: Text, length: int) -> str:
    typed = str(text)
    if len(typed) <= length:
        return escape(typed)
    return escape((typed[:length].rpartition(" ")[0] or typed[:length]).rstrip(",;:") + "…")


def _stand_in(idea: Idea) -> str:
    """A plain question in place of one that cannot be filled, the same at every drawing."""
    plain = [each.template for each in prompts("scene") if not (each.needs or each.is_poolaris)]
    return plain[crc32(idea.question.encode()) % len(plain)]
