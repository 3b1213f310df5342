"""Calling a Nemesis in, after any question about what has become of it at other tables."""

from functools import partial

from bot.cards.nemesis.calling import CallMenu
from bot.cards.nemesis.word import RestOfCall, call_question, heir_mark, heirs_question
from bot.chronicle.word import Fall, Word
from bot.cogs.base import NEMESIS_GROUP, Cog, command
from bot.cogs.completion import LivingNemesis
from bot.cogs.gallery import adopt
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage.word import word_of
from rules.actions.crossing_off import AdoptHeir, LiveOn
from rules.actions.nemeses import CallNemesis, check_has_nemeses, living
from rules.model.phrases import _
from rules.model.refusals import OutOfDate


class CallingCog(Cog):
    group = NEMESIS_GROUP

    @command(
        _("Bring it into the scene; those who share it gain dice"),
        name=_("The Nemesis"),
        second=_("Another with it"),
        text=_("Its entrance"),
    )
    async def call(
        self,
        context: Context,
        name: LivingNemesis,
        second: LivingNemesis | None = None,
        text: str = "",
    ) -> None:
        context.typed.hand_back(text)
        call = CallNemesis(nemesis=name, second=second, place=context.place, text=text)
        await self._call_or_ask(context, call)

    @on_press("choose_nemesis")
    async def choose(self, context: Context) -> None:
        check_has_nemeses(context.seated_step().game)
        await context.show_more(CallMenu())

    @on_press("call")
    async def called(self, context: Context, nemesis: int) -> None:
        await self._call_or_ask(context, CallNemesis(nemesis=nemesis, place=context.place))

    async def _call_or_ask(self, context: Context, call: CallNemesis) -> None:
        context.dry_run(call)
        words = await _word_of(context, call.nemesis, call.second)
        first, *others = sorted(words, key=lambda word: not word.is_a_question)
        if not first.is_a_question:
            await context.play(call)
            return
        kept = await context.keep({"text": call.text}) if call.text else 0
        rest = RestOfCall(others[0].nemesis.id if others else 0, kept)
        await context.show_page(call_question(first, rest))

    @on_press("call_at")
    async def call_at(
        self, context: Context, nemesis: int, second: int, kept: int, bonus: int
    ) -> None:
        """Call at the chosen Bonus. If the second Nemesis has a question too, ask that next."""
        text = await _entrance(context, kept)
        context.dry_run(CallNemesis(nemesis=nemesis, second=second or None, place=context.place))
        word, *others = await _word_of(context, nemesis, second)
        if word.fall or bonus not in (word.offer, word.nemesis.bonus):
            await context.show_page(call_question(word, RestOfCall(second, kept)))
            return
        follows = next((call_question(o, RestOfCall()) for o in others if o.is_a_question), None)
        call = CallNemesis(nemesis=nemesis, bonus=bonus, place=context.place, text=text)
        await context.play(call if follows else call.but(second=second or None), done=follows)

    @on_press("live_on")
    async def live_on(self, context: Context, nemesis: int, second: int, kept: int) -> None:
        context.relies_on_table = True  # Two players may answer at once.
        word, _fall = await _fallen(context, nemesis, kept)
        onward = call_question(word._replace(fall=None), RestOfCall(second, kept))
        await context.play(LiveOn(nemesis=nemesis), done=onward)

    @on_press("choose_heir")
    async def choose_heir(self, context: Context, nemesis: int, second: int, kept: int) -> None:
        word, fall = await _fallen(context, nemesis, kept)
        rest = RestOfCall(second, kept)
        await context.show_page(
            heirs_question(word.nemesis, fall, rest) if fall.heirs else call_question(word, rest)
        )

    @on_press("adopt_heir")
    async def adopt_heir(
        self, context: Context, nemesis: int, second: int, kept: int, mark: str
    ) -> None:
        _word, fall = await _fallen(context, nemesis, kept)
        if (heir := next((heir for heir in fall.heirs if heir_mark(heir) == mark), None)) is None:
            raise OutOfDate(_("That heir has changed since. Call the Nemesis again."))
        await adopt(self.services, context, partial(AdoptHeir, fallen=nemesis), heir)
        if second or kept:
            (word,) = await _word_of(context, context.game.nemeses[-1].id)
            await context.reply.in_private(call_question(word, RestOfCall(second, kept)))


async def _word_of(context: Context, *wanted: int | str | None) -> list[Word]:
    nemeses = [living(context.game, each) for each in wanted if each]
    return await context.look_up(word_of, nemeses=nemeses)


async def _entrance(context: Context, kept: int) -> str:
    """The text that was typed with the call. A refusal from here on hands it back."""
    text = (await context.kept(kept))[1]["text"] if kept else ""
    context.typed.hand_back(text)
    return text


async def _fallen(context: Context, nemesis: int, kept: int) -> tuple[Word, Fall]:
    await _entrance(context, kept)
    context.dry_run(LiveOn(nemesis=nemesis))
    (word,) = await _word_of(context, nemesis)
    if word.fall is None:
        raise OutOfDate(_("That has been settled."))
    return word, word.fall
