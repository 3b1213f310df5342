"""One interaction, as a cog sees it: who acts, at which table, and how to play there."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.cards.live import LiveCard, Panel
from bot.cards.refusal import GameMoved
from bot.cards.subjects import card_at
from bot.cards.table.access import access_card
from bot.chronicle.recall import tellables_in
from bot.delivery.delivery import Origin
from bot.discord_api.access import manages_the_place
from bot.discord_api.places import home_of, public_parent
from bot.discord_api.reply import Reply
from bot.discord_api.requests import Answer, RequestFailed
from bot.interactions.companions import answers_to
from bot.interactions.mentions import Mentions
from bot.interactions.services import Services
from bot.interactions.terms import CardChanged, check_is_current
from bot.interactions.typed import Typed
from bot.jobs.runner import Reader
from bot.locales import language
from bot.storage import look_ups
from bot.storage.files import StorageError
from bot.storage.journal import Topic
from bot.storage.saved_forms import KEPT_FOR_EACH
from bot.ui.card import Card
from bot.ui.controls import Press, UnknownControl, WrongPlace, does, key_for
from bot.ui.form import Form
from rules.actions.mistakes import Undo
from rules.actions.seats import Here
from rules.actions.step import Action, Step, check_seated
from rules.actions.story import thread_named
from rules.engine import Attempt
from rules.model.base import NOBODY, find
from rules.model.dice import fair_dice
from rules.model.events import Entry
from rules.model.memory import recalling
from rules.model.phrases import _, spoken
from rules.model.refusals import NoGame, NotAllowed, OutOfDate, Refusal
from rules.model.state import Game, Moment, Result
from rules.play import play
from rules.store import Outcome, Table


class Context:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self._services = services
        self.interaction = interaction
        self.account, self.player_name = interaction.user.id, interaction.user.display_name
        self.home = home_of(interaction)
        self.place = self.home.channel
        self.reply = Reply(interaction, services.images, services.lateness, services.timing)
        self.typed = Typed({})
        self.mentions = Mentions(interaction, services.channels)
        self.press = _press_in(interaction)
        self.has_played = False
        self.is_anonymous = False
        """Whether nothing public may answer it, since an answer shows who asked."""
        self.is_from_afar = False
        """Whether the game was reached from the server's list, in another channel."""
        self.manages_from_afar = False
        """Whether the person who reached it so is its host, or a manager of its channel."""
        self.relies_on_table = False
        """Whether any step since the table was loaded makes the handler start over."""
        self.loaded: Table | Refusal | StorageError = NoGame()
        """The table, or why there is none."""
        self._recalled: Result | Moment | None = None

    @staticmethod
    def of(interaction: discord.Interaction) -> "Context":
        context: Context = interaction.extras["context"]
        return context

    async def load(self, game_id: int = 0) -> None:
        """Read the game that a control was made for, or else the one that this place plays.

        A handler that needs no game can run without one, so only `table` raises the failure.
        """
        self._recalled = None
        try:
            self.loaded = await self._load(game_id or (self.press.game if self.press else 0))
            self.reply.game_id = self.loaded.id
        except (Refusal, StorageError) as failure:
            self.loaded = failure

    async def _load(self, wanted: int) -> Table:
        if not (game_id := wanted or await self.game_here()):
            raise NoGame(_("There is no game in this channel yet."))
        table = await self._services.engine.table(game_id)
        if table.home.server != self.home.server:
            raise WrongPlace
        if not self.is_from_afar:
            spoken.set(language(table.game.settings.language))
            if table.home.channel not in (self.place, public_parent(self.interaction.channel)):
                raise GameMoved(table.home.channel) if table.game.removal else WrongPlace
        return table

    async def game_here(self) -> int | None:
        parent = public_parent(self.interaction.channel)
        return await self._services.store.game_in(self.place, parent)

    async def recall(self, result: int) -> None:
        """Load a past result or moment from the journal into this context's copy of the game."""
        if self.game.tellable(result) is None and not find(self.game.scenes, result):
            past = tellables_in(await self.look_up(look_ups.about_roll, roll=result))
            self._recalled = find(past, result)
            self.loaded = replace(self.table, game=recalling(self.game, self._recalled))

    @property
    def table(self) -> Table:
        if isinstance(self.loaded, Table):
            return self.loaded
        raise self.loaded

    @property
    def table_if_any(self) -> Table | None:
        return self.loaded if isinstance(self.loaded, Table) else None

    @property
    def is_in_a_lobby(self) -> bool:
        """Whether this is a server's channel with no game."""
        return isinstance(self.loaded, NoGame) and self.home.is_in_a_server

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def player(self) -> int:
        """This person's id in the game. It is `NOBODY` for one who has never played in it."""
        return self.table.players.get(self.account, NOBODY)

    def player_of(self, user: discord.abc.User | None) -> int | None:
        return self.table.players.get(user.id, NOBODY) if user else None

    @property
    def is_manager(self) -> bool:
        return self.manages_from_afar or manages_the_place(self.interaction)

    def check_is_in_a_server(self) -> None:
        if not self.home.is_in_a_server:
            raise NotAllowed(
                _(
                    "Outside a server, games share no list, gallery or news, and cannot be moved. "
                    "To take one to a server, use /poolaris game export here and /poolaris game "
                    "import there."
                )
            )

    @property
    def thread(self) -> tuple[str, str] | None:
        """The key and name of this place, if it is a thread of the game's channel."""
        channel = self.interaction.channel
        is_aside = public_parent(channel) == self.table.home.channel
        return (key_for(self.place), getattr(channel, "name", "")) if is_aside else None

    @property
    def placeholder(self) -> str:
        """A unique name that stands in, during a dry run, for text that is yet to be typed."""
        return str(self.interaction.id)

    @property
    def origin(self) -> Origin:
        address = self.press.address if self.press and self.interaction.message else ""
        return Origin(self.reply, card_at(address), address.startswith(Panel.kind))

    def named(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Options or form fields, with each mention in their texts turned into a name."""
        return {
            name: self.mentions.named(name, v, self.table_if_any) if isinstance(v, str) else v
            for name, v in given.items()
        }

    async def play(self, action: Action, *, done: Card | None = None) -> Outcome:
        """Commit an action, then show it. `done` is the actor's private answer."""
        table, engine = self.table, self._services.engine
        # A refusal is private, and a deferral would not be. Nor is it worth any look-up.
        if self.mentions.unknown or (self.reply.may_be_late and not self.interaction.message):
            self.dry_run(action)
        await self.mentions.look_up()
        await self.reply.confirm_in_time(private=done is not None)
        step = table.game.step if self.relies_on_table else None
        attempt = Attempt(
            self.account,
            action,
            key=self.interaction.id,
            player_name=self.player_name,
            place=0 if self.is_from_afar else self.place,
            precondition=partial(check_is_current, self.press, step),
            thread=self.thread,
            recalled=self._recalled,
        )
        try:
            outcome = await engine.attempt(table.id, attempt)
        except CardChanged:
            now = await engine.table(table.id)
            self.loaded = replace(now, game=recalling(now.game, self._recalled))
            self.dry_run(action)  # The rules' own refusal, if they have one, says more.
            raise
        await self.show(outcome, done)
        return outcome

    async def show(self, outcome: Outcome, done: Card | None = None) -> None:
        self.loaded, self.reply.game_id, self.has_played = outcome.table, outcome.table.id, True
        spoken.set(language(outcome.game.settings.language))
        answers = await answers_to(outcome, self._services.engine, self._services.jobs)
        self.loaded = (answers or [outcome])[-1].table
        await self._services.delivery.show(outcome, self.origin, done, answers)

    def dry_run(self, action: Action) -> tuple[Game, Entry]:
        """Raise the refusal that an action would meet, before a player types or confirms."""
        if isinstance(action, Undo):  # To be refused or not, any earlier state will do.
            action = action.but(before=action.before or self.game)
        by = self.table.player_for(self.account)
        thread, now = self.thread and thread_named(*self.thread, by), self._services.clock()
        return play(self.game, action, by=by, now=now, dice=fair_dice, thread=thread)

    def step(self) -> Step:
        """A scratch `Step` for this person, to ask the rules with. It is never committed."""
        return Step(self.game, self.player, self._services.clock(), fair_dice)

    def seated_step(self) -> Step:
        """A scratch step, refused unless this person has a seat and the game is running."""
        self.dry_run(Here())
        return self.step()

    def hosts_step(self) -> Step:
        """Like `seated_step`, but a host with no seat is allowed too."""
        is_organiser = self.game.is_organiser(self.player) and not self.game.ended
        return self.step() if is_organiser else self.seated_step()

    def writers_step(self) -> Step:
        """Like `seated_step`, but the game may have ended."""
        check_seated(self.game, self.player)
        return self.step()

    async def post(self, card: Card | LiveCard) -> None:
        """Answer in public."""
        if not self.has_played:
            await self.reply.confirm_in_time(private=False)
        await self._services.delivery.post(self.table, card, self.reply)

    async def show_page(self, card: Card, number: int = 1) -> None:
        if card.links:
            card = (await self._services.delivery.cache.of(self.table.id)).with_links(card)
        await self.reply.show_page(card, number)

    async def show_more(self, card: LiveCard) -> None:
        """Show this person what else they may do about a card."""
        more = card.more(self.table, self.player, with_commands=self.reply.place.is_reply_only)
        if more is None:
            raise OutOfDate(_("That card has closed, so there is no more to do about it."))
        await self.show_page(more)

    async def ask(self, question: Card, about: LiveCard) -> None:
        """Ask in private, on the terms that the card shows now."""
        check_is_current(self.press, None, self.game)
        await self.show_page(about.in_private(question, self.game))

    async def open(self, form: Form, typed: Mapping[str, str] | None = None) -> None:
        """Open a form, with what was `typed` earlier in place of what it comes with."""
        await self.mentions.look_up()
        form = form.opened(self.interaction.id).filled(typed or {})
        address, terms = (self.press.address, self.press.terms) if self.press else ("", "")
        press = Press(self.reply.game_id, address, form.control, terms, form.opening)
        with suppress(RequestFailed):
            if not await self.reply.open(form, press):
                raise NotAllowed(_("I was too slow to open that form. Please ask for it again."))

    async def note_place(self, *, is_new: bool = True) -> None:
        """Record who can see a game's thread, and say so if the bot can only reply here.

        A place that lacks the bot is told once, since play there needs nothing mended.
        """
        if parent := public_parent(self.interaction.channel):
            await self._services.store.note_parent(self.table.id, self.place, parent)
        place = self.reply.place
        if place.obstacle and (is_new or not place.lacks_the_bot):
            await self.reply.in_private(access_card(place.obstacle))

    async def keep(self, typed: Mapping[str, str]) -> int:
        """Save typed text while its writer answers a question. Return its id for `kept`."""
        await self.mentions.look_up()
        services, press = self._services, Press(self.table.id, "", does("narrate"))
        await services.saved_forms.save(
            self.interaction.id, self.account, press, typed, services.clock()
        )
        return self.interaction.id

    async def kept(self, kept: int) -> tuple[Press, dict[str, str]]:
        if (saved := await self._services.saved_forms.load(kept, self.account)) is None:
            raise OutOfDate(
                _(
                    "What you typed is gone now: I keep your latest {most} texts, for a day.",
                    most=KEPT_FOR_EACH,
                )
            )
        return saved

    async def look_up(self, query: Callable[..., Answer], **about: object) -> Answer:
        """Run a small query of `bot.storage`, such as those in `look_ups`, on this game."""
        return await self._services.jobs.look_up(partial(query, game_id=self.table.id, **about))

    async def read_journal(
        self, reader: Reader[Answer], topic: Topic, subject: int | None = None
    ) -> Answer:
        jobs = self._services.jobs
        return await jobs.read_journal(self.account, self.table, reader, topic, subject)


def _press_in(interaction: discord.Interaction) -> Press | None:
    data: Any = interaction.data or {}
    with suppress(UnknownControl):
        return Press.decode(data.get("custom_id", ""))
    return None
