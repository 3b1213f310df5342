"""What one member can ask of the real process, each as far as the bot's last word on it."""

import re

from bench.answers import PATIENCE, new_messages
from tests.loopback import Interaction, Message, Upload, User

_STAND_INS = ("Done.", "-# Answered in private.")


async def outcome(asked: Interaction) -> Message:
    """The first message that is not a placeholder: the result, or else the refusal."""

    def first() -> Message | None:
        return next((m for m in new_messages(asked) if m.text not in _STAND_INS), None)

    return await asked.channel.until(first, 2 * PATIENCE)


async def import_file(member: User, file: bytes) -> Message:
    return await outcome(member.run("game import", file=Upload("game.json.gz", file)))


async def chronicle(member: User, **options: str) -> list[Message]:
    """Every part, or the refusal."""
    asked = member.run("chronicle", **options)
    numbered = re.search(r"Part \d+ of (\d+)", (await outcome(asked)).text)
    count = int(numbered[1]) if numbered else 1
    await asked.channel.until(lambda: len(new_messages(asked)) >= count, PATIENCE)
    return new_messages(asked)


async def end_game(member: User) -> None:
    await outcome(member.click(await outcome(member.run("game end")), "End game"))


async def download(member: User) -> Message:
    return await outcome(member.click(await outcome(member.run("privacy")), "Download"))


async def forget(member: User) -> Message:
    card = await outcome(member.run("privacy"))
    member.click(card, "Forget me")
    await member.channel.until(lambda: "cannot be undone" in card.text, PATIENCE)
    member.click(card, "Forget me")
    await member.channel.until(lambda: "You are forgotten" in card.text, PATIENCE)
    return card


def elsewhere(member: User) -> User:
    """The same member, in a new channel of the same server."""
    return member.at(member.discord.add_channel(member.channel.guild))
