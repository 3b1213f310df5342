"""One interaction, as a cog sees it: who acts, at which table, and the ways to answer."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.cards.live import LiveCard, Panel
from bot.cards.refusal import GameMoved, done_card
from bot.cards.subjects import card_at
from bot.cards.table.access import access_card
from bot.chronicle.recall import tellables_in
from bot.discord_api.channels import obstacle_in
from bot.discord_api.modals import submitted
from bot.discord_api.requests import Answer, RequestFailed
from bot.interactions.mentions import Mentions
from bot.interactions.presenter import Audience
from bot.interactions.reply import Reply
from bot.interactions.services import Services
from bot.interactions.terms import CardChanged, shows_other_terms
from bot.jobs.runner import Reader
from bot.locales import language
from bot.storage import look_ups
from bot.storage.files import StorageError
from bot.storage.journal import Topic
from bot.storage.unreadable import UnreadableGame
from bot.ui.card import Card
from bot.ui.controls import Control, Press, UnknownControl, does, key_for
from bot.ui.form import Form
from bot.ui.paging import page, to_send
from bot.ui.typed_input import read_number
from rules.actions.mistakes import Undo
from rules.actions.seats import Here
from rules.actions.step import Action, Step
from rules.engine import Attempt
from rules.model.base import NOBODY, find
from rules.model.dice import fair_dice
from rules.model.events import Entry
from rules.model.memory import recalling
from rules.model.phrases import _, spoken
from rules.model.refusals import NoGame, NotAllowed, OutOfDate, Refusal
from rules.model.state import Game, Moment, Result
from rules.play import play
from rules.store import Home, Outcome, Table

_PROSE_FIELDS = ("text", "story", "summary")
"""The names, in forms and commands alike, of the texts that keep a server's emoji."""


class Overtaken(Exception):
    """Another step came between a check of the game and the action that relied on it."""


class GivenUp(Exception):
    """Discord has told the player that this failed, so it must not happen now."""


