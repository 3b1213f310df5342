"""One cog for each phase or topic: options in, one action out."""

from bot.cogs.absence import AbsenceCog
from bot.cogs.base import Cog
from bot.cogs.bringing import BringingCog
from bot.cogs.cast import CastCog
from bot.cogs.character import CharacterCog
from bot.cogs.chronicle import ChronicleCog, StatsCog
from bot.cogs.crossing_off import CrossingOffCog
from bot.cogs.deaths_door import DeathsDoorCog
from bot.cogs.declare import DeclareCog
from bot.cogs.gallery import GalleryCog
from bot.cogs.gamble import GambleCog
from bot.cogs.game import GameCog
from bot.cogs.info import InfoCog
from bot.cogs.inspire import InspireCog
from bot.cogs.mistakes import AdjustCog, UndoCog
from bot.cogs.narrate import NarrateCog
from bot.cogs.nemesis import NemesisCog
from bot.cogs.pause import PauseCog
from bot.cogs.posts import PostsCog
from bot.cogs.privacy import PrivacyCog
from bot.cogs.ready_made import ReadyMadeCog
from bot.cogs.recap import RecapCog
from bot.cogs.saga import SagaCog
from bot.cogs.seats import SeatsCog
from bot.cogs.server import ServerCog
from bot.cogs.session import SessionCog
from bot.cogs.story import StoryCog
from bot.cogs.suggestions import SuggestionsCog
from bot.cogs.trait import TraitCog
from bot.cogs.transfer import TransferCog
from bot.cogs.vote import VoteCog
from bot.interactions.services import Services


def all_cogs(services: Services) -> list[Cog]:
    kinds: list[type[Cog]] = [
        SeatsCog,
        AbsenceCog,
        InfoCog,
        CharacterCog,
        SuggestionsCog,
        ReadyMadeCog,
        BringingCog,
        TraitCog,
        DeclareCog,
        VoteCog,
        GambleCog,
        CastCog,
        NarrateCog,
        DeathsDoorCog,
        NemesisCog,
        CrossingOffCog,
        SagaCog,
        GalleryCog,
        SessionCog,
        RecapCog,
        StoryCog,
        PostsCog,
        UndoCog,
        GameCog,
        ServerCog,
        AdjustCog,
        InspireCog,
        PauseCog,
        ChronicleCog,
        StatsCog,
        TransferCog,
        PrivacyCog,
    ]
    return [kind(services) for kind in kinds]
