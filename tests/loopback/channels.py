"""Servers, their channels, and the messages that the bot has left in them."""

import re

from tests.limits import BUTTON, COMPONENTS_V2, TEXT_DISPLAY, walk
from tests.loopback.identities import APPLICATION, BOT_ACCOUNT, LONG_AGO, account, member, new_id
from tests.loopback.waiting import TIMEOUT, Changes

EPHEMERAL, LOADING = 1 << 6, 1 << 7
INVITE_PERMISSIONS = 274877959168
VIEW, SEND, CONNECT, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 20, 1 << 38
EMBED_LINKS, ATTACH_FILES, MENTION_EVERYONE = 1 << 14, 1 << 15, 1 << 17
EVERYONES_PERMISSIONS = INVITE_PERMISSIONS | CONNECT
OBFUSCATED = 1 << 17
MISSING_ACCESS, MISSING_PERMISSIONS = 50001, 50013


class Guild:
    """A server. While it is not `available`, the gateway names it but sends nothing more.

    One that lacks the bot may still have its commands, and then sends only interactions. In one
    that lacks both, a command takes its user's own install.
    """

    def __init__(self, guild_id):
        self.id = guild_id
        self.channels = []
        self.threads = []
        self.available = True
        self.has_the_bot = False
        self.has_the_commands = True
        self.system_channel = None

    def payload(self):
        everyone = {"id": str(self.id), "name": "@everyone"}
        return {
            "id": str(self.id),
            "name": "Loopback",
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "owner_id": APPLICATION["owner"]["id"],
            "member_count": 1,
            "members": [member(BOT_ACCOUNT)],
            "roles": [everyone | {"permissions": str(EVERYONES_PERMISSIONS)}],
            "channels": [channel.on_the_gateway() for channel in self.channels],
            "threads": [thread.payload() for thread in self.threads if thread.is_on_the_gateway],
        }


class Channel:
    """A text channel, in which an overwrite denies the bot the permissions in `denied`."""

    kind, needs, context = 0, VIEW, 0

    def __init__(self, channel_id, guild, name="table", denied=0):
        self.id = channel_id
        self.guild = guild
        self.name = name
        self.denied = denied
        self.installer = None
        self.by_id = {}
        self.changes = Changes()

    @property
    def app_permissions(self):
        return 0 if self.denied & VIEW else EVERYONES_PERMISSIONS & ~self.denied

    @property
    def has_the_commands(self):
        return bool(self.guild and self.guild.has_the_commands)

    @property
    def messages(self):
        """Oldest first, private ones included."""
        return list(self.by_id.values())

    @property
    def text(self):
        return "\n".join(message.text for message in self.by_id.values())

    async def until(self, condition, timeout=TIMEOUT):
        """Wait until `condition()` holds, testing it after each change here; return its value."""
        return await self.changes.until(
            condition, timeout, lambda: f"a condition; the last messages are {self.messages[-5:]}"
        )

    async def wait_for(self, wanted, timeout=TIMEOUT):
        """The newest message that holds this text, or satisfies this predicate, once one does."""
        matches = wanted if callable(wanted) else lambda message: wanted in message.text
        return await self.until(
            lambda: next(filter(matches, reversed(self.by_id.values())), None), timeout
        )

    def refusal(self, *, to_post):
        """The code with which Discord refuses the bot a request about it, if it does."""
        if not self.guild.has_the_bot or self.needs & ~self.app_permissions:
            return MISSING_ACCESS
        sending = SEND_IN_THREADS if isinstance(self, Thread) else SEND
        return MISSING_PERMISSIONS if to_post and self.denied & sending else None

    def payload(self):
        """As an interaction gives it, which is never obfuscated."""
        ids = {"id": str(self.id), "guild_id": str(self.guild.id)}
        return {**ids, "type": self.kind, "name": self.name, "position": 0}

    def on_the_gateway(self):
        if self.denied & VIEW:
            hidden = {"name": "___hidden___", "flags": OBFUSCATED}
            return self.payload() | hidden | _denying(self.guild.id, 0, VIEW)
        return self.payload() | (_denying(BOT_ACCOUNT["id"], 1, self.denied) if self.denied else {})