class Context:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.interaction = interaction
        self.reply = Reply(interaction, services.images, services.lateness)
        self.press: Press | None = None
        self.fields = submitted(interaction.data or {})
        self.form: Control | None = None
        self.game_id = 0
        self.has_played = False
        self.checked_at_step: int | None = None
        self._recalled: Result | Moment | None = None
        self.manages_from_afar = False
        """Whether the game was reached from the server's list, by its host or a manager."""
        self._expectation: Callable[[Game], bool] | None = None

    @staticmethod
    def of(interaction: discord.Interaction) -> "Context":
        context: Context = interaction.extras["context"]
        return context

    @property
    def account(self) -> int:
        return self.interaction.user.id

    @property
    def player_name(self) -> str:
        return self.interaction.user.display_name

    @property
    def placeholder(self) -> str:
        """Stands in a dry run for text that is yet to be typed. No name clashes with it."""
        return str(self.interaction.id)

    @property
    def place(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def home(self) -> Home:
        return Home(self.interaction.guild_id or 0, self.place)

    @property
    def is_manager(self) -> bool:
        return self.manages_from_afar or self.interaction.permissions.manage_channels

    @property
    def room_for_a_file(self) -> int:
        return self.interaction.filesize_limit * 98 // 100  # The card travels with it.

    @property
    def audience(self) -> Audience:
        address = self.press.address if self.press and self.interaction.message else ""
        is_panel = address.startswith(Panel.kind)
        return Audience(self.place, self.interaction, self.reply, card_at(address), is_panel)

    def field(self, name: str) -> str:
        return self.fields.get(name, "")

    def chosen(self, menu: str) -> int:
        """The number chosen in a form's menu, or 0."""
        return read_number(self.field(menu) or "0")

    def keep_for(self, form: Control, **typed: str) -> None:
        """Should this command be refused, offer its text back in this form."""
        self.form, self.fields = form, typed

    def hand_back(self, text: str) -> None:
        """Should this command be refused, show its text again."""
        self.fields = {"text": text}

    async def keep(self, typed: Mapping[str, str]) -> int:
        """Hold on to some words while their writer is asked about them, and return their id."""
        kept, press = self.interaction.id, Press(self.game_id, "", does("narrate"))
        await self.services.saved_forms.save(
            kept, self.account, press, typed, self.services.clock()
        )
        return kept

    async def kept(self, kept: int) -> tuple[Press, dict[str, str]]:
        if (saved := await self.services.saved_forms.load(kept, self.account)) is None:
            raise OutOfDate(_("What you typed was kept for a day, and is gone now."))
        return saved

    async def table(self) -> Table:
        """The game that a control was made for, or else the one that this place plays."""
        wanted = self.game_id or (self.press.game if self.press else 0)
        parent = self._parent()
        if not (game_id := wanted or await self.game_here()):
            raise NoGame(_("There is no game in this channel yet."))
        table = await self.services.engine.table(game_id)
        if table.home.server != self.home.server:
            raise UnknownControl
        if table.home.channel not in (self.place, parent) and not self.manages_from_afar:
            raise GameMoved(table.home.channel) if table.game.removal else UnknownControl
        self.game_id = game_id
        if not self.manages_from_afar:
            spoken.set(language(table.game.settings.language))
        return (
            replace(table, game=recalling(table.game, self._recalled)) if self._recalled else table
        )

    async def take_up_language(self) -> None:
        """Speak as the game does that this is about, from the first word on."""
        with suppress(Refusal, StorageError):
            if game_id := (self.press and self.press.game) or await self.game_here():
                table = await self.services.engine.table(game_id)
                spoken.set(language(table.game.settings.language))

    async def recall(self, result: int) -> None:
        """From here on the game holds this result or moment, however long ago it was."""
        self._recalled = None
        table = await self.table()
        if table.game.tellable(result) is None:
            about = partial(look_ups.about_roll, game_id=table.id, roll=result)
            self._recalled = find(tellables_in(await self.services.jobs.look_up(about)), result)

    def thread_at(self, table: Table) -> tuple[str, str] | None:
        channel = self.interaction.channel
        is_aside = self._parent() == table.home.channel
        return (key_for(self.place), getattr(channel, "name", "")) if is_aside else None

    async def game_here(self) -> int | None:
        return await self.services.store.game_in(self.place, self._parent())

    async def table_if_any(self) -> Table | None:
        with suppress(NoGame, UnreadableGame):
            return await self.table()
        return None

    async def player(self, user: discord.abc.User | None = None) -> int:
        """A person's id in this game. It is `NOBODY` for one who has never played in it."""
        return (await self.table()).players.get(user.id if user else self.account, NOBODY)

    async def named_player(self, user: discord.abc.User | None) -> int | None:
        return await self.player(user) if user else None

    async def play(self, action: Action, *, done: Card | None = None) -> Outcome:
        """Commit an action, then show it. `done` is the actor's private answer."""
        table = await self.table()
        game_id, thread = table.id, self.thread_at(table)
        if self.reply.may_be_late and not self.interaction.message:
            await self.dry_run(action)  # A refusal is private, and the deferral would not be.
        attempt = Attempt(
            self.account,
            action,
            self.interaction.id,
            self.player_name,
            self.check,
            thread,
            self._recalled,
        )
        try:
            return await self.commit(
                game_id, partial(self.services.engine.attempt, game_id, attempt), done
            )
        except CardChanged:
            await self.dry_run(action)  # The rules' own refusal, if they have one, says more.
            raise

    async def commit(
        self, game_id: int, step: Callable[[], Awaitable[Outcome]], done: Card | None = None
    ) -> Outcome:
        async def committed() -> Outcome:
            await self.confirm_in_time(private=done is not None)
            outcome = await step()
            self.game_id, self.has_played = game_id, True
            return outcome

        audience = self.audience._replace(done=done)
        outcome = await self.services.presenter.play(game_id, committed, audience)
        spoken.set(language(outcome.game.settings.language))
        is_unanswered = not self.reply.has_spoken or (done and not audience.is_private)
        if is_unanswered and not self.reply.has_failed:
            await self.reply_private(done or done_card())
        if self.services.store.has_rumours and outcome.game.settings.gallery:
            await self.services.heralds.spread()
        return outcome

    def check(self, table: Table) -> None:
        """Raise unless this is still the game that the player was shown."""
        if self.checked_at_step not in (None, table.game.step):
            raise Overtaken
        if self.press and shows_other_terms(self.press, table):
            raise CardChanged
        if self._expectation and not self._expectation(table.game):
            raise CardChanged

    def expect(self, holds: Callable[[Game], bool]) -> None:
        """The action is played only on a game of which this still holds."""
        self._expectation = holds

    async def without_ids(self, field: str, text: str) -> str:
        if not Mentions.are_in(text):
            return text
        mentions = Mentions(self.interaction, self.services.channels, await self.table_if_any())
        return await mentions.named(text, is_prose=field in _PROSE_FIELDS)

    async def dry_run(self, action: Action) -> tuple[Game, Entry]:
        """Raise the refusal that an action would meet, before a player types or confirms."""
        table = await self.table()
        by = table.player_for(self.account)
        if isinstance(action, Undo):  # To be refused or not, any earlier state will do.
            action = action.but(before=action.before or table.game)
        return play(table.game, action, by=by, now=self.services.clock(), dice=fair_dice)

    async def step(self) -> Step:
        """The game through the rules' eyes. Nothing that is done to it is kept."""
        table = await self.table()
        return Step(table.game, await self.player(), self.services.clock(), fair_dice)

    async def seated_step(self) -> Step:
        """The same, but only for a seated player of a game that is still going."""
        await self.dry_run(Here())
        return await self.step()

    async def reply_private(self, card: Card) -> None:
        """Answer in private."""
        with suppress(RequestFailed):
            for part in to_send(card):
                await self.reply.send(part, self.game_id, private=True)

    async def reply_public(self, card: Card | LiveCard) -> None:
        """Answer in public."""
        if not self.has_played:
            await self.confirm_in_time(private=False)
        await self.services.presenter.post(await self.table(), card, self.audience)

    async def take_time(self, *, private: bool) -> None:
        """Show that the bot is working, before something slow."""
        await self.confirm_in_time(private=private)
        with suppress(RequestFailed):
            await self.reply.defer(private=private)

    async def confirm_in_time(self, *, private: bool) -> None:
        """Go on with a late interaction only if Discord still takes an acknowledgement of it."""
        if self.reply.may_be_late:
            try:
                await self.reply.defer(private=private)
            except RequestFailed:
                raise GivenUp from None

    async def read_journal(
        self, reader: Reader[Answer], topic: Topic, subject: int | None = None
    ) -> Answer:
        table = await self.table()
        return await self.services.jobs.read_journal(self.account, table, reader, topic, subject)

    async def settle_in(self) -> None:
        """Learn who can see a game's place, and say so if the bot cannot."""
        if parent := self._parent():
            await self.services.directory.note_parent(self.game_id, self.place, parent)
        if obstacle := obstacle_in(self.interaction):
            await self.reply_private(access_card(obstacle))

    async def send_file(self, card: Card, *, private: bool) -> None:
        try:
            await self.reply.send(card, self.game_id, private=private)
        except RequestFailed:
            raise NotAllowed(
                _(
                    "Discord did not take the file. Check that I may attach files here, and try "
                    "again."
                )
            ) from None

    async def show_page(self, card: Card, number: int = 1) -> None:
        """Show a page in private: in place, unless the message pressed is everyone's."""
        message = self.interaction.message
        if card.links:
            card = (await self.services.boards.of(self.game_id)).linked(card, await self.table())
        with suppress(RequestFailed):
            if message and message.flags.ephemeral:
                await self.reply.update(page(card, number), self.game_id)
            else:
                await self.reply.send(page(card, number), self.game_id, private=True)

    async def show_more(self, card: LiveCard) -> None:
        """Show this person what else they may do about a card."""
        table = await self.table()
        if (more := card.more(table, await self.player())) is None:
            raise OutOfDate(_("That card has closed, so there is no more to do about it."))
        await self.show_page(more)

    async def ask(self, question: Card, about: LiveCard) -> None:
        """Ask in private, on the terms that the card shows now."""
        table = await self.table()
        self.check(table)
        await self.show_page(about.in_private(question, table.game))

    async def open(self, form: Form, typed: Mapping[str, str] | None = None) -> None:
        """Open a form, with what was `typed` earlier in place of what it comes with."""
        form = form.opened(self.interaction.id).filled(typed or {})
        address, terms = (self.press.address, self.press.terms) if self.press else ("", "")
        press = Press(self.game_id, address, form.control, terms, form.opening)
        with suppress(RequestFailed):
            if not await self.reply.open(form, press):
                raise NotAllowed(_("I was too slow to open that form. Please ask for it again."))

    def _parent(self) -> int | None:
        channel = self.interaction.channel
        is_public_thread = isinstance(channel, discord.Thread) and not channel.is_private()
        return getattr(channel, "parent_id", None) if is_public_thread else None
