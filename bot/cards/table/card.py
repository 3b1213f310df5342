"""The table card: where things stand."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from bot.cards import buttons
from bot.cards.character.brought import BroughtCard
from bot.cards.conflict.card import ConflictCard
from bot.cards.conflict.roll_request import RollRequestCard
from bot.cards.door.card import DoorCard
from bot.cards.live import LiveCardOf
from bot.cards.more import more_card
from bot.cards.names import (
    character_name,
    name_and_bonus,
    nemeses_in_a_line,
    player_name,
    player_names,
)
from bot.cards.result.card import ResultCard
from bot.cards.result.questions import result_option
from bot.cards.scene.card import SceneCard
from bot.cards.scene.up_next import next_scene_line, scene_line
from bot.cards.table.companions import dismiss_button, invite_button
from bot.ui.card import (
    Button,
    Card,
    Menu,
    Option,
    controls,
    lines,
    menu,
    paragraphs,
    row,
    rows,
    when,
)
from bot.ui.controls import Address, does
from bot.ui.markup import countdown, escape, small
from rules.actions.waits import live_waits_end, still_awaited
from rules.model.attention import is_by_post
from rules.model.base import find
from rules.model.events import Noted, SceneChanged, SceneOpened
from rules.model.memory import is_owed
from rules.model.names import title
from rules.model.phrases import N_, _, joined, listed, ngettext
from rules.model.quorum import is_vetoed
from rules.model.spotlight import next_in_the_spotlight
from rules.model.state import Conflict, Door, Game, Nemesis, Player, Tally
from rules.store import Outcome, Table

_NEMESES_SHOWN = 4
_FEW_WAITS = 2
_TIME_TO_SET_A_SCENE = timedelta(minutes=5)


class TableCard(LiveCardOf[Game]):
    kind = "table"
    label = N_("The table")

    def _find(self, game: Game) -> Game:
        return game

    def _draw(self, table: Table, game: Game) -> Card:
        last = game.last_tally if not game.tally.rolls else None
        waits = list(_waits(game))
        if waits[_FEW_WAITS:]:
            waits = [(small(text), card) for text, card in waits]
        facts = [
            game.ruleset.title,
            _("session {session}", session=game.session),
            organiser_in_words(game),
            _("imported") if game.imported else None,
        ]
        return Card(
            head=lines(
                f"### {escape(game.name)}",
                small(joined(facts, " · ")),
            ),
            body=paragraphs(
                _("**Last session:** {tally}.", tally=tally_in_words(game, last)) if last else None,
                lines(*(_seat(game, player) for player in game.players))
                or _("Every seat is empty."),
                _nemeses(table),
                lines(*(text for text, _card in waits), _up_next(game, is_busy=bool(waits))),
                small(_("Played here before the import? Claim your seat."))
                if game.unclaimed
                else None,
            ),
            links=tuple(waits),
            controls=controls(
                claim_menu(game),
                row(
                    when(_shows_new_scene(game), buttons.next_scene(game)),
                    buttons.new_conflict(),
                    when(not _has_scenes(game), buttons.sheet()),
                    buttons.more(self),
                    when(game.has_free_seat, buttons.join()),
                ),
            ),
        )

    def _more(self, table: Table, game: Game, player: int) -> Card:
        seat = game.seated(player)
        is_away = seat is not None and seat.away
        lacks_character = not game.character_of(player) and player != game.gm
        markable = (
            Option(str(other.name), other.id)
            for other in game.people
            if other.id != player and not other.away and (other.lapsed or player == game.host)
        )
        mark_away = menu(_("Mark away"), does("mark_away"), markable)
        name_nemesis = when(game.has_nemeses, Button(_("Name a Nemesis"), does("name_nemesis")))
        results = (result_option(game, result) for result in reversed(game.results))
        return more_card(
            game,
            player,
            _("You are away, so nobody waits for you.") if is_away else _("You are at the table."),
            *(buttons.ways_in() if lacks_character else ()),
            Button(_("Here"), does("here")) if is_away else Button(_("Away"), does("away")),
            when(_has_scenes(game) and not _shows_new_scene(game), buttons.next_scene(game)),
            buttons.call_nemesis(game),
            when(game.nemeses[_NEMESES_SHOWN:], Button(_("Nemeses"), does("nemeses", "game", 1))),
            buttons.own_notes(),
            name_nemesis if player == game.gm else None,
            buttons.end_session(game) or buttons.roll_call(),
            invite_button(game),
            dismiss_button(game),
            menus=controls(
                menu(_("Show a result again"), does("show_result"), results),
                mark_away,
            ),
            for_anyone=buttons.previously(game),
            for_the_organiser=controls(*rows(name_nemesis), mark_away),
        )

    def _commands(self, game: Game, player: int) -> tuple[Button | None, ...]:
        character = game.character_of(player) if game.seated(player) else None
        takes_part = find(game.players_and_host, player)
        return (
            buttons.table(),
            Button(_("Chronicle"), does("chronicle")),
            when(takes_part, Button(_("Export"), does("export"))),
            Button(_("Privacy"), does("privacy")),
            when(character, Button(_("Retire"), does("ask_retire"))),
            when(takes_part, Button(_("Leave"), does("leave"))),
        )

    def shows_change(self, before: Game, after: Game) -> bool:
        return _stages(before) != _stages(after)

    def may_wait_until(self, game: Game) -> datetime | None:
        """While a live roll is under way, everyone is watching that roll's own card."""
        return live_waits_end(game)

    def may_wait_after(self, outcome: Outcome) -> timedelta | None:
        """A live table is watching the new scene's own card, and a roll soon follows."""
        events = outcome.entry.events
        is_of_a_scene = any(isinstance(e, SceneOpened | SceneChanged) for e in events)
        is_all = all(isinstance(e, SceneOpened | SceneChanged | Noted) for e in events)
        return (
            _TIME_TO_SET_A_SCENE
            if is_of_a_scene and is_all and not is_by_post(outcome.game)
            else None
        )