def _denying(whom, kind, permissions):
    overwrite = {"id": str(whom), "type": kind, "allow": "0", "deny": str(permissions)}
    return {"permission_overwrites": [overwrite]}


class VoiceChannel(Channel):
    kind, needs = 2, VIEW | CONNECT

    def payload(self):
        return super().payload() | {"bitrate": 64000, "user_limit": 0}


class DirectMessages(Channel):
    """With the bot, or else a group's. It has no server, and takes no request of the bot's."""

    def __init__(self, channel_id, *, is_a_group):
        super().__init__(channel_id, None, "friends" if is_a_group else None)
        self.kind, self.context = (3, 2) if is_a_group else (1, 1)

    @property
    def app_permissions(self):
        return EMBED_LINKS | ATTACH_FILES | MENTION_EVERYONE

    def refusal(self, *, to_post):
        return MISSING_ACCESS

    def payload(self):
        return {"id": str(self.id), "type": self.kind, "name": self.name, "recipients": []}


class Thread(Channel):
    """It has its channel's permissions. A post or a command in it ends its being `archived`."""

    def __init__(self, thread_id, parent, *, private=False, archived=False):
        super().__init__(thread_id, parent.guild, "aside", parent.denied)
        self.parent = parent
        self.kind = 12 if private else 11
        self.is_open_to_the_bot = not private
        self.archived = archived

    @property
    def is_on_the_gateway(self):
        return not (self.archived or self.refusal(to_post=False))

    def refusal(self, *, to_post):
        return super().refusal(to_post=to_post) if self.is_open_to_the_bot else MISSING_ACCESS

    def payload(self):
        metadata = {"auto_archive_duration": 60, "archive_timestamp": LONG_AGO}
        return super().payload() | {
            "parent_id": str(self.parent.id),
            "owner_id": APPLICATION["owner"]["id"],
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": metadata | {"archived": self.archived},
        }


class Message:
    """A message as it stands now: edits change it in place.

    `user` is whose interaction it answers, or None if it was sent through the channel. `pinged`
    holds the ids of the users whom it notified, which no later edit changes.
    """

    def __init__(self, channel, body, files, user=None):
        self.id = new_id()
        self.channel = channel
        self.user = user
        self.flags = (body.get("flags") or 0) & EPHEMERAL
        if user and not (user.may_use_external_apps or channel.has_the_commands):
            self.flags = EPHEMERAL
        self.content = ""
        self.components = []
        self.files = {}
        self.deleted = False
        self.writes = 0
        self.write(body, files)
        self.pinged = self.mentioned

    def __repr__(self):
        privacy = "private" if self.ephemeral else "public"
        return f"<{privacy} message {self.text!r} {self.labels}>"

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        """Whether this is still the "thinking" placeholder of a deferred reply."""
        return bool(self.flags & LOADING)

    @property
    def text(self):
        displays = [each["content"] for each in self.find(TEXT_DISPLAY)]
        return "\n".join(filter(None, [self.content, *displays]))

    @property
    def mentioned(self):
        """The ids of the users for whom it is highlighted. Each edit decides that anew."""
        allowed = map(int, (self.allowed_mentions or {}).get("users") or ())
        return {each for each in allowed if re.search(f"<@!?{each}>", self.text)}

    @property
    def labels(self):
        """The labels of its buttons, disabled ones included."""
        return [button.get("label") for button in self.find(BUTTON)]

    def find(self, *types):
        return [component for component in walk(self.components) if component["type"] in types]

    def write(self, body, files):
        self.writes += 1
        self.flags = self.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        self.content = body.get("content", self.content) or ""
        self.components = body.get("components", self.components) or []
        self.allowed_mentions = body.get("allowed_mentions")
        if "attachments" in body:
            known = self.files | files
            names = [each.get("filename") for each in body["attachments"] or ()]
            self.files = {name: known[name] for name in names if name in known}

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT_ACCOUNT,
            "timestamp": LONG_AGO,
            "flags": self.flags,
            "content": self.content,
            "mentions": [account(each, "someone") for each in self.mentioned],
            "components": self.components,
            "attachments": [
                {"id": str(self.id + n), "filename": name, "size": len(data)}
                | dict.fromkeys(("url", "proxy_url"), f"attachment://{name}")
                for n, (name, data) in enumerate(self.files.items())
            ],
        }
