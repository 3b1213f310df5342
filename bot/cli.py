"""The `poolaris` command. Each subcommand imports what it needs, so the small ones start fast."""

import io
import logging
import signal
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.hosting.errors import HostError, explaining_errors
from bot.hosting.health import is_healthy
from bot.hosting.settings import load_settings
from bot.storage import backups, file_lock
from bot.storage.files import StorageError

app = typer.Typer(
    help="A Discord bot for Poolaris, a role-playing game with no game master.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.command()
def run() -> None:
    """Run the bot. It needs DISCORD_TOKEN, in the environment or in .env."""
    # Until the bot handles this itself, nothing is in flight, and a migration is all or nothing.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    from bot.app import create_bot
    from bot.hosting.serve import serve

    serve(load_settings(), create_bot)


@app.command()
def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the table in your browser.")] = True,
    language: Annotated[str, typer.Option(help="en, de, fr, it or pt-BR.")] = "en",
) -> None:
    """Play at a practice table in the browser, with no Discord account."""
    if not find_spec("simcord"):
        raise HostError("The practice table needs the demo extra: install Poolaris with [demo].")
    from bot.demo.table import run_practice_table
    from bot.locales import CODES

    code = next(
        (code for code in CODES if code.lower() == language.lower().replace("_", "-")), None
    )
    if code is None:
        raise HostError(f"--language can be {', '.join(CODES)}, but not {language}.")
    run_practice_table(port or None, code, open_browser=browser)


@app.command()
def doctor(
    channel: Annotated[
        str | None,
        typer.Option(
            metavar="ID", help="Also post, edit and delete every kind of card in this channel."
        ),
    ] = None,
) -> None:
    """Check the settings, the database, its games and the application, and say how to mend each."""
    from bot.hosting.doctor.checks import examine

    all_well = True
    for verdict, finding in examine(channel):
        typer.echo(f"{verdict:4} {finding}")
        all_well &= verdict != "FAIL"
    raise typer.Exit(0 if all_well else 1)


@app.command()
def backup(
    to: Annotated[Path | None, typer.Argument(help="A new file, or a folder.")] = None,
) -> None:
    """Copy the database, even while the bot runs."""
    database = load_settings().poolaris_database
    target = backups.dated_backup(database, "manual")
    if to:
        target = to / target.name if to.is_dir() else to
    if target.exists():
        raise HostError(f"{target} already exists, so choose another name.")
    with explaining_errors("the database", database):
        _check_is_ours(database)
    with explaining_errors("the backup", target):
        backups.copy_database(database, target)
    typer.echo(f"Backed up to {target}")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="The backup.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    database = load_settings().poolaris_database
    with explaining_errors("the backup", file):
        _check_is_ours(file)
    with explaining_errors("the database", database):
        kept = file_lock.restore(database, file)
    typer.echo(f"Restored {file}." + (f" The database it replaces is now {kept}" if kept else ""))


@app.command()
def delete(
    game: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="Its id, as doctor gives it.")],
) -> None:
    """Erase a game that /poolaris game delete cannot reach. Stop the bot first."""
    database = load_settings().poolaris_database
    with explaining_errors("the database", database):
        _check_is_ours(database)
        if not file_lock.delete_game(database, game):
            raise HostError(f"There is no game {game} in {database}.")
    typer.echo(f"Deleted game {game}. The bot erases its history when it next runs.")


@app.command()
def health() -> None:
    """Exit 0 if a bot on this database is connected and can write to it."""
    if not is_healthy(load_settings().poolaris_database):
        raise HostError(
            "The bot is not running, is not connected to Discord, or cannot write to its database "
            "because the disk is full or failing or another program has locked it."
        )
    typer.echo("The bot is connected, and can write to its database.")


def _check_is_ours(path: Path) -> None:
    if not path.is_file():
        raise StorageError("there is no such file")
    if not file_lock.check_sound(path):
        raise StorageError("it is empty")


def _is_worth_logging(line: logging.LogRecord) -> bool:
    """At every start, discord.py remarks that it has no voice libraries and that it has a token."""
    return not any(noise in line.getMessage() for noise in ("voice", "using static token"))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # As standard error already does.
    logging.getLogger("discord.client").addFilter(_is_worth_logging)
    try:
        app(prog_name="poolaris")
    except HostError as error:
        typer.echo(error, err=True)
        sys.exit(error.exit_code)
