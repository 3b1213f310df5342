"""The one router for buttons, menus and forms: from a `custom_id` to a cog's method.

A handler's parameters after `context` are filled from the control's arguments, by their types.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

import discord
from pydantic import Field, TypeAdapter, ValidationError

from bot.cards.refusal import refusal_card, typed_text_card
from bot.cards.subjects import card_at
from bot.interactions.context import Context, Overtaken
from bot.interactions.terms import check_unstamped, lacks_terms
from bot.ui.controls import LARGEST_NUMBER, Control, Press, UnknownControl
from bot.ui.form import Form, edited
from rules.model.refusals import Refusal

Role = Literal["press", "form", "submit"]
Method = TypeVar("Method", bound=Callable[..., Awaitable[object]])

_Number = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


def _marking(role: Role) -> Callable[[str], Callable[[Method], Method]]:
    def for_verb(verb: str) -> Callable[[Method], Method]:
        def mark(method: Method) -> Method:
            method.__dict__["route"] = (role, verb)
            return method

        return mark

    return for_verb


on_press = _marking("press")
"""The method handles a button or menu."""
opens_form = _marking("form")
"""The method returns the form that a button opens."""
on_submit = _marking("submit")
"""The method handles that form, whose values are in `context.fields`."""


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:  # noqa: ANN401
    return TypeAdapter(annotation)


@dataclass(frozen=True)
class _Handler:
    method: Callable[..., Awaitable[Any]]

    @cached_property
    def _parameters(self) -> list[tuple[TypeAdapter[Any], bool]]:
        """Each one's type, and whether it is required."""
        hints = get_type_hints(self.method)
        return [
            (_adapter(_Number if hints[p.name] is int else hints[p.name]), p.default is p.empty)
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


class Router:
    def __init__(self, cogs: Iterable[object]) -> None:
        self.handlers: dict[tuple[Role, str], _Handler] = {
            method.route: _Handler(method)
            for owner in (self, *cogs)
            for name, _ in inspect.getmembers(type(owner), lambda member: hasattr(member, "route"))
            if (method := getattr(owner, name))
        }

    async def route(self, context: Context) -> None:
        data: Any = context.interaction.data
        press = context.press = Press.decode(data["custom_id"])
        await context.take_up_language()
        sent = {
            name: await context.without_ids(name, typed) for name, typed in context.fields.items()
        }
        while True:
            context.fields, context.checked_at_step = sent, None
            with suppress(Overtaken):
                return await self._dispatch(context, press, tuple(data.get("values", ())))

    async def _dispatch(self, context: Context, press: Press, chosen: tuple[str, ...]) -> None:
        verb, arguments = press.control.verb, press.control.arguments
        if (card := card_at(press.address)) and card.is_lasting:
            await context.recall(card.number)
        if context.interaction.type is discord.InteractionType.modal_submit:
            handler = self._handler("submit", verb)
            if press.opening:
                context.checked_at_step = (await context.table()).game.step
                now = await self._form(context, press.control)
                merged = now.merged(context.fields, press.opening)
                await self._submit(context, merged, handler(context, arguments))
            else:
                await handler(context, arguments)
        elif ("form", verb) in self.handlers:
            form = await self._form(context, press.control)
            await self._check_unstamped(context, press)
            context.check(await context.table())
            await context.open(form)
        else:
            handler = self._handler("press", verb)
            await self._check_unstamped(context, press)
            await handler(context, (*arguments, *chosen))

    @staticmethod
    async def _submit(context: Context, merged: dict[str, str], handling: Awaitable[None]) -> None:
        """If the form is refused it is kept as it was sent, which is what its opening describes."""
        sent, context.fields = context.fields, merged
        try:
            await handling
        finally:
            context.fields = sent

    @staticmethod
    async def _check_unstamped(context: Context, press: Press) -> None:
        card, message = context.audience.pressed, context.interaction.message
        if card and message and not press.terms:
            table = await context.table_if_any()
            if table and lacks_terms(card, press, table):
                context.checked_at_step = table.game.step
                await check_unstamped(context.services, card, press, message)

    @on_press("reopen")
    async def reopen(self, context: Context, form_id: int) -> None:
        press, values = await context.kept(form_id)
        context.game_id = press.game
        try:
            form = await self._form(context, press.control)
            await context.open(form, edited(values, press.opening))
        except Refusal as refusal:
            await context.reply_private(refusal_card(refusal))
            await context.reply_private(typed_text_card(values))

    async def _form(self, context: Context, control: Control) -> Form:
        form: Form = await self._handler("form", control.verb)(context, control.arguments)
        return form

    def _handler(self, role: Role, verb: str) -> _Handler:
        if (handler := self.handlers.get((role, verb))) is None:
            raise UnknownControl
        return handler