def claim_menu(game: Game) -> Menu | None:
    """The seats that an import brought, those with a character first. It refills as they go."""
    options = (
        Option(title(character), player.id, _("Played by {player}", player=player.name))
        if (character := player.character)
        else Option(str(player.name), player.id, _("A seat with no character, such as the GM’s"))
        for player in sorted(game.unclaimed, key=lambda seat: (seat.character is None, -seat.id))
    )
    return menu(_("Claim your character or seat"), does("claim_seat"), options)


def organiser_in_words(game: Game) -> str | None:
    host = game.organiser
    return _("host: {player}", player=player_name(game, host.id)) if host else None


def name_and_roles(game: Game, player: Player) -> str:
    hosting = _("GM") if game.ruleset.has_gm else _("host")
    roles = [hosting if player.id == game.host else None, _("away") if player.away else None]
    name = player_name(game, player.id)
    return f"{name} ({joined(roles, ', ')})" if any(roles) else name


def tally_in_words(game: Game, tally: Tally) -> str:
    parts = [ngettext("{count:,} victory", "{count:,} victories", tally.victories)]
    if game.ruleset.has_guided_events:
        parts += [
            ngettext("{count:,} defeat", "{count:,} defeats", tally.defeats),
            ngettext("{count:,} Guided Event", "{count:,} Guided Events", tally.guided_events),
        ]
    else:
        parts.append(ngettext("{count:,} failure", "{count:,} failures", tally.failures))
    if tally.survivals:
        parts.append(
            ngettext("{count:,} escape from death", "{count:,} escapes from death", tally.survivals)
        )
    if tally.deaths:
        parts.append(ngettext("{count:,} death", "{count:,} deaths", tally.deaths))
    return listed(parts)


def _seat(game: Game, player: Player) -> str:
    who = name_and_roles(game, player)
    if (character := player.character) is None:
        return "• " + joined([who, None if player.id == game.gm else _("no character")], " · ")
    pool = _("a draft") if character.draft else _("Pool **{pool}**", pool=character.pool)
    return f"• **{escape(character.name)}** · {pool} · {who}"


def _nemeses(table: Table) -> str:
    ranked = sorted(table.game.nemeses, key=lambda nemesis: -nemesis.bonus)
    in_play = [n for n in ranked if n.encounter is not None or n.collection]
    at_large = [nemesis for nemesis in ranked if nemesis not in in_play]
    unlisted = len(at_large) - _NEMESES_SHOWN
    more = _("And {number} more", number=unlisted)
    return lines(
        *(_in_play(table, nemesis) for nemesis in in_play),
        nemeses_in_a_line(at_large[:_NEMESES_SHOWN], more if unlisted > 0 else None),
    )


