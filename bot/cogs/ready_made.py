"""The quick start: a ready-made knight."""

from typing import NamedTuple

import discord
from discord import app_commands

from bot.cards.character.ready_made import picked_card, ready_made_card
from bot.cogs.base import CHARACTER_GROUP, Cog, command
from bot.cogs.completion import Choices, choices
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.lore.knights import Knight, free_knights, knights
from bot.storage.look_ups import the_dead
from rules.actions.characters import CreateCharacter
from rules.model.base import NOBODY
from rules.model.names import IfMissing, fold, match
from rules.model.phrases import N_, _
from rules.model.refusals import BadText, NotFound
from rules.model.text import Name

_KNIGHT = IfMissing(
    N_("That knight is no longer on offer."), N_("No ready-made knight is called “{typed}”.")
)


class _Named(NamedTuple):
    id: int
    name: Name


def _label(knight: Knight) -> str:
    return f"{knight.name} · {knight.epithet}"


def _knight(number: int) -> Knight:
    if not 0 <= number < len(knights()):
        raise NotFound(_(_KNIGHT.gone))
    return knights()[number]


async def _free(context: Context) -> list[Knight]:
    return free_knights(context.game, await context.look_up(the_dead))


async def _unplayed(interaction: discord.Interaction, typed: str) -> Choices:
    context = Context.of(interaction)
    free = await _free(context) if context.table_if_any else knights()
    return choices([(_label(k), k.name) for k in free if fold(typed) in fold(_label(k))])


class ReadyMadeCog(Cog):
    group = CHARACTER_GROUP

    @command(_("Take a ready-made knight, and play at once"), name=_("Leave it out to browse"))
    @app_commands.autocomplete(name=_unplayed)
    async def pick(self, context: Context, name: str = "") -> None:
        if not name:
            await self.browse(context)
            return
        named = [_Named(n, Name(text=k.name, by=NOBODY)) for n, k in enumerate(knights())]
        await self.picked(context, match(named, name.partition(" · ")[0], _KNIGHT).id)

    @on_press("ready_made")
    async def browse(self, context: Context) -> None:
        await _show_picker(context)

    @on_press("view_knight")
    async def view(self, context: Context, number: int) -> None:
        await _show_picker(context, _knight(number))

    @on_press("pick")
    async def picked(self, context: Context, number: int) -> None:
        knight = _knight(number)
        if knight not in await _free(context):
            await _show_picker(context, knight)
            return
        create = CreateCharacter(
            name=knight.name,
            story=knight.story,
            traits=knight.traits,
            player_name=context.player_name,
        )
        done = picked_card(knight) if context.reply.is_on_private_message else None
        try:
            await context.play(create, done=done)
        except BadText:
            await context.load()  # Someone may have taken the knight at the same moment.
            if knight in await _free(context):
                raise
            await _show_picker(context, knight)


async def _show_picker(context: Context, shown: Knight | None = None) -> None:
    context.dry_run(CreateCharacter(name=context.placeholder, player_name=context.player_name))
    if not (free := await _free(context)):
        raise NotFound(_("Every ready-made knight is in this story. Create a character instead."))
    await context.show_page(ready_made_card(free, shown))
