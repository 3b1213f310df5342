"""Cards about a person's or a game's data."""

from bot.cards.refusal import question_card
from bot.ui.card import Attachment, Button, Card, controls, paragraphs, row
from bot.ui.controls import does
from bot.ui.markup import escape, small
from rules.model.state import Character, Game, Player
from rules.model.words import counted


def privacy_card(games: int, forms: int) -> Card:
    if not games and not forms:
        return Card("### Your data\nNothing is kept about you.")
    return Card(
        head="### Your data",
        body=paragraphs(
            f"You are linked to **{counted(games, 'game')}**, across all servers. Each keeps your "
            "Discord id, the name that you joined under, your character, what you wrote, and "
            "your votes and rolls with their times.",
            f"What you typed into {counted(forms, 'refused form')} is kept for a day."
            if forms
            else "",
        ),
        foot=small("I cannot read your messages, except those that you add to a chronicle."),
        controls=controls(
            row(
                Button("Download", does("download")),
                Button("Forget me", does("ask_forget"), "danger"),
            )
        ),
    )


FORGET_ME = question_card(
    "Forget you, in every game?",
    "You leave your seats, your characters leave their stories, and everything that you wrote is "
    "blanked. Your friends’ games go on. This cannot be undone.",
    Button("Forget me", does("forget"), "danger"),
)


def delete_question(game: Game) -> Card:
    return question_card(
        f"Erase {escape(game.name)} for everyone?",
        f"It is in session {game.session}. Its characters, Nemeses and chronicle go for good. "
        "`/poolaris game export` saves a copy.",
        Button("Delete game", does("delete"), "danger"),
    )


def claim_question(former: Player, character: Character) -> Card:
    return question_card(
        f"Are you {escape(former.name)}, who played {escape(character.name)}?",
        "Claiming gives you the character and that player’s past. It cannot be undone.",
        Button("Claim", does("claimed", character.id), "primary"),
    )


def erased_card(what: str, *, files_are_clean: bool) -> Card:
    traces = "" if files_are_clean else "The last traces leave the database within a day. "
    return Card(
        what,
        foot=small(
            f"{traces}Backups lose it as they expire. Messages already in Discord stay there "
            "until someone deletes them."
        ),
    )


def export_card(file: Attachment, *, importable: bool) -> Card:
    use = (
        "`/poolaris game import` starts it again in an empty channel."
        if importable
        else "It is over the 100 MB that can be imported, so keep it as a record."
    )
    return Card("### 📦 This game, with its history", foot=small(use), file=file)
