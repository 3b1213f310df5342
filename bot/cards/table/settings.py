"""The card that lists a game's settings."""

from bot.ui.card import Card, lines
from bot.ui.markup import escape, small
from rules.actions.settings import settings_of
from rules.model.phrases import N_, _, duration, labelled
from rules.model.state import Game, Settings

_MEANINGS = {
    "seats": N_("how many may play"),
    "wait": N_("how long the others have to answer a roll"),
    "raise_cost": N_("raising a Trait costs the full price, or the difference"),
    "trade_monologue": N_("a winner may take a die in place of the Monologue"),
    "monologue_of_defeat": N_("on a failure that shows a 6, the roller narrates"),
    "gallery": N_("this game’s Nemeses show to the whole server"),
    "nemeses": N_("play with Kenway’s recurring enemies"),
    "pings": N_("auto pings whoever is needed: half-way through a live wait, or at once by post"),
}


def settings_card(game: Game) -> Card:
    return Card(
        head="### " + _("Settings of {game}", game=escape(game.name)),
        body=tuple(
            lines(
                labelled(f"`{name}`", f"**{setting_in_words(game.settings, name)}**"),
                small(_(meaning)) if (meaning := _MEANINGS.get(name)) else None,
            )
            for name in settings_of(game)
        ),
        foot=small(_("The host changes one by giving it to `/poolaris game settings`.")),
    )


def setting_in_words(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    if isinstance(value, bool):
        return _("on") if value else _("off")
    return duration(value) if name == "wait" else str(value)
