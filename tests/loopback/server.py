"""The fake Discord as a whole: its address, its settings and all that it remembers."""

import time
from collections import OrderedDict, deque
from urllib.parse import urlencode

from aiohttp import web

from tests.loopback.channels import Channel, DirectMessages, Guild, Thread, VoiceChannel
from tests.loopback.faults import Faults
from tests.loopback.gateway import Gateway
from tests.loopback.identities import APPLICATION_ID, new_id
from tests.loopback.rest import PREFIX, Rest
from tests.loopback.users import User

MEBIBYTE = 1 << 20
SIGNATURE = {"ex": "6a1b2c3d", "is": "6a19dabd", "hm": "0f" * 32}


class Loopback:
    """Serves on a free port within `async with`, and fails on leaving if there were `violations`.

    As on Discord, a first answer later than `answer_deadline` seconds is refused; None accepts any.
    With `remember`, only that many interactions, requests, uploads and most recently used messages
    are kept, and older messages count as deleted. `refused_images` maps an address to the error
    code with which any message that shows it is refused. Interactions are dated `clock_ahead`
    seconds after the host's time. A post's nonce is known for `nonce_life` seconds, in any channel.
    With `refusals_acknowledge`, a first answer that is refused for an image uses up the
    acknowledgement. `forbidden` lists the requests for which the bot lacked access or permission.
    """

    def __init__(self, *, shards=1, check_limits=True, answer_deadline=3, remember=None):
        self.token = "loopback.bot.token"
        self.shards = shards
        self.session_start_limit = {
            "total": 1000,
            "remaining": 1000,
            "reset_after": 86_400_000,
            "max_concurrency": 1,
        }
        self.filesize_limit = 10 * MEBIBYTE
        self.check_limits = check_limits
        self.answer_deadline = answer_deadline
        self.clock_ahead = 0
        self.nonce_life = 180
        self.servers_locale = "en-US"
        self.refusals_acknowledge = False
        self.violations = []
        self.forbidden = []
        self.requests = deque(maxlen=remember)
        self.commands = []
        self.emoji = []
        self.guilds = []
        self.channels = {}
        self.users = {}
        self.refused_images = {}
        self.interactions = OrderedDict()
        self.faults = Faults()
        self.gateway = Gateway(self)
        self._remember = remember
        self._messages = OrderedDict()
        self._nonces = OrderedDict()
        self._uploads = OrderedDict()
        self._guilds_made = 0
        self.guild = self.add_guild()

    async def __aenter__(self):
        app = web.Application(client_max_size=512 * MEBIBYTE)
        app.router.add_route("*", PREFIX + "/{path:.*}", Rest(self).handle)
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_get(r"/attachments/{id:\d+}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url = f"http://{self.address}{PREFIX}"
        self.gateway_url = f"ws://{self.address}/gateway"
        return self

    async def __aexit__(self, *_):
        self.faults.lift()
        await self.gateway.disconnect()
        await self._runner.cleanup()
        # Even over another failure, since a refused request is its likely cause.
        assert not self.violations, "\n".join(self.violations)

    def add_guild(self, guild_id=None):
        """A server that has the bot. By default, servers fall on each shard in turn."""
        self._guilds_made += 1
        guild = Guild(guild_id or APPLICATION_ID + (self._guilds_made << 22))
        self.restore_guild(guild)
        return guild

    def add_commands_only_guild(self):
        """A server that has installed `applications.commands` alone. No event tells of it."""
        return Guild(new_id())

    def add_strange_guild(self):
        """A server that has installed nothing."""
        guild = Guild(new_id())
        guild.has_the_commands = False
        return guild

    def add_direct_messages(self, *, is_a_group=False):
        channel = DirectMessages(new_id(), is_a_group=is_a_group)
        self.channels[channel.id] = channel
        return channel

    def remove_guild(self, guild, *, outage=False):
        """The server removes the bot or, in an outage, only becomes unavailable."""
        event = {"id": str(guild.id)}
        if outage:
            guild.available = False
            event["unavailable"] = True
        else:
            self.guilds.remove(guild)
            guild.has_the_bot = False
        self.gateway.send(guild, "GUILD_DELETE", event)

    def restore_guild(self, guild):
        """The outage ends, or the server adds the bot again."""
        guild.available = guild.has_the_bot = True
        event = guild.payload()
        if guild in self.guilds:
            event["unavailable"] = False
        else:
            self.guilds.append(guild)
        self.gateway.send(guild, "GUILD_CREATE", event)

    def add_channel(self, guild=None, *, channel_id=None, name="table", denied=0, voice=False):
        kind = VoiceChannel if voice else Channel
        channel = kind(channel_id or new_id(), guild or self.guild, name, denied)
        self.channels[channel.id] = channel
        channel.guild.channels.append(channel)
        if channel.guild.has_the_bot:
            self.gateway.send(channel.guild, "CHANNEL_CREATE", channel.on_the_gateway())
        return channel

    def deny(self, channel, permissions):
        """Change what the bot is denied in a channel and its threads."""
        threads = (thread for thread in channel.guild.threads if thread.parent is channel)
        for each in (channel, *threads):
            each.denied = permissions
        self.gateway.send(channel.guild, "CHANNEL_UPDATE", channel.on_the_gateway())

    def add_thread(self, parent, *, private=False, archived=False):
        """The bot hears nothing of it while it is archived, or private and it is not let in."""
        thread = Thread(new_id(), parent, private=private, archived=archived)
        self.channels[thread.id] = thread
        parent.guild.threads.append(thread)
        self._announce(thread, "THREAD_CREATE")
        return thread

    def let_in(self, thread):
        thread.is_open_to_the_bot = True
        self._announce(thread, "THREAD_CREATE")

    def reopen(self, channel):
        if isinstance(channel, Thread) and channel.archived:
            channel.archived = False
            self._announce(channel, "THREAD_UPDATE")

    def _announce(self, thread, event):
        if thread.is_on_the_gateway:
            self.gateway.send(thread.guild, event, thread.payload())

    def add_user(self, name, channel, *, manager=False, user_id=None, locale="en-US", **traits):
        user = User(self, user_id or new_id(), name, channel, manager, locale, **traits)
        self.users[user.id] = user
        return user

    def delete_message(self, message):
        message.deleted = True
        self._messages.pop(message.id, None)
        message.channel.by_id.pop(message.id, None)
        message.channel.changes.notify()

    def show(self, message):
        """Take in a message that is new or has changed."""
        message.channel.by_id[message.id] = message
        message.channel.changes.notify()
        if forgotten := self._keep(self._messages, message.id, message):
            self.delete_message(forgotten)

    def note_nonce(self, nonce, message):
        if nonce is not None:
            self._keep(self._nonces, str(nonce), (message, time.monotonic()))

    def posted_with(self, nonce):
        message, at = self._nonces.get(str(nonce), (None, 0))
        return message if time.monotonic() - at < self.nonce_life else None

    def track(self, interaction):
        self._keep(self.interactions, interaction.token, interaction)

    def serve(self, upload):
        """Offer a user's file for download, and describe it as an attachment."""
        self._keep(self._uploads, upload.id, upload)
        url = f"http://{self.address}/attachments/{upload.id}?{urlencode(SIGNATURE)}"
        description = {"id": str(upload.id), "filename": upload.filename, "size": len(upload.data)}
        return description | {"url": url, "proxy_url": url}

    async def _download(self, request):
        upload = self._uploads.get(int(request.match_info["id"]))
        if upload is None or dict(request.query) != SIGNATURE:
            raise web.HTTPNotFound
        upload.downloads += 1
        return web.Response(body=upload.data)

    def _keep(self, recent, key, value):
        """Put a value last among the recent ones; return the one that this pushes out, if any."""
        recent[key] = value
        recent.move_to_end(key)
        if self._remember and len(recent) > self._remember:
            return recent.popitem(last=False)[1]
        return None
