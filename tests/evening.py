"""An evening on a simulated Discord: the real bot and a real database, with scripted dice."""

import asyncio
import re
import sqlite3
from collections import defaultdict, deque
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import discord
import simcord

from bot.app import create_bot
from bot.storage.schema import migrate
from bot.ui.controls import Press
from rules.model.base import find
from rules.model.quorum import awaited
from tests.clients import Phone
from tests.limits import check_request, walk

VEGA = "Driven by love +2\nStarlight sword +1\nWinter's oath +3\nThe grey mare +2"
"""The published example: these cost 16, and leave a Pool of 4."""


class Verb(NamedTuple):
    name: str
    last_arguments: tuple[str, ...]

    def is_of(self, custom_id):
        verb, arguments = Press.decode(custom_id).control
        last = arguments[len(arguments) - len(self.last_arguments) :]
        return (verb, last) == self


def verb(name, *last_arguments):
    """Names a button or a menu in any language, wherever its English label would do."""
    return Verb(name, tuple(map(str, last_arguments)))


LEND, ACCEPT, VETO = (verb("vote", choice) for choice in ("lend", "accept", "veto"))


class ScriptedDice:
    """Rolls what it is told to, and otherwise fails with 3s."""

    def __init__(self):
        self.throws = deque()

    def will_show(self, *faces):
        """The next throw begins with these faces."""
        self.throws.append(faces)

    def __call__(self, count):
        faces = self.throws.popleft() if self.throws else ()
        return [*faces, *[3] * count][:count]


class Tongue:
    """What the people at an evening speak. The tests stay in English, whatever is on the screen."""

    code = None

    def read(self, shown):
        return shown

    def type(self, english):
        return english

    def shows(self, english):
        """One whole message of the catalog, as it is on the screen."""
        return english


class Message:
    """A message as it stands now."""

    def __init__(self, evening, stored):
        self.handle = simcord.ResponseMessage(evening.env, stored)
        self.stored = stored
        self._backend = evening.env.backend
        self._tongue = evening.tongue
        self.id = stored.id
        self.private = self.handle.ephemeral

    @property
    def parts(self):
        return list(walk(self._tongue.read(self.stored.components)))

    @property
    def raw(self):
        blocks = (part["content"] for part in self.parts if "content" in part)
        return self._tongue.read(self.stored.content) or "\n".join(blocks)

    @property
    def text(self):
        """What a player reads: escapes resolved, mentions as @Name, and emoji as :name:."""
        raw = re.sub(r"(?<!\\)<(:\w+:)\d+>", r"\1", self.raw)
        named = re.sub(r"(?<!\\)<@(\d+)>", lambda m: f"@{self._name(m[1])}", raw)
        return re.sub(r"\\(.)", r"\1", named)

    @property
    def buttons(self):
        return [part["label"] for part in self.parts if part["type"] == 2]

    @property
    def menus(self):
        return {part["placeholder"]: part for part in self.parts if part["type"] == 3}

    @property
    def pinged(self):
        assert not self.stored.mention_everyone
        assert not self.stored.ping_role_ids
        return {self._name(account) for account in self.stored.ping_user_ids}

    @property
    def called(self):
        """Whom the ping that came with this card fetched."""
        messages = self._backend.messages[self.stored.channel_id]
        after = next((message for key, message in messages.items() if key > self.id), None)
        return {self._name(account) for account in after.ping_user_ids} if after else set()

    @property
    def files(self):
        return {a["filename"]: self._backend.cdn.get(a["url"]) for a in self.stored.attachments}

    @property
    def controls(self):
        return [part["custom_id"] for part in self.parts if "custom_id" in part]

    def options(self, menu):
        return [option["label"] for option in self.menus[menu]["options"]]

    @property
    def next_page(self):
        """The label that turns the page, if there is one. It has no verb of its own."""
        label = self._tongue.shows("Next")
        return label if label in self.buttons else None

    def custom_ids(self, button):
        """Of the buttons that have this verb or label."""
        buttons = [part for part in self.parts if part["type"] == 2 and "custom_id" in part]
        if isinstance(button, Verb):
            return [part["custom_id"] for part in buttons if button.is_of(part["custom_id"])]
        return [part["custom_id"] for part in buttons if part["label"] == button]

    def custom_id(self, button):
        return self.custom_ids(button)[0]

    def _name(self, account):
        return self._backend.get_user(int(account)).name


