"""One cog for each phase or topic: options in, one action out."""

import importlib
import pkgutil

from bot.cogs.base import Cog
from bot.interactions.services import Services


def all_cogs(services: Services) -> list[Cog]:
    """One of every cog that a module of this package defines."""
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        importlib.import_module(module.name)
    return [kind(services) for kind in sorted(Cog.__subclasses__(), key=lambda cog: cog.__name__)]
