"""What must be true of the source, and no type checker can see."""

import ast
import importlib
import re
from functools import cache
from pathlib import Path
from string import Formatter
from typing import get_args

from babel.messages.extract import extract_from_dir

from bot.app import create_bot
from bot.cards.announcement import add_event
from rules.model.events import Event, WordCame

ROOT = Path(__file__).parents[2]


@cache
def trees():
    return {
        path.relative_to(ROOT): ast.parse(path.read_text())
        for package in ("bot", "rules")
        for path in (ROOT / package).rglob("*.py")
    }


def calls(*names):
    for path, tree in trees().items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names:
                yield f"{path}:{node.lineno}", node


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_every_verb_on_a_control_has_a_handler_and_no_other_has(tmp_path):
    handled = {verb for _, verb in create_bot(tmp_path / "unused.db").router.handlers}
    used = {
        call.args[0].value for _, call in calls("does") if isinstance(call.args[0], ast.Constant)
    }
    assert len(used) > 50
    assert used == handled


def test_every_event_has_an_announcement():
    """No step emits `WordCame`, which only stored journals have."""
    assert set(add_event.registry) - {object} == set(get_args(get_args(Event)[0])) - {WordCame}


def test_gettext_extracts_whole_sentences_with_named_placeholders():
    found = [entry[2] for package in ("bot", "rules") for entry in extract_from_dir(ROOT / package)]
    messages = [m for each in found for m in (each if isinstance(each, tuple) else [each]) if m]
    assert "That conflict is over: it has been cast or withdrawn." in messages
    for message in messages:
        assert message == message.strip()
        assert all(name.isidentifier() for name in placeholders(message)), message


def test_every_placeholder_is_given_a_value():
    for where, call in calls("_", "ngettext"):
        given = {keyword.arg for keyword in call.keywords} | {"count"}
        for template in call.args[:2]:
            assert not isinstance(template, ast.JoinedStr | ast.BinOp), where
            if isinstance(template, ast.Constant):
                assert placeholders(template.value) <= given, where


def test_no_sentence_for_a_player_is_left_unmarked():
    marked = {id(a) for _, call in calls("_", "N_", "ngettext") for a in call.args}
    for_players = ("bot/cards", "bot/cogs", "bot/ui", "rules/actions", "bot/chronicle/captions")
    unmarked = []
    for path, tree in trees().items():
        docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        unmarked += [
            f"{path}: {node.value}"
            for node in ast.walk(tree)
            if path.as_posix().startswith(for_players)
            and isinstance(node, ast.Constant)
            and id(node) not in marked
            and id(node) not in docstrings
            and re.search(r"[A-Za-z]{2} [a-z]{2}", str(node.value))
        ]
    assert sorted(unmarked) == sorted(
        [
            "bot/cogs/posts.py: Add to chronicle",  # Commands' names, which stay.
            "bot/cogs/posts.py: Use as narration",
            "bot/cogs/keeping.py: Keep from here",
            "rules/actions/casting.py: asked for ",  # For whoever scripts the dice.
            "rules/actions/casting.py:  dice and got ",
        ]
    )


def test_the_benchmark_imports_only_names_that_exist():
    assert importlib.import_module("bench.measures").MEASURES