def _in_play(table: Table, nemesis: Nemesis) -> str:
    place = nemesis.encounter
    is_aside = place not in (None, table.home.channel)
    facts = [
        name_and_bonus(nemesis),
        _("in {channel}", channel=f"<#{place}>") if is_aside else None,
        _("{dice} pledged", dice=nemesis.collection.total) if nemesis.collection else None,
    ]
    return ("👁️ " if place is None else "⚔️ ") + joined(facts, " · ")


def _has_scenes(game: Game) -> bool:
    return not game.gm and next_in_the_spotlight(game) is not None


def _shows_new_scene(game: Game) -> bool:
    """With several rolls open the card is tall, and a scene is not what is next."""
    return _has_scenes(game) and not game.conflicts[1:]


def _up_next(game: Game, *, is_busy: bool) -> str | None:
    """While a roll is open or a scene is yet to be set, that is what is next."""
    if game.conflicts or game.doors or any(s.setter and not s.is_under_way for s in game.scenes):
        return None
    if coming := next_scene_line(game):
        return small(coming) if is_busy else f"🎬 {coming}"
    return None if is_busy else small(_("Play begins once someone has a character."))


def _waits(game: Game) -> Iterator[tuple[str, Address]]:
    yield from ((scene_line(game, scene), SceneCard(scene.id)) for scene in game.scenes)
    yield from ((_waiting(game, door), DoorCard(door.id)) for door in game.doors)
    yield from ((_waiting(game, c), ConflictCard(c.id)) for c in game.conflicts)
    for result in (each for each in game.results if is_owed(game, each)):
        teller, name = player_name(game, result.narrator), escape(result.roll.who.name)
        owed = _("{player} is to narrate {name}’s roll.", player=teller, name=name)
        yield f"📖 {owed}", ResultCard(result.id)
    for request in game.summonses:
        name = character_name(game, request.player)
        yield "🔔 " + _("{name} is called on for a roll.", name=name), RollRequestCard(request.id)
    for paper in game.papers:
        name = escape(paper.character.name)
        yield "📄 " + _("{name} waits for the host’s approval.", name=name), BroughtCard(paper.id)


def _names_voters(game: Game) -> bool:
    """A live table watches its votes come in on the conflict's own card."""
    return is_by_post(game) or game.ruleset.has_gm


def _stages(game: Game) -> list[object]:
    """All that the table shows of its conflicts."""
    shown = list if _names_voters(game) else bool
    return [
        (c.id, c.wait.deadline, is_vetoed(game, c), shown(still_awaited(game, c)))
        for c in game.conflicts
    ]


def _waiting(game: Game, subject: Conflict | Door) -> str:
    is_conflict = isinstance(subject, Conflict)
    name, roller = character_name(game, subject.player), player_name(game, subject.player)
    if isinstance(subject, Conflict) and is_vetoed(game, subject):
        return "⛔ " + _(
            "{name}’s conflict is vetoed, and waits for {player}.", name=name, player=roller
        )
    if subject.wait is None:
        return "⏳ " + _(
            "{name}’s final roll waits until {player} is back.", name=name, player=roller
        )
    if waiting := still_awaited(game, subject):
        time = countdown(subject.wait.deadline)
        if game.is_solo:
            return "⏳ " + _(
                "{name}’s roll waits for {players}.", name=name, players=player_names(game, waiting)
            )
        if is_conflict and not _names_voters(game):
            template = N_("{name}’s conflict waits for votes. Deadline: {time}.")
            return "⏳ " + _(template, name=name, time=time)
        template = (
            N_("{name}’s conflict waits for {players}. Deadline: {time}.")
            if is_conflict
            else N_("{name}’s final roll waits for {players}. Deadline: {time}.")
        )
        return "⏳ " + _(template, name=name, players=player_names(game, waiting), time=time)
    template = (
        N_("{player} can cast {name}’s conflict now.")
        if is_conflict
        else N_("{player} can make {name}’s final roll now.")
    )
    return "🎲 " + _(template, name=name, player=roller)
