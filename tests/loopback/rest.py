"""The REST side, under /api/v10: the few routes that a bot of interactions uses."""

import json
import re
import time

from aiohttp import web

from tests.clients import thumbnails
from tests.limits import COMPONENTS_V2, check_request
from tests.loopback.channels import LOADING, Message, Thread
from tests.loopback.commands import registered, untranslated
from tests.loopback.faults import ApiError
from tests.loopback.identities import APPLICATION, BOT_ACCOUNT, new_id
from tests.loopback.interactions import Answer

PREFIX = "/api/v10"
ENTRY_POINT = 4

_SIGNED_UPLOAD = re.compile(r"https://\w+\.discordapp\.\w+/attachments/.*[?&]hm=")
_YES = ("1", "true", "True")
# discord.py wants exactly this content type, and takes a 429 without Via for a ban.
_HEADERS = {"Content-Type": "application/json", "Via": "1.1 google"}
# Without these, discord.py sends one request at a time on each route.
_ROOM_TO_SPARE = {
    "X-RateLimit-Limit": "1000",
    "X-RateLimit-Remaining": "999",
    "X-RateLimit-Reset-After": "1",
}


class Violation(ApiError):
    """A request that is the bot's mistake: refused, and recorded so that the test fails."""

    def __init__(self, cause, code=50035):
        super().__init__(400, code, cause)


