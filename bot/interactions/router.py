"""The one router for buttons, menus and forms: from a `custom_id` to a cog's method.

A handler's parameters after `context` are filled from the control's arguments, by their types.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

import discord
from pydantic import Field, TypeAdapter, ValidationError

from bot.cards.refusal import refusal_card, typed_text_card
from bot.interactions.context import Context
from bot.ui.controls import LARGEST_NUMBER, Control, Press, UnknownControl
from bot.ui.form import Form
from rules.model.phrases import _
from rules.model.refusals import OutOfDate, Refusal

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


@dataclass(frozen=True)
class _Handler:
    method: Callable[..., Awaitable[Any]]
    parameters: list[TypeAdapter[Any]]
    required: int

    @classmethod
    def of(cls, method: Callable[..., Awaitable[Any]]) -> "_Handler":
        hints = get_type_hints(method)
        parameters = list(inspect.signature(method).parameters.values())[1:]
        types = [_Number if hints[p.name] is int else hints[p.name] for p in parameters]
        required = sum(parameter.default is parameter.empty for parameter in parameters)
        return cls(method, [TypeAdapter(annotation) for annotation in types], required)

    def __call__(self, context: Context, arguments: tuple[str, ...]) -> Awaitable[Any]:
        if not self.required <= len(arguments) <= len(self.parameters):
            raise UnknownControl
        try:
            values = [
                p.validate_python(a) for p, a in zip(self.parameters, arguments, strict=False)
            ]
        except ValidationError:
            raise UnknownControl from None
        return self.method(context, *values)


class Router:
    def __init__(self, cogs: Iterable[object]) -> None:
        self.handlers: dict[tuple[Role, str], _Handler] = {
            method.route: _Handler.of(method)
            for owner in (self, *cogs)
            for name, _ in inspect.getmembers(type(owner), lambda member: hasattr(member, "route"))
            if (method := getattr(owner, name))
        }

    async def route(self, context: Context) -> None:
        data: Any = context.interaction.data
        context.press = Press.decode(data["custom_id"])
        verb, arguments = context.press.control.verb, context.press.control.arguments
        if context.interaction.type is discord.InteractionType.modal_submit:
            await self._handler("submit", verb)(context, arguments)
        elif ("form", verb) in self.handlers:
            await context.open(await self._form(context, context.press.control))
        else:
            await self._handler("press", verb)(context, (*arguments, *data.get("values", ())))

    @on_press("reopen")
    async def reopen(self, context: Context, form_id: int) -> None:
        saved = await context.services.saved_forms.load(form_id, context.account)
        if saved is None:
            raise OutOfDate(_("What you typed was kept for a day, and is gone now."))
        press, values = saved
        context.game_id = press.game
        try:
            await context.open((await self._form(context, press.control)).filled(values))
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
