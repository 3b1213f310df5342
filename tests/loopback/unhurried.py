"""Runs a module as `python -m` does, with a bot that takes no stall of the machine for lateness.

A bot that has stalled for two seconds defers its answer, and can then open no form. That changes
which request comes first, and whether an answer means that its step is committed.
"""

import runpy
import sys
from functools import partial
from unittest.mock import patch

from bot.timing import Timing
from tests.loopback.process import UNHURRIED

if __name__ == "__main__":
    del sys.argv[0]
    with patch("bot.app.Timing", partial(Timing, **UNHURRIED)):
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
