"""Finding the result that some words are meant for, and asking where that is not plain."""

from collections.abc import Mapping

from bot.cards.result.questions import post_used_card, replace_or_add, which_result
from bot.chronicle.recall import tellables_in
from bot.interactions.context import Context
from bot.storage import look_ups
from rules.actions.narration import Narrate, UsePost, plainly_meant, tellable_by
from rules.model.state import Moment, Result
from rules.model.text import Narration

Words = Mapping[str, str]
"""A narration's `text`. One from a post also has a `key`, and a `persona` that may be empty."""


async def readings(context: Context) -> tuple[list[Result | Moment], Result | Moment | None]:
    """The recent results that this player may tell, and the one that they plainly mean."""
    step = context.writers_step()
    game, thread = step.game, context.thread
    recent = await context.look_up(look_ups.recent_rolls)
    past = [each for each in tellables_in(recent) if not game.tellable(each.id)]
    tellable = tellable_by(
        game, step.by, sorted([*past, *game.results, *game.moments], key=lambda r: r.id)
    )

    def is_here(result: Result | Moment) -> bool:
        if result.place:
            return result.place == context.place
        return (result.thread and result.thread.key) == (thread and thread[0])

    return tellable, plainly_meant(game, step.by, tellable, is_here)


async def place(context: Context, words: Words) -> None:
    text = words["text"]
    Narration.write(text, context.player)
    tellable, meant = await readings(context)
    if meant:
        await context.recall(meant.id)
        await tell(context, words, meant)
    elif len(tellable) == 1 and tellable[0].narration:
        await context.show_page(replace_or_add(await context.keep(words), text, tellable[0]))
    else:
        game = context.game
        await context.show_page(which_result(game, await context.keep(words), text, tellable))


async def tell(context: Context, words: Words, result: Result | Moment) -> None:
    context.relies_on_table = True
    if "persona" in words:
        post = {name: words[name] for name in ("text", "persona", "key")}
        use = UsePost(result=result.id, **post)
        await context.play(use, done=post_used_card(result))
    else:
        await context.play(Narrate(result=result.id, text=words["text"]))
