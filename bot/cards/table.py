"""The cards of the table as a whole: the welcome, where things stand, settings, and the end."""

from bot.cards.buttons import CREATE, HOW_TO_PLAY, JOIN, NEW_CONFLICT, READY_MADE, claim_menu
from bot.ui.card import Button, Card, Option, Tone, controls, lines, menu, paragraphs, row, when
from bot.ui.controls import does
from bot.ui.markup import character_name, countdown, escape, mention, mentions, small
from rules.actions.settings import settings_of
from rules.model.quorum import awaited, is_vetoed
from rules.model.rulesets import ADVISED_PLAYERS
from rules.model.state import Conflict, Door, Game, Player, Settings, Tally
from rules.model.words import counted, duration, listed
from rules.store import Table

_SETTING = (
    "At the top of the world, a people who once lived by starlight are fading under a sun that "
    "their own Mistake brought up. You are Knights of the Order of the Stars, sworn against its "
    "demons, and against the doubt and treason at home. You will not save everything, but you "
    "will be remembered."
)
_WITH_A_GM = (
    "The world is whatever this table agrees on. The GM sets its scenes, and gives each roll one "
    "to three dice. The others write characters in fifty words, and gamble for what they want."
)
_NEMESES_SHOWN = 8
_MEANINGS = {
    "seats": "how many may play",
    "wait": "how long a roll waits for answers",
    "raise_cost": "raising a Trait costs the full price, or the difference",
    "trade_monologue": "a winner may take a die in place of the Monologue",
    "monologue_of_defeat": "on a failure that shows a 6, the roller narrates",
    "gallery": "this game’s Nemeses show to the whole server",
}


def welcome_card(table: Table) -> Card:
    game = table.game
    seated = lines(*(f"• {_role(table, player)}" for player in game.players))
    few = len(game.players) < ADVISED_PLAYERS and not game.ruleset.has_gm
    return Card(
        head=lines(
            f"## ✨ {escape(game.name)}",
            small(f"{game.ruleset.title} · rolls wait {duration(game.settings.wait)}"),
            "📦 **Imported** from a file, with its characters and history."
            if game.imported
            else "",
        ),
        body=paragraphs(
            _WITH_A_GM if game.ruleset.has_gm else _SETTING,
            lines(f"**At the table** ({game.seats_taken} of {game.settings.seats} seats)", seated),
        ),
        foot=small(
            ("The game is meant for three to five, but fewer can play. " if few else "")
            + "Take a ready-made knight to be rolling in a minute."
        ),
        controls=controls(claim_menu(game), row(JOIN, READY_MADE), row(CREATE, HOW_TO_PLAY)),
    )


def table_card(table: Table) -> Card:
    game = table.game
    last = game.last_tally if not game.tally.rolls else None
    open_matters = [_waiting(table, subject) for subject in game.conflicts + game.doors]
    earlier = (
        Option(f"{result.roll.outcome.capitalize()}: {result.roll.who.name}", result.id)
        for result in reversed(game.results[:-1])
    )
    needs_a_character = any(not p.character and p.id != game.gm for p in game.present)
    recap = Button("Previously…", does("recap", game.session - 1, 1))
    return Card(
        head=lines(
            f"## {escape(game.name)}",
            small(f"{game.ruleset.title} · session {game.session}" + " · imported" * game.imported),
        ),
        body=paragraphs(
            f"**Last session:** {tally_in_words(last)}." if last else None,
            lines(*(_seat(table, player) for player in game.players)) or "Every seat is empty.",
            lines(*open_matters) or "Nobody is waited for. Anyone may call for a conflict.",
            _nemeses(game),
        ),
        controls=controls(
            claim_menu(game),
            menu("Show an earlier result", does("show_result"), earlier),
            row(READY_MADE, CREATE) if needs_a_character else None,
            row(NEW_CONFLICT, Button("Here", does("here")), Button("Away", does("away"))),
            row(
                when(last, recap),
                when(game.seats_taken < min(ADVISED_PLAYERS, game.settings.seats), JOIN),
            ),
        ),
    )


def settings_card(game: Game) -> Card:
    return Card(
        head=f"### Settings of {escape(game.name)}",
        body=tuple(
            lines(f"`{name}`: **{setting_in_words(game.settings, name)}**", small(_MEANINGS[name]))
            for name in settings_of(game.ruleset)
        ),
        foot=small("The host changes one by giving it to `/poolaris game settings`."),
    )


def ended_card(game: Game) -> Card:
    return Card(
        head=f"## {escape(game.name)} has ended",
        body=("Its chronicle is kept. A new game can start in this channel.",),
        controls=controls(
            row(
                Button("Chronicle", does("chronicle"), "primary"),
                Button("Export", does("export")),
                Button("Delete", does("ask_delete"), "danger"),
            )
        ),
        tone=Tone.ASH,
    )


def setting_in_words(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    if isinstance(value, bool):
        return "on" if value else "off"
    return duration(value) if name == "wait" else str(value)


def tally_in_words(tally: Tally) -> str:
    parts = [counted(tally.victories, "victory", "victories"), counted(tally.failures, "failure")]
    if tally.survivals:
        parts.append(counted(tally.survivals, "escape") + " from death")
    if tally.deaths:
        parts.append(counted(tally.deaths, "death"))
    return listed(parts)


def _role(table: Table, player: Player) -> str:
    game = table.game
    roles = {
        "GM" if game.ruleset.has_gm else "host": player.id == game.host,
        "away": player.away,
    }
    return " · ".join([mention(table, player.id), *(role for role, has in roles.items() if has)])


def _seat(table: Table, player: Player) -> str:
    if (character := player.character) is None:
        return f"• {_role(table, player)}" + (
            "" if player.id == table.game.gm else " · no character"
        )
    aside = table.game.set_aside(player.id)
    pool = "a draft" if character.draft else f"Pool **{character.pool}**"
    pool += f" ({aside} set aside)" if aside else ""
    return f"• **{escape(character.name)}** · {pool} · {_role(table, player)}"


def _nemeses(game: Game) -> str | None:
    if not game.nemeses:
        return None
    ranked = sorted(game.nemeses, key=lambda nemesis: (nemesis.encounter is None, -nemesis.bonus))
    shown = max(_NEMESES_SHOWN, sum(nemesis.encounter is not None for nemesis in ranked))
    return lines(
        "**Nemeses**",
        *(
            f"• {escape(nemesis.name)} +{nemesis.bonus}"
            + (f" · ⚔️ in <#{nemesis.encounter}>" if nemesis.encounter is not None else "")
            + (f" · {nemesis.collection.total} pledged" if nemesis.collection else "")
            for nemesis in ranked[:shown]
        ),
        small(f"And {len(ranked) - shown} more: `/poolaris nemesis list`")
        if ranked[shown:]
        else "",
    )


def _waiting(table: Table, subject: Conflict | Door) -> str:
    vetoed = isinstance(subject, Conflict) and is_vetoed(table.game, subject)
    waiting = [] if vetoed else awaited(table.game, subject)
    matter = "conflict" if isinstance(subject, Conflict) else "final roll"
    return (
        f"⏳ {character_name(table, subject.player)}’s {matter} waits for "
        f"{mentions(table, waiting or [subject.player])}."
        + (f" Deadline: {countdown(subject.wait.deadline)}." if waiting and subject.wait else "")
    )
