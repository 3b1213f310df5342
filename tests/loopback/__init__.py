"""A small fake Discord on 127.0.0.1, for tests and benchmarks that run the bot as a real process.

async with Loopback() as discord, BotProcess(discord, tmp_path):
    ada = discord.add_user("Ada", discord.add_channel())
    card = await ada.run("start").reply()
    await ada.click(card, "Join")
"""

from tests.loopback.channels import Channel, Guild, Message
from tests.loopback.interactions import Answer, Interaction
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.loopback.users import Upload, User

__all__ = [
    "Answer",
    "BotProcess",
    "Channel",
    "Guild",
    "Interaction",
    "Loopback",
    "Message",
    "Upload",
    "User",
]