@dataclass
class Answer:
    """Everything that one interaction brought about."""

    result: simcord.InteractionResult
    messages: list[Message]
    changed_a_game: bool
    shown_form: dict | None = None

    @property
    def public(self):
        return [message for message in self.messages if not message.private]

    @property
    def card(self):
        """The last message, not counting calls, or a private aside after a public card."""
        cards = [message for message in self.messages if not message.stored.content]
        return ([message for message in cards if not message.private] or cards)[-1]

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def pinged(self):
        return set().union(*(message.pinged for message in self.public))

    @property
    def refusal(self):
        """The text of an answer that was private and changed nothing."""
        assert not self.changed_a_game, self.text
        assert self.messages
        assert not self.public, self.text
        return self.text

    @property
    def form(self):
        assert self.result.modal, self.text
        fields = (label["component"] for label in self.shown_form["components"])
        return {field["custom_id"]: field for field in fields}


class Person:
    def __init__(self, evening, actor, channel):
        self.evening, self.actor, self.channel = evening, actor, channel
        self.id = actor.id
        self._phone = evening.phones[actor.id]

    def at(self, channel):
        return Person(self.evening, self.actor, channel)

    async def run(self, command, **options):
        options = {k: v.actor if isinstance(v, Person) else v for k, v in options.items()}
        options = self.evening.tongue.type(options)
        slash = self.actor.slash(self.channel, f"poolaris {command}", **options)
        return await self.observe(slash)

    async def complete(self, command, option, typed=""):
        return await self.actor.autocomplete(self.channel, f"poolaris {command}", option, typed)

    async def press(self, button, on=None):
        """Press a button, by its verb or label, on a message: by default the latest that has it."""
        message = on or self._latest(lambda m: m.custom_ids(button), button)
        assert len(message.custom_ids(button)) == 1, (button, message.buttons, message.controls)
        click = self.actor.click(message.handle, custom_id=message.custom_id(button))
        return await self.observe(click)

    async def more(self, card):
        """What is behind a card's More."""
        return (await self.press(verb("more"), card)).card

    async def press_behind(self, button, card):
        return await self.press(button, await self.more(card))

    async def choose_behind(self, menu, option, card):
        return await self.choose(menu, option, await self.more(card))

    async def fill_behind(self, button, card, **typed):
        return await self.fill(button, await self.more(card), **typed)

    async def confirm(self, button, on, yes=None):
        """Press a button that asks first, and say yes, by default with the same label."""
        question = await self.press(button, on)
        assert question.card.custom_ids(verb("cancel")), question.refusal
        return await self.press(yes or button, question.card)

    async def go_to_the_door(self, failure):
        """Hold one's own failure deadly. Returns the door's card."""
        panel = await self.more(failure)
        return (await self.confirm(verb("deadly"), panel, yes=verb("court_death"))).card

    async def press_as_it_was(self, custom_id, on):
        """Press a button that an edit has replaced, as a client that has yet to see the edit."""
        if custom_id in on.controls:
            return await self.observe(self.actor.click(on.handle, custom_id=custom_id))
        button = {"type": 2, "style": 1, "label": "Stale", "custom_id": custom_id}
        on.stored.components = [*on.stored.components, stale := {"type": 1, "components": [button]}]
        answer = await self.press("Stale", on)
        on.stored.components = [part for part in on.stored.components if part is not stale]
        return answer

    async def choose(self, menu, option, on=None):
        """The menu is a verb or how its placeholder begins, and the option is a number that is
        its value or how its label begins."""

        def is_the_menu(part):
            if isinstance(menu, Verb):
                return menu.is_of(part["custom_id"])
            return part["placeholder"].startswith(menu)

        def is_the_option(choice):
            if isinstance(option, int):
                return choice["value"] == str(option)
            return choice["label"].startswith(option)

        def found(message):
            return [
                (part["custom_id"], choice["value"])
                for part in message.parts
                if part["type"] == 3 and is_the_menu(part)
                for choice in part["options"]
                if is_the_option(choice)
            ]

        message = on or self._latest(found, f"{menu}: {option}")
        custom_id, value = found(message)[0]
        select = self.actor.select(message.handle, [value], custom_id=custom_id)
        answer = await self.evening.observe(select)
        assert answer.result.response.id == message.id, "with no update, the menu sticks"
        return answer

    async def submit(self, opened, **typed):
        """Send a form. Fields that are not given keep what the form came with."""
        values = {}
        for name, field in opened.form.items():
            if "options" not in field:
                values[name] = self.evening.tongue.type(typed.pop(name, field.get("value") or ""))
            elif name in typed:
                label = typed.pop(name)
                values[name] = [
                    next(o["value"] for o in field["options"] if o["label"].startswith(label))
                ]
            else:
                values[name] = [o["value"] for o in field["options"] if o.get("default")]
        assert not typed
        return await self.evening.observe(self.actor.submit_modal(opened.result, values))

    async def fill(self, button, on=None, **typed):
        return await self.submit(await self.press(button, on), **typed)

    async def create(self, name, traits=VEGA, story="", ready=True):
        made = await self.submit(
            await self.run("character create"), name=name, story=story, traits=traits
        )
        if ready:
            await self.press(verb("ready"), made.card)
        return made.card

    async def say(self, text):
        return await self.actor.send(self.channel, self.evening.tongue.type(text))

    async def use_post(self, menu, post):
        return await self.observe(self.actor.context_menu(self.channel, menu, post))

    async def book(self, form="markdown", **options):
        (content,) = (await self.run("chronicle", format=form, **options)).card.files.values()
        return content if form == "epub" else content.decode()

    async def every_page(self, card):
        """The text of a card and of each page after it."""
        texts = [card.text]
        while card.next_page:
            card = (await self.press(card.next_page, card)).card
            texts.append(card.text)
        return "\n".join(texts)

    async def last_page(self):
        """Of the latest message."""
        page = self.evening.messages(self.channel, self)[-1]
        while page.next_page:
            page = (await self.press(page.next_page, page)).card
        return page

    async def end_session(self):
        await self.run("session end")
        return await self.press(verb("end_session"))

    async def claim(self, character):
        await self.choose(verb("claim_seat"), character)
        return await self.press(verb("claimed_seat"))

    async def pool(self):
        return int(re.search(r"\*\*Pool: (\d+)\*\*", (await self.run("sheet")).text)[1])

    async def set_pool(self, pool):
        await self.run("game adjust", reason="to set the scene", to=pool)

    async def roll(self, *faces, gamble=0, **intention):
        """Declare, let the others accept, and cast. Returns the result card."""
        card = (await self.run("declare", gamble=gamble, **intention)).card
        for voter in await self._yet_to_vote(card):
            await voter.at(self.channel).press(ACCEPT, card)
        if card.custom_ids(verb("give")):
            await self.evening.wait(120)
        self.evening.dice.will_show(*faces)
        return (await self.press(verb("cast"), card)).card

    async def observe(self, interaction):
        answer = await self.evening.observe(interaction)
        if answer.result.modal:
            shown = self._phone.form_as_shown(answer.result.modal)
            answer.shown_form = self.evening.tongue.read(shown)
        return answer

    async def _yet_to_vote(self, card):
        if not card.custom_ids(ACCEPT):
            return []
        accept = Press.decode(card.custom_id(ACCEPT))
        table = await self.evening.env.bot.services.engine.table(accept.game)
        conflict = find(table.game.conflicts, int(accept.control.arguments[0]))
        seated = {table.players.get(person.id): person for person in self.evening.people.values()}
        return [seated[player] for player in awaited(table.game, conflict)]

    def _latest(self, has, wanted):
        for message in reversed(self.evening.messages(self.channel, self)):
            if has(message):
                return message
        raise AssertionError(f"no message has {wanted}")


