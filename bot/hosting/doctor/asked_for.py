"""The cards that no step announces, since a player asks for them. One for each layout."""

from bot.cards.character.ready_made import ready_made_card
from bot.cards.character.sheet import OwnSheet, sheet_card
from bot.cards.conflict.pings import RollRequestPing
from bot.cards.help.card import help_card
from bot.cards.live import LiveCard
from bot.cards.nemesis.calling import CallMenu
from bot.cards.nemesis.gallery import gallery_card, nemesis_list_card
from bot.cards.nemesis.news import NewsCard
from bot.cards.nemesis.saga import Strand, saga_card
from bot.cards.nemesis.villains import villains
from bot.cards.nemesis.word import RestOfCall, call_question, news_lines
from bot.cards.odds import odds_card
from bot.cards.privacy import forget_question, privacy_card
from bot.cards.prompts import inspiration_card
from bot.cards.refusal import refusal_card
from bot.cards.session.ending import EndingQuestion, UnendedQuestion
from bot.cards.story.chronicle import chronicle_cards, stats_card
from bot.cards.story.recap import recap_card
from bot.cards.table.card import TableCard
from bot.cards.table.directory import (
    ON_A_PAGE,
    Listing,
    directory_card,
    manage_card,
    with_free_seats,
)
from bot.cards.table.moving import ForwardingCard
from bot.cards.table.settings import settings_card
from bot.cards.table.welcome import latecomers_welcome
from bot.chronicle.lineage import histories
from bot.chronicle.loose_ends import OpenEnds
from bot.chronicle.word import Word
from bot.lore.knights import knights
from bot.storage.event_index import keys_of
from bot.storage.word import MOST_TABLES
from bot.ui.card import Card
from rules.model import limits
from rules.model.events import Entry
from rules.model.refusals import NoCharacter
from rules.model.state import Game
from rules.store import Table

_ROOM_FOR_A_FILE = 8_000_000


def unannounced(game: Game) -> list[LiveCard]:
    sheets = (OwnSheet(character.id) for character in game.characters[:1])
    forwarding = [ForwardingCard(game.removal.id)] if game.removal else []
    late = (RollRequestPing(request.id) for request in game.summonses)
    return [
        TableCard(),
        CallMenu(),
        EndingQuestion(),
        UnendedQuestion(),
        *(NewsCard(moment.id) for moment in game.moments if moment.change == "defeated"),
        *sheets,
        *forwarding,
        *late,
    ]


def asked_for(table: Table, entries: list[Entry]) -> dict[str, Card]:
    game, host = table.game, table.game.players[0].id
    listing = Listing(
        table.id, game, table.home.channel, entries[-1].at, may_manage=True, may_play=True
    )
    villain = game.nemeses[0].id
    deeds = [
        (table.id, villain, entry.step)
        for entry in entries
        if ("nemesis", villain) in keys_of(entry)
    ]
    defeats = ((game.name, 3),) * MOST_TABLES
    word = Word(game.nemeses[0], defeats, has_more_tables=True, highest_bonus=limits.NEMESIS_BONUS)
    others = [listing._replace(id=table.id + n) for n in range(ON_A_PAGE)]
    return {
        "another’s sheet": sheet_card(table, host, game.characters[0]),
        "help": help_card(game, host, "now"),
        "nemesis list": nemesis_list_card(game),
        "gallery": gallery_card(villains([table])),
        "saga": saga_card(
            1, [Strand(table, villain, entries)], deeds, histories(entries)[villain].record
        ),
        "call question": call_question(word, RestOfCall()),
        "game list": directory_card(others, 2, 3),
        "free seats": with_free_seats(help_card(None, host, "now"), others, table.id),
        "listed game": manage_card(listing),
        "recap": recap_card(1, 1, host, OpenEnds([], 0), news_lines([word]), table, entries),
        "stats": stats_card(table, entries),
        "file": chronicle_cards("html", None, _ROOM_FOR_A_FILE, table, entries)[0],
    }


def of_one_size(game: Game) -> dict[str, Card]:
    """The cards that hold almost no players' text, and so are tried in one size only."""
    host = game.players[0].id
    return {
        "help page": help_card(game, host, "conflicts", 2),
        "latecomer’s welcome": latecomers_welcome(game, game.last_player + 1),
        "ready-made": ready_made_card(knights(), knights()[0]),
        "settings": settings_card(game),
        "privacy": privacy_card(games=1, forms=1),
        "odds": odds_card(game, None),
        "refusal": refusal_card(NoCharacter("You have no character in this game."), saved_form=1),
        "question": forget_question(),
        "prompt": inspiration_card("scene", "A bell rings under the ice."),
    }
