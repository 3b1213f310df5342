"""One command, press or form on its way to the bot, and all that the bot says to it."""

import json
import time
from enum import IntEnum

from tests.loopback.identities import APPLICATION_ID, new_id
from tests.loopback.waiting import TIMEOUT

COMMAND, PRESS, AUTOCOMPLETE, SUBMISSION = 2, 3, 4, 5


class Answer(IntEnum):
    """The kinds of first answer, by Discord's callback type."""

    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_EDIT = 6
    EDIT = 7
    CHOICES = 8
    FORM = 9


class Interaction:
    """Sent as it is made. Await it for the first answer, or don't, to make a race.

    `source` is the message pressed, `message` the one that the first answer made or edited, and
    `data` that answer's body: a form, say, or the choices. Times are from `time.perf_counter`.
    """

    def __init__(self, user, kind, data, source=None):
        self.id = new_id() + (user.discord.clock_ahead * 1000 << 22)
        self.token = f"interaction-token-{self.id}"
        self.user, self.channel, self.kind, self.source = user, user.channel, kind, source
        self.answer = self.data = self.message = self.answered_at = None
        self.is_a_choice = "values" in data
        self.followups = []
        self.is_acknowledged = False
        self.repeated_answers = 0
        if kind == COMMAND:
            user.discord.reopen(self.channel)
        self._event = json.dumps(self._payload(data))
        user.discord.track(self)
        self.sent_at = time.perf_counter()
        self.redeliver()

    def __await__(self):
        return self.answered().__await__()

    def __repr__(self):
        data = json.loads(self._event)["data"]
        subject = data.get("custom_id") or data["options"]
        return f"<{self.user.name}'s {subject}, answered with {self.answer!r}>"

    @property
    def latency(self):
        return self.answered_at - self.sent_at

    def redeliver(self):
        """Send the very same event again, as the gateway sometimes does."""
        self.user.discord.gateway.send(self.channel.guild, "INTERACTION_CREATE", self._event)

    async def answered(self, timeout=TIMEOUT):
        await self._until(lambda: self.answer, timeout, "an answer")
        return self

    async def reply(self, timeout=TIMEOUT):
        """The message that the first answer made or edited, once it has stopped "thinking"."""
        await self._until(lambda: self.message and not self.message.loading, timeout, "a reply")
        return self.message

    async def followup(self, index=0, timeout=TIMEOUT):
        await self._until(lambda: len(self.followups) > index, timeout, "a follow-up")
        return self.followups[index]

    def allows(self, answer):
        if self.kind == AUTOCOMPLETE or answer is Answer.CHOICES:
            return self.kind == AUTOCOMPLETE and answer is Answer.CHOICES
        if answer in (Answer.EDIT, Answer.DEFERRED_EDIT):
            return self.source is not None
        return not (answer is Answer.FORM and self.kind == SUBMISSION)

    def record(self, answer, data, message):
        self.answered_at, self.is_acknowledged = time.perf_counter(), True
        self.answer, self.data, self.message = answer, data, message
        self.channel.changes.notify()

    def _until(self, condition, timeout, what):
        return self.channel.changes.until(condition, timeout, lambda: f"{what} to {self}")

    def _whereabouts(self):
        if (guild := self.channel.guild) is None:
            return {"user": self.user.payload()["user"]}
        locale = self.user.discord.servers_locale
        return {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": locale, "features": []},
            "guild_locale": locale,
            "member": self.user.payload(),
        }

    def _payload(self, data):
        payload = {
            "id": str(self.id),
            "application_id": str(APPLICATION_ID),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "context": self.channel.context,
            "locale": self.user.locale,
            "authorizing_integration_owners": {"0": str(self.channel.guild.id)}
            if self.channel.has_the_commands
            else {"1": str(self.channel.installer)},
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload(),
            **self._whereabouts(),
            "app_permissions": str(self.channel.app_permissions),
            "attachment_size_limit": self.user.discord.filesize_limit,
            "data": data,
        }
        return payload | {"message": self.source.payload()} if self.source else payload