class InPrivate:
    """simcord's user in their direct messages, with a member's way of using a command."""

    def __init__(self, user):
        self._user = user

    def __getattr__(self, name):
        return getattr(self._user, name)

    def slash(self, _channel, name, /, **options):
        return self._user.slash(name, **options)


class Simulation(simcord.Env):
    """simcord alone says when the bot is idle, but its actors have no setting for how it looks.

    A look is costly, and it would take one at each of the bot's queries, or else every 50 ms.
    """

    _parked = frozenset()

    async def _settle_internal(self, *, idle=None, **options):
        if options.get("dispatch"):
            await self._let_new_tasks_run()
        await super()._settle_internal(idle=0.01, **options)
        self._parked = asyncio.all_tasks()

    async def _let_new_tasks_run(self):
        while started := asyncio.all_tasks() - self._parked - {asyncio.current_task()}:
            _done, waiting = await asyncio.wait(started, timeout=0.05)
            if waiting:
                return


@cache
def _empty_database():
    with TemporaryDirectory() as folder:
        migrate(path := Path(folder, "empty.db"))
        return path.read_bytes()


class Evening:
    def __init__(self, database, tongue=None):
        self.database = database
        if not database.exists():
            database.write_bytes(_empty_database())
        self.tongue = tongue or Tongue()
        self.dice = ScriptedDice()
        self.people = {}
        self.phones = defaultdict(Phone)
        self._skipped = timedelta()
        self._checked = 0
        self._reader = None
        self._without_the_bot = []
        self.env = Simulation(self._new_bot(), settle_timeout=15)

    async def __aenter__(self):
        await self.env.start()
        self.server = self.env.create_guild("The North")
        self.channel = self.server.create_text_channel("the-ice")
        await self.env.settle()
        return self

    async def __aexit__(self, *failure):
        await self.stop_the_bot()
        await self.env.shutdown()
        if failure[0] is None:
            self._check_payloads()
            self.env.raise_errors()

    def _new_bot(self):
        bot = create_bot(self.database, dice=self.dice, clock=self.now)
        bot.services.forced_language = self.tongue.code
        return bot

    def now(self):
        return self.env.now() + self._skipped

    async def wait(self, seconds):
        """Let time pass. The bot's timers run through the last minute of it."""
        lived = min(seconds, 60)
        self._skipped += timedelta(seconds=seconds - lived)
        await self.env.advance_time(lived)

    async def restart(self):
        await self.stop_the_bot()
        servers = self.env.backend.guilds  # simcord would put the bot in all of them.
        unseen = {key: servers.pop(key) for key in self._without_the_bot}
        await self.env.restart_bot(self._new_bot())
        servers.update(unseen)

    def person(self, name, *, manager=False, channel=None):
        channel = channel or self.channel
        server = channel.guild
        rights = discord.Permissions(manage_channels=True)
        roles = [server.create_role("Managers", permissions=rights)] if manager else []
        actor = server.add_member(self.env.create_user(name), roles=roles)
        self.people[name] = Person(self, actor, channel)
        return self.people[name]

    def alone(self, name):
        """Someone in their direct messages with the bot."""
        user = self.env.create_user(name)
        self.people[name] = Person(self, InPrivate(user), user.dm_channel)
        return self.people[name]

    async def thread(self, name, *, parent=None, private=False):
        parent = parent or self.channel
        backend = self.env.backend
        kind = 12 if private else 11
        thread = backend.create_thread(
            parent.id, self.tongue.type(name), backend.bot_user.id, type=kind
        )
        for person in self.people.values() if private else ():
            backend.add_thread_member(thread.id, person.id)
        await self.env.settle()
        return next(handle for handle in parent.threads if handle.id == thread.id)

    async def muted_channel(self, person=None):
        """A channel in which this person, or else the bot, may not post."""
        muted = person.actor if person else self.env.bot.user
        silence = discord.PermissionOverwrite(send_messages=False)
        channel = self.server.create_text_channel("hush", overwrites={muted: silence})
        await self.env.settle()
        return channel

    async def hidden_channel(self, name, *viewers):
        """One that only these people and the bot can see."""
        may = discord.PermissionOverwrite(view_channel=True)
        overwrites = {self.server.default_role: discord.PermissionOverwrite(view_channel=False)}
        overwrites |= {self.env.bot.user: may} | {viewer.actor: may for viewer in viewers}
        channel = self.server.create_text_channel(name, overwrites=overwrites)
        await self.env.settle()
        return channel

    async def new_channel(self, name):
        channel = self.server.create_text_channel(name)
        await self.env.settle()
        return channel

    async def commands_only_channel(self):
        """In a server that has the bot's commands but not the bot, so that no event tells of it."""
        backend = self.env.backend
        listeners, backend.subscribers = backend.subscribers, []
        channel = self.env.create_guild("The Wilds").create_text_channel("camp")
        backend.subscribers = listeners
        self._without_the_bot.append(channel.guild.id)
        return channel

    async def delete_channel(self, channel):
        self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    def messages(self, channel=None, viewer=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        return [Message(self, m) for m in stored if m.visible_to(viewer.id if viewer else None)]

    def requests(self, since=0, *, to="/channels/"):
        return [
            request for request in self.env.http_requests[since:] if request.path.startswith(to)
        ]

    def times_pinged(self, person):
        """Counted as they were posted, since a live table's pings are deleted."""
        posted = (r.json or {} for r in self.env.http_requests if r.method == "POST")
        texts = (body.get("data", body).get("content") or "" for body in posted)
        return sum(f"<@{person.id}>" in text for text in texts)

    def fail(self, method="PATCH", path="*", *, status=500, code=0, times=None):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def refuse_emoji(self):
        self.fail("POST", "/applications/*/emojis", status=403)

    def recover(self):
        self.env.backend.faults.clear()

    async def table(self, channel=None):
        services = self.env.bot.services
        game_id = await services.store.game_in((channel or self.channel).id, None)
        return await services.engine.table(game_id)

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as connection:
            return connection.execute(sql, parameters).fetchall()

    async def observe(self, interaction):
        def every_message():
            return {i: m for kept in self.env.backend.messages.values() for i, m in kept.items()}

        before, games_before = set(every_message()), self._every_game()
        result = await interaction
        self._check_payloads()
        new = [Message(self, m) for i, m in sorted(every_message().items()) if i not in before]
        if not new and result.response and result.response.ephemeral:
            new = [Message(self, every_message()[result.response.id])]
        return Answer(result, new, self._every_game() != games_before)

    def _every_game(self):
        self._reader = self._reader or sqlite3.connect(
            f"{self.database.as_uri()}?mode=ro", uri=True
        )
        return self._reader.execute("SELECT game, CAST(body AS BLOB) FROM snapshots").fetchall()

    async def stop_the_bot(self):
        """The bot's own connection must be the last to close, as it is for a host."""
        if reader := self._reader:
            self._reader = None
            reader.close()
        await self.env.bot.close()

    def _check_payloads(self):
        requests = self.env.backend.http_requests
        for request in requests[self._checked :]:
            check_request(request.method, request.path, request.json)
        self._checked = len(requests)
