"""A process for one job. It delays nobody, is bounded, and gives its memory back when it ends."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import TypeVar

from rules.model.phrases import _
from rules.model.refusals import Refusal

Result = TypeVar("Result")

MOST_SECONDS = 120


class TooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That takes more memory or time than I can give one request."))


async def run_in_a_process(work: Callable[[], Result], megabytes: int) -> Result:
    """`work` must be picklable: a module's function, or a `partial` of one."""
    context = multiprocessing.get_context("spawn")
    worker = ProcessPoolExecutor(1, context, initializer=_serve_parent, initargs=(megabytes,))
    try:
        others = set(multiprocessing.active_children())
        result = asyncio.get_running_loop().run_in_executor(worker, _do, work)
        for started in set(multiprocessing.active_children()) - others:
            _run_only_when_idle(started)
        return await result
    except (MemoryError, BrokenProcessPool):
        raise TooLarge from None
    finally:
        # Waited for, so that its memory is free before the next job of its size begins.
        await asyncio.to_thread(worker.shutdown, cancel_futures=True)


def _run_only_when_idle(process: BaseProcess) -> None:
    """From outside, to cover its imports too. With niceness alone, presses wait."""
    if sys.platform == "linux" and process.pid:
        with suppress(OSError):
            os.sched_setscheduler(process.pid, os.SCHED_IDLE, os.sched_param(0))


def _do(work: Callable[[], Result]) -> Result:
    try:
        return work()
    except Exception:
        raise
    except BaseException:  # Out of memory, pydantic's Rust may panic instead.
        raise MemoryError from None


def _serve_parent(megabytes: int) -> None:
    """Yield the processor to the bot, finish through its shutdown, and never outlive it."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    # What runs out of memory says so there, in words that are not the log's and may quote a player.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.environ["RUST_BACKTRACE"] = "0"  # Writing one without memory never ends.
    if parent := multiprocessing.parent_process():

        def exit_with_parent_or_in_time() -> None:
            parent.join(MOST_SECONDS)
            os._exit(1)

        threading.Thread(target=exit_with_parent_or_in_time, daemon=True).start()
    if sys.platform != "win32":
        os.nice(10)
        signal.alarm(MOST_SECONDS)  # Unlike that thread, it needs no turn in the interpreter.
    if sys.platform == "linux":
        import resource

        _soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        most = megabytes * 2**20
        resource.setrlimit(resource.RLIMIT_DATA, (most if hard < 0 else min(most, hard), hard))
