"""The bot as a child process, pointed at a loopback Discord."""

import asyncio
import contextlib
import json
import os
import signal
import sys
from pathlib import Path

from tests.loopback.fork_server import Forked
from tests.loopback.waiting import TIMEOUT

CHECKOUT = Path(__file__).resolve().parents[2]
STARTUP_TIMEOUT = 60
UNHURRIED = {"late_after": TIMEOUT, "defer_after": TIMEOUT, "timeout": TIMEOUT}

_UNHURRIED_MODULE, _BRISK_MODULE = "tests.loopback.unhurried", "tests.brisk_bot"


def _brisk_command(**timing):
    timers = json.dumps(UNHURRIED | {"tick": 0.25, "ready_after": 0.2} | timing)
    return [sys.executable, "-m", _BRISK_MODULE, timers]


class BotProcess:
    """Runs `command` in `directory`, which also holds its database and its output.

    `async with` starts it and in the end kills it. `env` adds settings, and None there unsets one,
    but the two URLs always stay those of the loopback server. Unless it is `cold`, the bot is
    forked from a process that has done its imports.
    """

    def __init__(self, discord, directory, command=None, *, env=None, cold=False):
        self.directory = Path(directory).resolve()
        self.database = self.directory / "poolaris.sqlite3"
        self.command = command or [sys.executable, "-m", "bot", "run"]
        self.env = dict(env or {})
        self._is_forked = (
            not cold
            and sys.platform == "linux"
            and self.command[1:3] in (["-m", m] for m in ("bot", _BRISK_MODULE, _UNHURRIED_MODULE))
            and not any(name.startswith("PYTHON") for name in self.env)
        )
        self._discord = discord
        self._process = None

    @classmethod
    def brisk(cls, discord, directory, **timing):
        """An unhurried one that looks at what it owes several times a second.

        `timing` changes other timers.
        """
        return cls(discord, directory, _brisk_command(**timing))

    @classmethod
    def unhurried(cls, discord, directory):
        """`poolaris run`, but however slow the machine, it neither defers nor times out."""
        return cls(discord, directory, [sys.executable, "-m", _UNHURRIED_MODULE, "bot", "run"])

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, exception_type, *_):
        await self.kill()
        if exception_type:
            print(f"The bot's stderr:\n{self.stderr}", file=sys.stderr)

    @property
    def pid(self):
        return self._process.pid

    @property
    def stdout(self):
        """All that it has printed, over every start."""
        return (self.directory / "stdout.log").read_text("utf-8", "replace")

    @property
    def stderr(self):
        return (self.directory / "stderr.log").read_text("utf-8", "replace")

    async def start(self, *, wait=True, timeout=STARTUP_TIMEOUT):
        """Start it, and wait until every shard has logged in and been sent its servers."""
        assert not self._process or self._process.returncode is not None, "it is still running"
        logins = self._discord.gateway.logins
        self.directory.mkdir(parents=True, exist_ok=True)
        self._process = await self._launch()
        if wait:
            try:
                await self._until_ready(logins, timeout)
            except BaseException:
                await self.kill()
                raise

    async def restart(self, **timing):
        """Stop a brisk one cleanly, and start it with these timers in place of its own."""
        await self.terminate()
        self.command = _brisk_command(**timing)
        await self.start()

    @contextlib.asynccontextmanager
    async def deferring(self):
        """Meanwhile a brisk one does no chores, and defers too soon to be sure of a form."""
        await self.restart(defer_after=0.1, ready_after=TIMEOUT)
        yield
        await self.restart()

    async def kill(self):
        """SIGKILL it, and return its exit code."""
        return await self._signal(signal.SIGKILL, None)

    async def terminate(self, timeout=TIMEOUT):
        """SIGTERM it, and return its exit code."""
        return await self._signal(signal.SIGTERM, timeout)

    async def exited(self, timeout=STARTUP_TIMEOUT):
        """Wait for it to end by itself, and return its exit code."""
        try:
            return await asyncio.wait_for(self._process.wait(), timeout)
        except TimeoutError:
            await self.kill()
            raise TimeoutError(f"the bot still ran after {timeout} s:\n{self.stderr}") from None

    async def _launch(self):
        with (
            (self.directory / "stdout.log").open("ab") as stdout,
            (self.directory / "stderr.log").open("ab") as stderr,
        ):
            if self._is_forked:
                return await Forked.start(self.command[2:], self.directory, self._environment())
            return await asyncio.create_subprocess_exec(
                *self.command,
                cwd=self.directory,
                env=self._environment(),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
            )

    async def _signal(self, number, timeout):
        if self._process.returncode is None:
            # Not send_signal, which can reap the child behind asyncio's back and lose its code.
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)
        return await self.exited(timeout)

    async def _until_ready(self, logins, timeout):
        gateway = self._discord.gateway
        ended = asyncio.create_task(self._process.wait())
        ended.add_done_callback(lambda _: gateway.changes.notify())
        try:
            await gateway.changes.until(
                lambda: ended.done() or gateway.is_ready(after_login=logins),
                timeout,
                lambda: f"the bot to log in:\n{self.stderr}",
            )
        finally:
            ended.cancel()
        code = self._process.returncode
        assert code is None, f"the bot exited with {code} as it started:\n{self.stderr}"

    def _environment(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("POOLARIS_")}
        settings = {
            **inherited,
            "PYTHONPATH": os.pathsep.join(filter(None, [str(CHECKOUT), os.getenv("PYTHONPATH")])),
            "PYTHONUNBUFFERED": "1",
            "DISCORD_TOKEN": self._discord.token,
            "POOLARIS_DATABASE": self.database,
            **self.env,
            "POOLARIS_API_URL": self._discord.api_url,
            "POOLARIS_GATEWAY_URL": self._discord.gateway_url,
        }
        return {name: str(value) for name, value in settings.items() if value is not None}
