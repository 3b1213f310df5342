"""A throwaway discord.py bot that uses each part of the loopback Discord once."""

import io
import os
import signal

import discord
import yarl
from discord import app_commands, ui
from discord.ext import commands


class ToyBot(commands.AutoShardedBot):
    """Keeps no state: a card's count travels in its button."""

    async def setup_hook(self):
        self.loop.add_signal_handler(signal.SIGTERM, os._exit, 0)
        self.tree.add_command(root)
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip the five seconds that discord.py leaves between shards."""

    async def on_guild_remove(self, guild):
        print("removed from", guild.id)

    async def on_interaction(self, interaction):
        action, _, count = interaction.data.get("custom_id", "").partition(":")
        if action == "add":
            await interaction.response.edit_message(view=counter(int(count) + 1))
        elif action == "colour":
            await interaction.response.defer()
            await interaction.edit_original_response(view=card(interaction.data["values"][0]))
            mentions = discord.AllowedMentions(users=[interaction.user])
            await interaction.followup.send(interaction.user.mention, allowed_mentions=mentions)
        elif action == "new":
            await interaction.response.send_message(view=card("Draft"))
            await interaction.edit_original_response(view=card("Mended"))
        elif action == "open":
            await interaction.response.send_modal(form())
        elif action == "form":
            story, mood = (each["component"] for each in interaction.data["components"])
            view = card(f"{story['value']} {mood['values']}")
            await interaction.response.send_message(view=view, ephemeral=True)


def card(text, *items):
    view = ui.LayoutView().add_item(ui.Container(ui.TextDisplay(text), *items))
    view.stop()
    return view


def menu(custom_id, *labels):
    options = [discord.SelectOption(label=label, value=label.lower()) for label in labels]
    return ui.Select(custom_id=custom_id, options=options)


def counter(count):
    add = ui.Button(label="Add", custom_id=f"add:{count}")
    buttons = ui.ActionRow(add, ui.Button(label="Write", custom_id="open"))
    return card(f"Count {count}", buttons, ui.ActionRow(menu("colour", "Red", "Blue")))


def form():
    modal = ui.Modal(title="Form", custom_id="form")
    modal.add_item(ui.Label(text="Story", component=ui.TextInput(default="Once")))
    modal.add_item(ui.Label(text="Mood", component=menu("mood", "Calm", "Grim")))
    modal.stop()
    return modal


root = app_commands.Group(name="poolaris", description="A toy")
game = app_commands.Group(name="game", description="A group", parent=root)


@root.command()
async def count(interaction, start: int = 0):
    await interaction.response.send_message(view=counter(start))


@root.command()
async def post(interaction, text: str):
    await interaction.response.defer(ephemeral=True)
    try:
        message = await interaction.channel.send(view=card("Draft"))
        await message.edit(view=card(text), allowed_mentions=discord.AllowedMentions.none())
    except discord.HTTPException as error:
        await interaction.followup.send(view=card(f"Failed with {error.status}"))
    else:
        await interaction.original_response()
        await interaction.delete_original_response()


@root.command()
async def once(interaction, text: str):
    message = await interaction.channel.send(text, nonce="once")
    await interaction.response.send_message(message.content, ephemeral=True)


@post.autocomplete("text")
async def complete_text(interaction, typed: str):
    return [app_commands.Choice(name=typed.upper(), value=typed)]


@game.command()
async def echo(interaction, file: discord.Attachment, to: discord.Member, loud: bool):
    view = card(f"{to.display_name} {loud}", ui.File("attachment://echo.txt"))
    copy = discord.File(io.BytesIO(await file.read()), "echo.txt")
    await interaction.response.send_message(view=view, file=copy)


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["POOLARIS_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["POOLARIS_GATEWAY_URL"])
    ToyBot(
        commands.when_mentioned,
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
    ).run(os.environ["DISCORD_TOKEN"])
