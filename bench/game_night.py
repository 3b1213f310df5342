"""One evening at a table of four, played mostly with the buttons of the newest card."""

import random
from collections.abc import AsyncIterator

from bench.answers import PATIENCE, posted, until
from bench.campaign import prose
from bench.stage import TRAITS
from tests.limits import MENU
from tests.loopback import Interaction, Message, User
from tests.party import Party

SECONDS_A_CONFLICT = 360
CONFLICTS_A_SCENE = 3
CONFLICTS_A_CALL = 10
TOLD_ALOUD = 3
"""One result in so many is not written down."""

_NEMESIS = "The Frost King"
_ARRIVING = 900


async def game_night(table: Party, conflicts: int) -> AsyncIterator[int]:
    """After each interaction, yields the seconds until the next. Those are alike at all tables."""
    host, chance = table.players[0], random.Random(table.game_id)
    await posted(host.run("nemesis add", name=_NEMESIS, party=True))
    yield 0
    newest = await posted(host.run("table"))
    yield _ARRIVING
    for number in range(conflicts):
        table.conflicts = number
        roller, (scene, in_scene) = table.roller, divmod(number, CONFLICTS_A_SCENE)
        if in_scene == 0:
            newest = await posted(roller.click(newest, "New scene"))
        yield 40
        if in_scene == 0 and scene % 2:
            more = await roller.click(newest, "More").reply(PATIENCE)
            yield 0
            form = await _opened(roller.click(more, "Set the scene"))
            yield 0
            await roller.submit(form, {"text": (opening := prose(chance, 40))}).answered(PATIENCE)
            await table.until(lambda card=newest, words=opening: words.split()[0] in card.text)
        yield 50
        if number % CONFLICTS_A_CALL == 3:
            await posted(roller.run("nemesis call", name=_NEMESIS, text=prose(chance, 40)))
        yield 60
        form = await _opened(roller.click(newest, "New conflict"))
        yield 30
        trait = _trait_option(form, TRAITS[table.players.index(roller)])
        card = await posted(roller.submit(form, {"want": table.want, "trait": trait}))
        for voter in table.voters:
            yield 15
            await _edited(voter.click(card, chance.choice(("Lend", "Accept"))))
        yield 15
        if card.find(MENU):
            await _edited(roller.choose(card, "1", menu="Gamble"))
        yield 10
        newest = await posted(roller.click(card, "Cast"))
        yield 10
        is_written = number % TOLD_ALOUD != scene % TOLD_ALOUD
        narrator = _narrator(table, newest)
        if is_written:
            form = await _opened(narrator.click(newest, "Narrate"))
        yield 70
        if is_written:
            await posted(narrator.submit(form, {"text": prose(chance, 60)}))
        yield 15
        if number % CONFLICTS_A_CALL == 4:
            await posted(roller.run("nemesis defeat", name=_NEMESIS))
        yield 15


async def _opened(press: Interaction) -> Interaction:
    await until(press, lambda: True)
    return press


async def _edited(press: Interaction) -> None:
    writes = press.source.writes
    await until(press, lambda: press.source.writes != writes)


def _trait_option(form: Interaction, name: str) -> str:
    fields = (label["component"] for label in form.data["components"])
    options = next(field["options"] for field in fields if field["custom_id"] == "trait")
    return next(option["value"] for option in options if option["label"].startswith(name))


def _narrator(table: Party, result: Message) -> User:
    return next((p for p in table.voters if f"{p.name} narrates" in result.text), table.roller)
