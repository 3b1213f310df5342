"""Cards about a person's or a game's data."""

from bot.cards.refusal import question_card
from bot.ui.card import Attachment, Button, Card, lines, paragraphs, rows
from bot.ui.controls import Control, does
from bot.ui.markup import escape, small
from rules.model.phrases import _, joined, ngettext
from rules.model.state import Game, Player


def privacy_card(games: int, forms: int) -> Card:
    head = "### " + _("Your data")
    if not games and not forms:
        return Card(lines(head, _("Nothing is kept about you.")))
    refused = ngettext(
        "What you typed into {count} refused form is kept for a day.",
        "What you typed into {count} refused forms is kept for a day.",
        forms,
    )
    linked = ngettext(
        "You are linked to **{count:,} game**, across all servers.",
        "You are linked to **{count:,} games**, across all servers.",
        games,
    )
    kept = _(
        "Each keeps your Discord id, your display name, your character, what you wrote, and your "
        "votes and rolls with their times."
    )
    reading = _(
        "I read messages only when a player asks me to keep theirs, and store only those that "
        "they keep."
    )
    return Card(
        head=head,
        body=paragraphs(joined([linked, kept]), refused if forms else None),
        foot=small(reading),
        controls=rows(
            Button(_("Download"), does("download")),
            Button(_("Forget me"), does("ask_forget"), "danger"),
        ),
    )


def download_card(file: Attachment) -> Card:
    return Card("### " + _("What is kept about you"), file=file)


def forget_question() -> Card:
    return question_card(
        _("Forget you, in every game?"),
        _(
            "You leave your seats, your characters leave their stories, and everything that you "
            "wrote is blanked. Your friends’ games go on. This cannot be undone."
        ),
        Button(_("Forget me"), does("forget"), "danger"),
    )


def delete_question(game: Game | None, confirm: Control) -> Card:
    yes = Button(_("Delete game"), confirm, "danger")
    if game is None:
        loss = _(
            "I cannot read it, so I cannot save a copy. Whoever runs the bot may have a backup."
        )
        return question_card(_("Erase this game for everyone?"), loss, yes)
    return question_card(
        _("Erase {game} for everyone?", game=escape(game.name)),
        _(
            "It is in session {session}. Its characters, Nemeses and chronicle go for good. "
            "`/poolaris game export` saves a copy.",
            session=game.session,
        ),
        yes,
    )


def claim_question(former: Player) -> Card:
    player, character = escape(former.name), former.character
    return question_card(
        _("Are you {player}, who played {name}?", player=player, name=escape(character.name))
        if character
        else _("Are you {player}?", player=player),
        _("Claiming gives you the character and that player’s past. It cannot be undone.")
        if character
        else _(
            "Claiming makes that player’s words yours, to correct or erase. It cannot be undone."
        ),
        Button(_("Claim"), does("claimed_seat", former.id), "primary"),
    )


def erased_card(what: str, *, files_are_clean: bool) -> Card:
    traces = [
        None if files_are_clean else _("The last traces leave the database within a day."),
        _(
            "Backups lose it as they expire. Messages already in Discord stay there until someone "
            "deletes them."
        ),
    ]
    return Card(what, foot=small(joined(traces)))


def export_card(file: Attachment, *, over_megabytes: int | None) -> Card:
    """`over_megabytes` is the limit on imports, if the game is larger than that."""
    use = (
        _(
            "It is over the {limit} MB that can be imported, so keep it as a record.",
            limit=over_megabytes,
        )
        if over_megabytes
        else _("`/poolaris game import` starts it again in an empty channel.")
    )
    return Card("### 📦 " + _("This game, with its history"), foot=small(use), file=file)