class Rest:
    """Each route takes the body, the uploaded files and its part of the path, and returns JSON."""

    def __init__(self, discord):
        self._discord = discord
        webhook_message = r"/webhooks/\d+/([^/]+)/messages/(@original|\d+)"
        channel_message = r"/channels/(\d+)/messages/(\d+)"
        routes = {
            r"POST /interactions/\d+/([^/]+)/callback": self._answer,
            r"POST /webhooks/\d+/([^/]+)": self._follow_up,
            f"(GET|PATCH|DELETE) {webhook_message}": self._webhook_message,
            f"(GET|PATCH|DELETE) {channel_message}": self._channel_message,
            r"POST /channels/(\d+)/messages": self._post,
            r"GET /channels/(\d+)": lambda _body, _files, found: self._channel(found).payload(),
            r"GET /users/@me": lambda *_: BOT_ACCOUNT,
            r"GET (?:/oauth2)?/applications/@me": lambda *_: APPLICATION,
            r"GET /gateway/bot": self._gateway,
            r"GET /applications/\d+/commands": lambda *_: discord.commands,
            r"PUT /applications/\d+/commands": self._set_commands,
            r"GET /applications/\d+/emojis": lambda *_: {"items": discord.emoji},
            r"POST /applications/\d+/emojis": self._add_emoji,
        }
        self._routes = [(re.compile(pattern), route) for pattern, route in routes.items()]

    async def handle(self, request):
        discord, method, path = self._discord, request.method, request.path.removeprefix(PREFIX)
        try:
            body, files = await _read(request)
        except ConnectionError:  # The bot was killed in mid-request.
            return web.Response(status=400)
        discord.requests.append((method, path))
        try:
            self._check(method, path, body, files)
            await discord.faults.apply(method, path)
            self._authorize(request, path)
            result = self._route(f"{method} {path}", body, files)
            await discord.faults.travel()
        except ApiError as error:
            if isinstance(error, Violation):
                discord.violations.append(str(error))
            return web.Response(status=error.status, body=_encode(error.body), headers=_HEADERS)
        is_listing = method == "GET" and path.endswith("/commands")
        if is_listing and request.query.get("with_localizations") not in _YES:
            result = [untranslated(command) for command in result]
        unwanted = path.endswith("/callback") and request.query.get("with_response") not in _YES
        if result is None or unwanted:
            return web.Response(status=204)
        headers = _HEADERS | _ROOM_TO_SPARE if path.startswith("/channels") else _HEADERS
        return web.Response(body=_encode(result), headers=headers)

    def _check(self, method, path, body, files):
        if any(len(data) > self._discord.filesize_limit for data in files.values()):
            raise Violation(f"{method} {path}: a file is larger than the filesize limit")
        if refused := self._discord.refused_images:
            for address in refused.keys() & thumbnails(body):
                self._note_refusal(path)
                raise ApiError(400, refused[address], "That image cannot be used")
        if self._discord.check_limits:
            if any(map(_SIGNED_UPLOAD.match, thumbnails(body))):
                raise Violation(f"{method} {path}: a signed link to an upload will expire")
            try:
                check_request(method, path, body)
            except AssertionError as error:
                raise Violation(str(error)) from None

    def _note_refusal(self, path):
        if self._discord.refusals_acknowledge and path.endswith("/callback"):
            self._unanswered(path.split("/")[-2]).is_acknowledged = True

    def _authorize(self, request, path):
        if path.startswith(("/interactions/", "/webhooks/")):
            return
        if request.headers.get("Authorization") != f"Bot {self._discord.token}":
            raise ApiError(401, 0, "401: Unauthorized")

    def _route(self, request_line, body, files):
        for pattern, route in self._routes:
            if match := pattern.fullmatch(request_line):
                return route(body, files, *match.groups())
        raise Violation(f"{request_line}: the loopback Discord has no such route")

    def _gateway(self, *_):
        discord = self._discord
        return {
            "url": discord.gateway_url,
            "shards": discord.shards,
            "session_start_limit": discord.session_start_limit,
        }

    def _set_commands(self, commands, _):
        sent = {(each["name"], each.get("type")) for each in commands}
        for old in self._discord.commands:
            if old.get("type") == ENTRY_POINT and (old["name"], ENTRY_POINT) not in sent:
                raise ApiError(400, 50240, "You cannot remove this app's Entry Point command")
        self._discord.commands = [registered(each) for each in commands]
        return self._discord.commands

    def _add_emoji(self, body, _):
        if any(emoji["name"] == body["name"] for emoji in self._discord.emoji):
            raise Violation(f"the emoji {body['name']} is uploaded twice")
        self._discord.emoji.append({"id": str(new_id()), "name": body["name"], "animated": False})
        return self._discord.emoji[-1]

    def _answer(self, body, files, token):
        interaction = self._unanswered(token)
        answer, data, message = Answer(body["type"]), body.get("data") or {}, None
        if not interaction.allows(answer):
            raise Violation(f"{answer.name} cannot answer {interaction}")
        if interaction.is_a_choice and answer is Answer.MESSAGE and self._discord.check_limits:
            raise Violation(f"{interaction} is answered with no update, so its menu sticks")
        if answer is Answer.FORM:
            interaction.user.phone.form_as_shown(data)
        if answer in (Answer.MESSAGE, Answer.DEFERRED_MESSAGE):
            message = self._create(interaction.channel, data, files, interaction.user)
            message.flags |= LOADING if answer is Answer.DEFERRED_MESSAGE else 0
        elif answer is Answer.EDIT:
            message = self._edit(interaction.source, data, files)
        elif answer is Answer.DEFERRED_EDIT:
            message = interaction.source
        interaction.record(answer, data, message)
        return _callback_result(interaction)

    def _unanswered(self, token):
        interaction, deadline = self._discord.interactions.get(token), self._discord.answer_deadline
        if interaction and interaction.is_acknowledged:
            interaction.repeated_answers += 1
            interaction.channel.changes.notify()
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or (deadline and time.perf_counter() - interaction.sent_at > deadline):
            raise ApiError(404, 10062, "Unknown interaction")
        return interaction

    def _answered(self, token):
        interaction = self._discord.interactions.get(token)
        if not interaction or not interaction.is_acknowledged:
            raise ApiError(404, 10015, "Unknown Webhook")
        return interaction

    def _follow_up(self, body, files, token):
        interaction = self._answered(token)
        original = interaction.message
        if original and original.loading and not original.deleted:
            # Discord fills in the placeholder, which keeps its privacy and pings nobody.
            return self._edit(original, body, files).payload()
        if len(interaction.followups) >= 5 and not interaction.channel.has_the_commands:
            raise Violation(f"a sixth follow-up to {interaction}", code=40094)
        message = self._create(interaction.channel, body, files, interaction.user)
        interaction.followups.append(message)
        return message.payload()

    def _webhook_message(self, body, files, method, token, message_id):
        interaction = self._answered(token)
        if message_id == "@original":  # After a new-message answer, not the pressed message.
            return self._access(method, interaction.message, body, files)
        own = {each.id: each for each in (interaction.message, *interaction.followups) if each}
        return self._access(method, own.get(int(message_id)), body, files)

    def _post(self, body, files, channel_id):
        channel, nonce = self._channel(channel_id, to_post=True), body.get("nonce")
        if body.get("enforce_nonce") and (earlier := self._discord.posted_with(nonce)):
            return earlier.payload()
        self._discord.reopen(channel)
        message = self._create(channel, body, files)
        self._discord.note_nonce(nonce, message)
        return message.payload()

    def _channel_message(self, body, files, method, channel_id, message_id):
        channel = self._channel(channel_id)
        if method == "PATCH" and isinstance(channel, Thread) and channel.archived:
            raise ApiError(400, 50083, "Thread is archived")
        message = channel.by_id.get(int(message_id))
        return self._access(method, None if message and message.ephemeral else message, body, files)

    def _channel(self, channel_id, *, to_post=False):
        if (channel := self._discord.channels.get(int(channel_id))) is None:
            raise ApiError(404, 10003, "Unknown Channel")
        if code := channel.refusal(to_post=to_post):
            self._discord.forbidden.append((channel.name, code))
            raise ApiError(403, code, "Missing Access or Permissions")
        return channel

    def _access(self, method, message, body, files):
        _require_existing(message)
        if method == "DELETE":
            self._discord.delete_message(message)
            return None
        return (self._edit(message, body, files) if method == "PATCH" else message).payload()

    def _create(self, channel, body, files, user=None):
        message = Message(channel, body, files, user)
        self._discord.show(message)
        return message

    def _edit(self, message, body, files):
        _require_existing(message)
        if message.flags & COMPONENTS_V2 and (body.get("content") or body.get("embeds")):
            raise Violation(f"content or embeds in an edit of the Components V2 {message}")
        message.write(body, files)
        self._discord.show(message)
        return message


def _require_existing(message):
    if message is None or message.deleted:
        raise ApiError(404, 10008, "Unknown Message")


def _callback_result(interaction):
    summary = {"id": str(interaction.id), "type": interaction.kind}
    resource = {"type": interaction.answer}
    if message := interaction.message:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = message.loading
        summary["response_message_ephemeral"] = message.ephemeral
    if interaction.answer in (Answer.MESSAGE, Answer.EDIT):
        resource["message"] = message.payload()
    return {"interaction": summary, "resource": resource}


async def _read(request):
    if not request.headers.get("Content-Type", "").startswith("multipart/"):
        return json.loads(await request.read() or "null"), {}
    files = {}
    async for part in await request.multipart():
        files[part.filename] = bytes(await part.read())
    return json.loads(files.pop(None)), files  # payload_json is the one part without a filename.


def _encode(body):
    return json.dumps(body).encode()
