"""Past results and moments, as the rules take them."""

from dataclasses import fields

from bot.chronicle.story import retell
from bot.chronicle.story_items import Beat
from rules.model import limits
from rules.model.events import Entry, Narrated, events_in, moment_in, standing
from rules.model.state import Moment, Result


def tellables_in(entries: list[Entry]) -> list[Result | Moment]:
    sessions = retell(entries, with_stock_lines=True)
    results = (_recalled(beat, told.number) for told in sessions for beat in told.beats)
    is_late = {told.result: told.is_told_late for told in events_in(entries, Narrated)}
    every: list[Result | Moment] = [*results, *_moments_in(entries)]
    by_id = {tellable.id: tellable for tellable in every}  # An import may use one twice.
    return [by_id[number].but(is_told_late=is_late.get(number, False)) for number in sorted(by_id)]


def _recalled(beat: Beat, session: int) -> Result:
    facts = {each.name: getattr(beat, each.name) for each in fields(beat)}
    facts["notes"] = beat.notes[-limits.NOTES_SHOWN :]
    facts["earlier_notes"] = len(beat.notes) - len(facts["notes"])
    return Result(**facts, place=0, session=session, has_expired=True)


def _moments_in(entries: list[Entry]) -> list[Moment]:
    """The moments in these entries. An undone one stays while it has a narration to remove."""
    found: dict[int, Moment] = {}
    stands = {entry.step for entry in standing(entries)}
    for entry in entries:
        if moment := moment_in(entry.events, entry.session, entry.thread):
            found[moment.id] = moment.but(is_undone=entry.step not in stands)
        for told in entry.events:
            if isinstance(told, Narrated) and told.result in found:
                found[told.result] = found[told.result].but(
                    narration=told.narration,
                    narrator=entry.by,
                    persona=told.persona,
                    from_post=told.from_post,
                )
    return [moment for moment in found.values() if moment.narration or not moment.is_undone]
