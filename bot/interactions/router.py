"""The one router for buttons, menus and forms: from a `custom_id` to a cog's method.

A handler's parameters after `context` are filled from the control's arguments, by their types.
One method may handle several verbs, and be a slash command as well.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from types import MethodType
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

import discord
from discord import app_commands
from pydantic import Field, TypeAdapter, ValidationError

from bot.cards.refusal import refusal_card, typed_text_card
from bot.cards.story.endings import EndingCard
from bot.cards.subjects import card_at
from bot.discord_api.modals import submitted
from bot.interactions.context import Context
from bot.interactions.terms import check_is_current
from bot.ui.controls import LARGEST_NUMBER, Control, Press, UnknownControl
from bot.ui.form import Form, edited
from rules.model.refusals import Refusal

Role = Literal["press", "form", "submit"]
Method = TypeVar("Method", bound=Callable[..., Awaitable[object]])

_Number = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
_BOUNDED: dict[object, object] = {int: _Number, int | None: _Number | None}


def _marking(role: Role) -> Callable[[str], Callable[[Method], Method]]:
    def for_verb(verb: str) -> Callable[[Method], Method]:
        def mark(method: Method) -> Method:
            method.__dict__.setdefault("routes", []).append((role, verb))
            return method

        return mark

    return for_verb


on_press = _marking("press")
"""The method handles a button or menu."""
opens_form = _marking("form")
"""The method returns the form that a button opens."""
on_submit = _marking("submit")
"""The method handles that form, whose values are in `context.typed`."""


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:  # noqa: ANN401
    return TypeAdapter(annotation)


@dataclass(frozen=True)
class _Handler:
    method: Callable[..., Awaitable[Any]]

    @cached_property
    def _parameters(self) -> list[tuple[TypeAdapter[Any], bool]]:
        """Each parameter's type, and whether it is required."""
        hints = get_type_hints(self.method)
        return [
            (_adapter(_BOUNDED.get(hints[p.name], hints[p.name])), p.default is p.empty)
            for p in list(inspect.signature(self.method).parameters.values())[1:]
        ]

    def __call__(self, context: Context, arguments: tuple[str, ...]) -> Awaitable[Any]:
        parameters = self._parameters
        if not sum(required for _, required in parameters) <= len(arguments) <= len(parameters):
            raise UnknownControl
        try:
            values = [
                p.validate_python(a) for (p, _), a in zip(parameters, arguments, strict=False)
            ]
        except ValidationError:
            raise UnknownControl from None
        return self.method(context, *values)


def _function(member: Any) -> Any:  # noqa: ANN401
    """A class's member as it was written, before `command` wrapped it."""
    return inspect.unwrap(member.callback) if isinstance(member, app_commands.Command) else member


class Router:
    def __init__(self, cogs: Iterable[object]) -> None:
        self.handlers: dict[tuple[Role, str], _Handler] = {
            route: _Handler(MethodType(function, owner))
            for owner in (self, *cogs)
            for function in map(_function, vars(type(owner)).values())
            for route in getattr(function, "routes", ())
        }

    async def route(self, context: Context) -> None:
        data: Any = context.interaction.data
        sent = context.typed.fields = context.named(submitted(data))
        if (press := context.press) is None:
            raise UnknownControl
        verb, arguments = press.control
        if (
            (card := card_at(press.address))
            and card.is_lasting
            and not isinstance(card, EndingCard)
        ):
            await context.recall(card.number)
        if context.interaction.type is discord.InteractionType.modal_submit:
            await self._submit(context, press, sent)
        elif ("form", verb) in self.handlers:
            form = await self._form(context, press.control)
            if press.address:  # A lobby's forms belong to no card, and to no game.
                check_is_current(press, None, context.game)
            await context.open(form)
        else:
            await self._handler("press", verb)(context, (*arguments, *data.get("values", ())))

    async def _submit(self, context: Context, press: Press, sent: dict[str, str]) -> None:
        """Merge a form with the game and handle it. A refused one is saved as it was sent."""
        handler = self._handler("submit", press.control.verb)
        if not press.opening:
            raise UnknownControl
        context.relies_on_table = True
        context.typed.fields = (await self._form(context, press.control)).merged(
            sent, press.opening
        )
        try:
            await handler(context, press.control.arguments)
        finally:
            context.typed.fields = sent

    @on_press("reopen")
    async def reopen(self, context: Context, form_id: int) -> None:
        press, values = await context.kept(form_id)
        await context.load(press.game)
        try:
            form = await self._form(context, press.control)
            await context.open(form, edited(values, press.opening))
        except Refusal as refusal:
            await context.reply.in_private(refusal_card(refusal))
            await context.reply.in_private(typed_text_card(values))

    async def _form(self, context: Context, control: Control) -> Form:
        form: Form = await self._handler("form", control.verb)(context, control.arguments)
        return form

    def _handler(self, role: Role, verb: str) -> _Handler:
        if (handler := self.handlers.get((role, verb))) is None:
            raise UnknownControl
        return handler
