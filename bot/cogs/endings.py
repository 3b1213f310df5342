"""Looking back: write-ups and epilogues."""

from functools import partial

from bot.cards.story.epilogue import epilogue_form
from bot.cards.story.notes import noted_card
from bot.cards.story.write_up import write_up_form, written_up_card
from bot.cogs.base import Cog
from bot.interactions.context import Context
from bot.interactions.router import on_submit, opens_form
from bot.storage import endings
from bot.storage.journal import Topic
from bot.ui.form import Form
from rules.actions.endings import WriteEpilogue, WriteUp
from rules.model.events import CharacterChanged, Noted, events_in
from rules.model.phrases import _
from rules.model.refusals import NotFound
from rules.model.state import Who


class EndingsCog(Cog):
    @opens_form("edit_write_up")
    async def write_up_form(self, context: Context, session: int) -> Form:
        context.dry_run(WriteUp(session=session))
        title = await context.look_up(endings.title_of, session=session)
        own = await _own_write_up(context, session)
        return write_up_form(
            context.game, context.player, session, title, own.note if own else None
        )

    @on_submit("edit_write_up")
    async def written_up(self, context: Context, session: int) -> None:
        own = await _own_write_up(context, session)
        write_up = WriteUp(
            session=session,
            title=context.typed["title"],
            summary=context.typed["summary"],
            title_was=await context.look_up(endings.title_of, session=session),
            key=own.key if own else None,
        )
        done = await context.read_journal(partial(written_up_card, session), Topic.SESSION, session)
        await context.play(write_up, done=done)

    @opens_form("edit_epilogue")
    async def epilogue_form(self, context: Context, character: int | None = None) -> Form:
        who = await _remembered(context, character)
        context.dry_run(WriteEpilogue(who=who))
        was = await context.look_up(endings.epilogue_of, character=who.character)
        return epilogue_form(context.game, who, was.note if was else None)

    @on_submit("edit_epilogue")
    async def epilogue_written(self, context: Context, character: int) -> None:
        text = context.typed["text"]
        epilogue = WriteEpilogue(who=await _remembered(context, character), text=text)
        await context.play(epilogue, done=noted_card() if text.strip() else None)


async def _own_write_up(context: Context, session: int) -> Noted | None:
    selves = context.game.selves(context.player)
    return await context.look_up(endings.own_write_up, session=session, selves=selves)


async def _remembered(context: Context, character: int | None) -> Who:
    """The character with this id, or else this player's latest."""
    game = context.game
    history = await context.look_up(endings.the_departed)
    if character is not None:
        history += await context.look_up(endings.about_retirement, character=character)
    cast = [(event.player, event.character) for event in events_in(history, CharacterChanged)]
    cast += [(player.id, player.in_play) for player in game.everyone if player.in_play]
    selves = game.selves(context.player)
    for player, sheet in reversed(cast):
        if sheet.id == character or (character is None and player in selves):
            return Who(player=player, character=sheet.id, name=sheet.name)
    raise NotFound(_("You have no character in this game."))
