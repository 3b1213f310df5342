"""What is left of an earlier version of a text, once its author has corrected or removed it."""

from rules.model.events import (
    CharacterChanged,
    Entry,
    Event,
    Narrated,
    Noted,
    TiedOff,
    WrittenUp,
    write_up_key,
)


def superseded(entry: Entry, later: Event) -> Entry:
    return entry.but(
        events=tuple(_superseded(event, later, entry.session) for event in entry.events)
    )


def _superseded(event: Event, later: Event, session: int) -> Event:
    """Blank an event that a later one replaces, or give it the new words if it is still read."""
    match event, later:
        case Narrated(narration=told), Narrated() if told and event.result == later.result:
            return event.but(narration=told.but(text=""), persona=None)
        case Noted(), Noted() | Narrated() if event.key == later.key:
            # A kept post that becomes a telling is one text, to be corrected in one place.
            post = event.post and event.post.but(persona=None)
            return event.but(note=event.note.but(text=""), post=post)
        case WrittenUp(summary=old), Noted() if old and write_up_key(session, old.by) == later.key:
            return event.but(summary=old.but(text=""))
        case TiedOff(), Noted() if event.key == later.key:
            return event.but(text=later.note)
        case CharacterChanged(), CharacterChanged() if event.character.id == later.character.id:
            was, now = event.character, later.character
            if event.change != "entered" and (was.story, was.portrait) != (now.story, now.portrait):
                now = now.but(story=None, portrait=None)
            return event.but(character=was.but(story=now.story, portrait=now.portrait))
        case _:
            return event
