"""`poolaris run` with other timers, which are its one argument, as JSON."""

import json
import sys

from bot.app import Poolaris
from bot.hosting.serve import serve
from bot.hosting.settings import load_settings
from bot.timing import Timing
from rules.engine import system_clock

if __name__ == "__main__":
    timing = Timing(**json.loads(sys.argv[1]))
    serve(load_settings(), lambda database: Poolaris(database, None, system_clock, timing))
