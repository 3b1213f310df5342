"""Starts the bot's processes from one that has imported it already, which saves a second each.

It takes each request on a socket, and answers with the new process's id and then its exit code.
"""

import asyncio
import atexit
import gc
import importlib
import json
import os
import pkgutil
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from select import select

PRELOADED = (
    *("bot.cli", "bot.app", "bot.hosting.serve", "bot.hosting.doctor.checks"),
    *("tests.loopback", "unittest.mock"),
)


class Forked:
    """As much of an asyncio subprocess as `BotProcess` needs."""

    def __init__(self, pid, reader, writer):
        self.pid, self.returncode = pid, None
        self._ending = asyncio.create_task(self._note_the_end(reader, writer))

    @classmethod
    async def start(cls, arguments, directory, environment):
        """`arguments` are those after `python -m`."""
        reader, writer = await asyncio.open_unix_connection(_address())
        writer.write(json.dumps([arguments, str(directory), environment]).encode() + b"\n")
        return cls(int(await reader.readline()), reader, writer)

    async def wait(self):
        await asyncio.shield(self._ending)
        return self.returncode

    async def _note_the_end(self, reader, writer):
        try:
            self.returncode = int(await reader.readline())
        finally:
            writer.close()


@cache
def _address():
    folder = tempfile.TemporaryDirectory()
    address = f"{folder.name}/socket"
    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        command = [sys.executable, "-u", __file__, str(listener.fileno())]
        server = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()])
    atexit.register(folder.cleanup)
    atexit.register(server.communicate)
    return address


def _preload():
    """What every bot would import or read as it starts: also its cogs, and each language."""
    for module in PRELOADED:
        importlib.import_module(module)
    from bot import cogs, locales
    from rules.model.phrases import duration

    for cog in pkgutil.iter_modules(cogs.__path__, "bot.cogs."):
        importlib.import_module(cog.name)
    for code in locales.CODES:
        locales.in_language(code, lambda: duration(1))


def _serve(listener):
    """Returns only in a new process, with its request. The server ends when its input closes."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while select([listener, sys.stdin], [], [])[0] == [listener]:
        connection, _ = listener.accept()
        with connection, connection.makefile("rw") as asker:
            if os.fork():
                continue
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            request = json.loads(asker.readline())
            if (pid := os.fork()) == 0:
                return request
            try:
                print(pid, file=asker, flush=True)
                print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), file=asker, flush=True)
            finally:
                os._exit(0)
    sys.exit()


def _become(arguments, directory, environment):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.chdir(directory)
    os.environ.clear()
    os.environ.update(environment)
    for number, name in enumerate((os.devnull, "stdout.log", "stderr.log")):
        os.dup2(opened := os.open(name, os.O_RDWR | os.O_APPEND), number)
        os.close(opened)
    sys.argv = arguments
    runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    _preload()
    gc.freeze()
    with socket.socket(fileno=int(sys.argv[1])) as listening:
        asked = _serve(listening)
    _become(*asked)
