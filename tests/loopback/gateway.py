"""The websocket side: one session a shard, which can be resumed."""

import asyncio
import contextlib
import json
from collections import deque

from aiohttp import WSMsgType, web

from tests.loopback.identities import APPLICATION, BOT_ACCOUNT, new_id
from tests.loopback.waiting import Changes

HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, AUTHENTICATION_FAILED = 4000, 4004
REPLAYABLE_EVENTS = 1000


class Session:
    """One shard's numbered events. The latest are kept, to be replayed when it resumes."""

    def __init__(self, login, outbox):
        self.id = str(new_id())
        self.login = login
        self.outbox = outbox
        self.has_guilds = False
        self._sequence = 0
        self._recent = deque(maxlen=REPLAYABLE_EVENTS)

    def send(self, event, data):
        self._sequence += 1
        encoded = data if isinstance(data, str) else json.dumps(data)
        frame = f'{{"op":0,"t":"{event}","s":{self._sequence},"d":{encoded}}}'
        self._recent.append((self._sequence, frame))
        if self.outbox:
            self.outbox.put_nowait(frame)

    def resume(self, outbox, last_seen):
        self.outbox = outbox
        for sequence, frame in self._recent:
            if sequence > (last_seen or 0):
                outbox.put_nowait(frame)
        self.send("RESUMED", {})


class Gateway:
    """Counts `logins` and `resumes`. An event for a shard that has no session is lost."""

    def __init__(self, discord):
        self.logins = self.resumes = 0
        self.changes = Changes()
        self._discord = discord
        self._shard_count = 1
        self._sessions = {}
        self._sockets = set()

    def send(self, guild, event, data):
        """Send an event, as a dict or as JSON, to the shard that holds this server."""
        if session := self._sessions.get(self._shard_of(guild)):
            session.send(event, data)

    def is_ready(self, after_login=0):
        """Whether every shard has logged in, later than that login, and been sent its servers."""
        sessions = map(self._sessions.get, range(self._shard_count))
        return all(each and each.has_guilds and each.login > after_login for each in sessions)

    def fall_silent(self):
        """The connections are dead, though the bot does not know it yet."""
        for session in self._sessions.values():
            session.outbox = None

    async def disconnect(self, code=UNKNOWN_ERROR, *, resumable=True):
        """Close every connection. The bot resumes if it may, and otherwise logs in again."""
        if not resumable:
            self._sessions.clear()
        await asyncio.gather(*(socket.close(code=code) for socket in self._sockets))

    async def handle(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        outbox = asyncio.Queue()
        writer = asyncio.create_task(_write(outbox, socket))
        self._sockets.add(socket)
        outbox.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41250}}))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(frame.json(), socket, outbox)
        finally:
            writer.cancel()
            self._sockets.discard(socket)
            for session in self._sessions.values():
                if session.outbox is outbox:
                    session.outbox = None
        return socket

    async def _receive(self, frame, socket, outbox):
        operation, data = frame["op"], frame.get("d")
        if operation == HEARTBEAT:
            outbox.put_nowait(json.dumps({"op": HEARTBEAT_ACK}))
        elif operation in (IDENTIFY, RESUME) and data["token"] != self._discord.token:
            await socket.close(code=AUTHENTICATION_FAILED)
        elif operation == IDENTIFY:
            await self._identify(data, outbox)
        elif operation == RESUME:
            self._resume(data, outbox)

    async def _identify(self, data, outbox):
        shard, self._shard_count = data.get("shard") or (0, 1)
        self.logins += 1
        self._discord.session_start_limit["remaining"] -= 1
        session = self._sessions[shard] = Session(self.logins, outbox)
        guilds = [each for each in self._discord.guilds if self._shard_of(each) == shard]
        ready = {
            "v": 10,
            "user": BOT_ACCOUNT,
            "application": APPLICATION,
            "session_id": session.id,
            "resume_gateway_url": self._discord.gateway_url,
            "shard": [shard, self._shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.send("READY", ready)
        for guild in guilds:
            if guild.available:
                session.send("GUILD_CREATE", guild.payload() | {"unavailable": False})
        await outbox.join()
        session.has_guilds = True
        self.changes.notify()

    def _resume(self, data, outbox):
        for session in self._sessions.values():
            if session.id == data["session_id"]:
                session.resume(outbox, data["seq"])
                self.resumes += 1
                self.changes.notify()
                return
        outbox.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))

    def _shard_of(self, guild):
        """Direct messages go to the first."""
        return (guild.id >> 22) % self._shard_count if guild else 0


async def _write(outbox, socket):
    while True:
        frame = await outbox.get()
        with contextlib.suppress(ConnectionError):
            await socket.send_str(frame)
        outbox.task_done()
