"""What one member can make the bot compute, request, keep and ping. It is run once."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from bench.answers import PATIENCE, BenchFailure, posted
from bench.figures import MEBIBYTE, ms
from bench.lab import Lab
from bench.load import at_each, on_schedule
from bench.measures.jobs import OTHER_TABLES
from bench.member import elsewhere, outcome
from bench.report import Row, progress
from bench.stage import TRAITS, UNKNOWN_MEMBER, Stage
from bot.storage.files import reading
from rules.model import limits
from tests.loopback import Channel, Interaction, Message
from tests.party import Party

_TELLINGS = 8
_LONGEST_STALL = 0.25
_TRANSLATED_GAMES = 5
_SLOWEST_PAUSE = 1
_NOTES, _MENTIONS = 150, 5
_STRANGERS = 740_000_000_000_000_000
_MOST_KEPT = MEBIBYTE
_MOST_PINGS = 3
_PAUSES = 50
_SILENCE = 0.5


async def fairness(lab: Lab) -> list[Row]:
    async with lab.bot(1 + OTHER_TABLES, journalled=False) as stage:
        rows = [await _hostile_tellings(stage, lab.scale.presses_a_second)]
    async with lab.bot(_TRANSLATED_GAMES, journalled=False) as stage:
        rows.append(await _pause_behind_edits(stage, lab.scale.nemeses))
    async with lab.bot(5, journalled=False) as stage:
        await at_each(stage.tables, stage.show_table_card)
        noted, called_on, nudged, gathered, paused = stage.tables
        return [
            *rows,
            await _refused_notes(stage, noted),
            await _refused_narrates(stage, lab.scale.refusals),
            await _pings(stage, called_on, "`declare player:`", _call_on, 30),
            await _pings(stage, nudged, "declare, Nudge and Withdraw", _nudge, 10),
            await _pings(stage, gathered, "`session start`", _start_a_session, 10),
            await _pauses(stage, paused),
        ]


async def _hostile_tellings(stage: Stage, rate: float) -> Row:
    progress("  hostile tellings")
    first, *others = stage.tables
    breaks = limits.NARRATION - len(first.tale) - 1
    hostile = Party(first.players, stage.bot.database, first.game_id, TRAITS, "\n" * breaks + "z")
    await stage.show_table_card(hostile)
    await at_each(others, stage.open_a_conflict)

    async def tell() -> None:
        for _ in range(_TELLINGS):
            await hostile.finish_conflict()

    async def adjust() -> None:
        await posted(first.players[0].run("game adjust", reason="A miscount", to=19))
        await asyncio.sleep(1)  # The game's other cards are drawn after the reply.

    moves, stalls = [table.change_a_vote for table in others], []
    for deed in (tell, adjust):
        samples = await on_schedule(moves, rate, deed())
        stalls.append(max(sample.wait for sample in samples))
    return Row(
        f"other tables’ longest wait, during {_TELLINGS} tellings of {breaks:,} line breaks and "
        "then `game adjust`",
        f"**{ms(max(stalls))}**: {ms(stalls[0])} in the tellings, {ms(stalls[1])} in the adjusting",
        f"under {ms(_LONGEST_STALL)}",
        max(stalls) < _LONGEST_STALL,
    )


async def _pause_behind_edits(stage: Stage, nemeses: int) -> Row:
    progress("  a pause behind a change of language")

    async def name_nemeses(table: Party) -> None:
        await stage.show_table_card(table)
        for number in range(nemeses):
            await posted(table.roller.run("nemesis add", name=f"Wraith {number} +1", party=True))

    await at_each(stage.tables, name_nemeses)
    abroad = await Party.seated(stage.discord, stage.bot)
    await stage.stop()  # Tokens are not stored, so the cards now need edits through the channel.
    await stage.bot.start()
    await posted(abroad.roller.run("table"))
    await _until_silent(stage)

    stage.discord.requests.clear()
    await asyncio.gather(
        *(outcome(table.roller.run("game settings", language="de")) for table in stage.tables)
    )
    async with asyncio.timeout(PATIENCE):
        while _limited_requests(stage) < 2 * len(stage.tables):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    before = set(abroad.channel.by_id)
    asked = abroad.roller.run("pause")
    await abroad.said(lambda message: message.id not in before and not message.ephemeral)
    seconds, edits = time.perf_counter() - asked.sent_at, _limited_requests(stage) - 1
    return Row(
        f"`pause` in another server, as {len(stage.tables)} games of {nemeses} Nemeses change "
        "language",
        f"posted in **{ms(seconds)}**, after {edits} edits of those games’ cards",
        f"under {_SLOWEST_PAUSE} s",
        seconds < _SLOWEST_PAUSE,
    )


async def _refused_notes(stage: Stage, table: Party) -> Row:
    progress("  refused notes")
    onlooker = stage.discord.add_user("Mal", table.channel)
    await _until_silent(stage)
    stage.discord.requests.clear()
    unknown = stage.discord.faults.fail("GET", "/members/", 404, times=None, code=UNKNOWN_MEMBER)
    for first in range(_STRANGERS, _STRANGERS + _NOTES * _MENTIONS, _MENTIONS):
        mentions = " ".join(f"<@{first + each}>" for each in range(_MENTIONS))
        await _refused(onlooker.run("session note", text=mentions))
    await _until_silent(stage)
    unknown.lift()
    made = _limited_requests(stage)
    subject = f"{_NOTES} refused notes with {_MENTIONS} mentions each"
    return Row(subject, f"**{made}** requests besides the refusals", "no request", made == 0)


async def _refused_narrates(stage: Stage, times: int) -> Row:
    progress("  refused narrations")
    member = elsewhere(stage.discord.add_user("Mal", stage.tables[0].channel))
    stored, memory = _bytes_in_use(stage), stage.process.memory_info().rss
    for _ in range(times):
        await _refused(member.run("narrate", text="🐉" * 6000))
    await _until_silent(stage)
    kept, grown = _bytes_in_use(stage) - stored, stage.process.memory_info().rss - memory
    return Row(
        f"{times:,} refused `narrate`s of 6,000 emoji, with no game",
        f"**{kept:,} bytes** kept in the database; memory {grown / MEBIBYTE:+.1f} MiB",
        f"under {_MOST_KEPT // MEBIBYTE} MiB kept",
        kept < _MOST_KEPT,
    )


async def _pings(
    stage: Stage, table: Party, what: str, deed: Callable[[Party], Awaitable[None]], times: int
) -> Row:
    progress(f"  {what}")
    await outcome(table.players[0].run("game settings", pings="always"))

    async def again_and_again() -> None:
        for _ in range(times):
            await deed(table)

    messages = await _posted_during(stage, table.channel, again_and_again())
    pings = max(sum(other.id in each.pinged for each in messages) for other in table.voters)
    figures = f"**{pings}** pings for one member"
    return Row(f"{times} times {what}", figures, f"at most {_MOST_PINGS}", 0 < pings <= _MOST_PINGS)


async def _call_on(table: Party) -> None:
    await outcome(table.roller.run("declare", player=table.voters[0], want=table.want))


async def _nudge(table: Party) -> None:
    roller = table.roller
    card = await posted(roller.run("declare", want=table.want))
    await roller.click(await outcome(roller.click(card, "More")), "Nudge").answered(PATIENCE)
    more, writes = await outcome(roller.click(card, "More")), card.writes
    roller.click(more, "Withdraw")
    await table.until(lambda: card.writes != writes and "Cast" not in card.labels)


async def _start_a_session(table: Party) -> None:
    """These games stop in the middle of a session, so it asks whether that one goes on."""
    question = await outcome(table.roller.run("session start"))
    asked = table.roller.click(question, "Stay")
    await table.until(lambda: any("who is here" in each.text for each in asked.followups))


async def _pauses(stage: Stage, table: Party) -> Row:
    async def again_and_again() -> None:
        for _ in range(_PAUSES):
            await outcome(table.roller.run("pause"))

    began = time.perf_counter()
    posts = len(await _posted_during(stage, table.channel, again_and_again()))
    seconds = time.perf_counter() - began
    figures = f"**{posts}** posted in {seconds:.1f} s"
    return Row(f"{_PAUSES} times `pause`", figures, "one a minute", 1 <= posts <= 1 + seconds // 60)


async def _posted_during(stage: Stage, channel: Channel, deed: Awaitable[None]) -> list[Message]:
    """The new public messages, including any that were deleted again."""
    before, seen = set(channel.by_id), {}
    watching = asyncio.create_task(channel.until(lambda: seen.update(channel.by_id), None))
    try:
        await deed
        await _until_silent(stage)
    finally:
        watching.cancel()
    return [each for each in seen.values() if each.id not in before and not each.ephemeral]


async def _refused(asked: Interaction) -> None:
    if not (answer := await outcome(asked)).ephemeral:
        raise BenchFailure(f"{asked} was not refused: {answer}")


async def _until_silent(stage: Stage) -> None:
    requests = stage.discord.requests
    async with asyncio.timeout(PATIENCE):
        while True:
            before = list(requests)
            await asyncio.sleep(_SILENCE)
            if list(requests) == before:
                return


def _limited_requests(stage: Stage) -> int:
    """Those that count towards Discord's limit, which replies to interactions do not."""
    return sum(path.startswith(("/channels", "/guilds")) for _, path in stage.discord.requests)


def _bytes_in_use(stage: Stage) -> int:
    query = (
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    with reading(stage.bot.database) as db:
        return db.execute(query).fetchone()[0]
