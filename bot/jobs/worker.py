"""A process for one job. It has a low priority and limits, and frees its memory when it ends."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from rules.model.phrases import _
from rules.model.refusals import Refusal

Result = TypeVar("Result")

MOST_SECONDS = 120
_MOST_MEGABYTES = 240
"""The worker's memory limit. With the bot itself, the total stays under 500 MB."""
_NEVER = 2**31 - 1


class TooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That takes more memory or time than I can give one request."))


async def run_in_a_process(work: Callable[[], Result]) -> Result:
    """Run `work` in a new process. It must be a module's function, or a `partial` of one."""
    worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _init_worker)
    try:
        return await asyncio.get_running_loop().run_in_executor(worker, _do, work)
    except (MemoryError, BrokenProcessPool):
        raise TooLarge from None
    finally:
        # Waited for, so that its memory is free before the next job begins.
        await asyncio.to_thread(worker.shutdown, cancel_futures=True)


def _do(work: Callable[[], Result]) -> Result:
    try:
        return work()
    except Exception:
        raise
    except BaseException:  # Out of memory, pydantic's Rust may panic instead.
        raise MemoryError from None


def _init_worker() -> None:
    """Yield the processor to the bot, finish through its shutdown, and never outlive it."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    # What runs out of memory says so there, in words that are not the log's and may quote a player.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.environ["RUST_BACKTRACE"] = "0"  # Writing one without memory never ends.
    # A job keeps nearly all that it makes, so full collections would slow it and free little.
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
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
        most = _MOST_MEGABYTES * 2**20
        resource.setrlimit(resource.RLIMIT_DATA, (most if hard < 0 else min(most, hard), hard))
