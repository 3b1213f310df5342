"""A person's own data: seeing it, downloading it, and being forgotten."""

from functools import partial

from bot.cards.privacy import download_card, erased_card, forget_question, privacy_card
from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.jobs.runner import Job
from bot.transfer.personal import personal_file, personal_size
from rules.model.phrases import _


class PrivacyCog(Cog):
    @command(_("See, download or erase what is kept about you"))
    @on_press("privacy")
    async def privacy(self, context: Context) -> None:
        games = await self.services.store.games_of(context.account)
        forms = await self.services.saved_forms.of(context.account)
        await context.reply.in_private(privacy_card(len(games), len(forms)))

    @on_press("download")
    async def download(self, context: Context) -> None:
        services, account = self.services, context.account
        with services.jobs.one_at_a_time(account):
            await context.reply.take_time(private=True)
            wanted = (services.database.path, account)
            forms = await services.saved_forms.of(account)
            work = partial(personal_file, *wanted, forms, context.reply.room_for_a_file)
            file = await services.jobs.run(account, Job(work, partial(personal_size, *wanted)))
            await context.reply.send_file(download_card(file), private=True)

    @on_press("ask_forget")
    async def ask_forget(self, context: Context) -> None:
        await context.show_page(forget_question())

    @on_press("forget")
    async def forget(self, context: Context) -> None:
        services = self.services
        with services.jobs.one_at_a_time(context.account):
            await context.reply.take_time(private=True)
            await services.saved_forms.erase(context.account)
            await services.forgetting.everywhere(context.account)
            clean = await services.eraser.finish()
        await context.show_page(erased_card(_("You are forgotten."), files_are_clean=clean))
