"""Each of the checks on Discord's limits lets a full payload pass, and can fail."""

import pytest

from tests import limits
from tests.limits import COMPONENTS_V2, SPEC_PATH, check_request, tree_size

CALLBACK = ("POST", "/interactions/1/token/callback")
MESSAGE_ROUTES = [
    ("POST", "/webhooks/1/token"),
    ("PATCH", "/webhooks/1/token/messages/@original"),
    ("POST", "/channels/1/messages"),
    ("PATCH", "/channels/1/messages/2"),
]
UPLOAD = [{"id": 0, "filename": "game.json"}]
FILE = {"type": 13, "file": {"url": "attachment://game.json"}}

needs_spec = pytest.mark.skipif(
    not SPEC_PATH,
    reason="no request of any test is checked against Discord's OpenAPI spec: "
    "set POOLARIS_DISCORD_SPEC to a copy of it",
)


def text(content="Hello"):
    return {"type": 10, "content": content}


def button(custom_id="vote", **fields):
    return {"type": 2, "style": 1, "label": "Vote", "custom_id": custom_id} | fields


def row(*components):
    return {"type": 1, "components": list(components)}


def container(*components):
    return {"type": 17, "components": list(components)}


def section(accessory):
    return {"type": 9, "components": [text()], "accessory": accessory}


def menu(count=1, option=None, **fields):
    options = [{"label": "Trait", "value": str(n)} | (option or {}) for n in range(count)]
    return {"type": 3, "custom_id": "trait", "options": options} | fields


def message(*components, **fields):
    body = {"flags": COMPONENTS_V2, "allowed_mentions": {"parse": [], "users": [1]}}
    return body | {"components": list(components)} | fields


def field(custom_id="story", label="Story", **fields):
    text_input = {"type": 4, "style": 2, "custom_id": custom_id} | fields
    return {"type": 18, "label": label, "component": text_input}


def entry(name, kind, *options, **fields):
    return {"name": name, "type": kind, "description": "Help", "options": list(options)} | fields


def choices(count, **fields):
    return [{"name": "Trait", "value": str(n)} | fields for n in range(count)]


def reply(*components, **fields):
    return *CALLBACK, {"type": 4, "data": message(*components, **fields)}


def form(*components, **fields):
    data = {"title": "Character", "custom_id": "form", "components": list(components)}
    return *CALLBACK, {"type": 9, "data": data | fields}


def autocomplete(count, **fields):
    return *CALLBACK, {"type": 8, "data": {"choices": choices(count, **fields)}}


def tree(*entries):
    return "PUT", "/applications/1/commands", [entry("poolaris", 1, *entries)]


def subcommands(count, *options):
    return [entry(f"s{n}", 1, *options) for n in range(count)]


WITHIN_LIMITS = {
    "bytes": reply(text("雪" * 3386)),
    "40 components": reply(container(*[text("x")] * 39)),
    "4,000 characters": reply(text("x" * 2000), container(text("x" * 2000))),
    "a full row": reply(row(*(button(str(n) * 100, label="x" * 80) for n in range(5)))),
    "a full menu": reply(row(menu(25, {"label": "x" * 100, "description": "x" * 100}))),
    "a file": reply(container(FILE), attachments=UPLOAD),
    "plain content": reply(flags=64, content="x" * 2000),
    "a deferral": (*CALLBACK, {"type": 5, "data": {"flags": 64}}),
    "a deferred edit": (*CALLBACK, {"type": 6}),
    "an edit that keeps its file": (*CALLBACK, {"type": 7, "data": message(FILE)}),
    "a full form": form(*(field(str(n), "x" * 45, value="ab", max_length=2) for n in range(5))),
    "full autocomplete": autocomplete(25, name="x" * 100),
    "a full tree": tree(entry("game", 2, *subcommands(25)), *subcommands(24, entry("name", 3))),
    "no body": ("DELETE", "/channels/1/messages/2", None),
}

BEYOND_LIMITS = {
    "10170": reply(text("雪" * 3387)),
    "empty notification": reply(text("<@1>")),
    "bare number": reply(text("<@2>")),
    "raw id": reply(text(f"\\<\\@{10**18}>")),
    "41 components in a message": reply(container(*[text("x")] * 37, section(button()))),
    "text has 4001 characters": reply(text("x" * 2001), container(text("x" * 2000))),
    "text display is empty": reply(text(" \n")),
    "duplicate custom_id: 'vote'": reply(row(button()), container(section(button()))),
    "duplicate component id": reply(text() | {"id": 1}, text() | {"id": 1}),
    "a custom_id has 101": reply(row(button("x" * 101))),
    "button's label has 81": reply(row(button(label="x" * 81))),
    "button has no label": reply(row(button(label=""))),
    "button has no custom_id": reply(row(button(None))),
    "button has no url": reply(row(button(None, style=5))),
    "6 components in a row": reply(row(*(button(str(n)) for n in range(6)))),
    "0 components in a row": reply(row()),
    "menu shares its row": reply(row(menu(), button())),
    "0 options": reply(row(menu(0))),
    "26 options": reply(row(menu(26))),
    "option's label has 101": reply(row(menu(1, {"label": "x" * 101}))),
    "option's value has 101": reply(row(menu(1, {"value": "x" * 101}))),
    "option's description has 101": reply(row(menu(1, {"description": "x" * 101}))),
    "menu's placeholder has 151": reply(row(menu(placeholder="x" * 151))),
    "duplicate menu value": reply(row(menu(2, {"value": "same"}))),
    "max_values exceeds": reply(row(menu(2, max_values=3))),
    "2 default options": reply(row(menu(2, {"default": True}))),
    "content in a Components V2": reply(text(), content="Hello"),
    "embeds in a Components V2": reply(text(), embeds=[{"title": "Hello"}]),
    "without the V2 flag": reply(text(), flags=0),
    "6 rows": reply(*(row(button(str(n))) for n in range(6)), flags=0),
    "content has 2001": reply(flags=0, content="x" * 2001),
    "message is empty": reply(),
    "no allowed_mentions": reply(text(), allowed_mentions=None),
    "allowed_mentions parses": reply(text(), allowed_mentions={"parse": ["users"]}),
    "has no File component": reply(text(), attachments=UPLOAD),
    "was not uploaded": reply(FILE),
    "unknown callback type": (*CALLBACK, {"type": 3}),
    "6 fields": form(*(field(str(n)) for n in range(6))),
    "0 fields": form(),
    "title has 46": form(field(), title="x" * 46),
    "form's custom_id has 101": form(field(), custom_id="x" * 101),
    "form field's label has 46": form(field(label="x" * 46)),
    "form field's description has 101": form(field() | {"description": "x" * 101}),
    "text field's label has 46": form(row(field()["component"] | {"label": "x" * 46})),
    "text field's placeholder has 101": form(field(placeholder="x" * 101)),
    "duplicate custom_id: 'story'": form(field(), field()),
    "value has 3 characters": form(field(value="abc", max_length=2)),
    "value has 4001": form(field(value="x" * 4001)),
    "max_length is 4001": form(field(max_length=4001)),
    "26 choices": autocomplete(26),
    "choice's name has 101": autocomplete(1, name="x" * 101),
    "choice's value has 101": autocomplete(1, value="x" * 101),
    "Discord allows 8000": tree(
        *subcommands(25, entry("name", 3, choices=choices(25, value=10**9)))
    ),
    "26 entries under 'poolaris'": tree(*subcommands(26)),
    "26 entries under 'game'": tree(entry("game", 2, *subcommands(26))),
    "27 choices": tree(*subcommands(1, entry("name", 3, choices=choices(27)))),
    "'inner' cannot be nested": tree(entry("outer", 2, entry("inner", 2))),
    "description of 'join' has 101": tree(entry("join", 1, description="x" * 101)),
    "'Join' is not a valid": tree(entry("Join", 1)),
    "duplicate entry": tree(entry("join", 1), entry("join", 1)),
    "required option after": tree(*subcommands(1, entry("a", 3), entry("b", 3, required=True))),
    "duplicate command": ("PUT", "/applications/1/commands", [entry("poolaris", 1)] * 2),
    "101 commands": ("PUT", "/applications/1/commands", subcommands(101)),
}


@pytest.mark.parametrize("case", WITHIN_LIMITS)
def test_a_request_at_the_limit_passes(case):
    check_request(*WITHIN_LIMITS[case])


@pytest.mark.parametrize("cause", BEYOND_LIMITS)
def test_a_broken_limit_is_named_even_without_the_spec(cause, monkeypatch):
    monkeypatch.setattr(limits, "SPEC_PATH", None)
    with pytest.raises(AssertionError, match=cause):
        check_request(*BEYOND_LIMITS[cause])


@pytest.mark.parametrize("route", MESSAGE_ROUTES)
def test_every_way_to_send_a_message_is_checked(route):
    check_request(*route, message(text()))
    with pytest.raises(AssertionError, match="text display is empty"):
        check_request(*route, message(text("")))


def test_tree_size_counts_names_descriptions_and_choices():
    command = entry("ab", 1, entry("c", 3, choices=[{"name": "de", "value": 100}]))
    assert tree_size(command) == len("ab" + "Help" + "c" + "Help" + "de" + "100")


def damaged(value):
    """Copies of a JSON value, each with one part missing, repeated or replaced."""
    yield from (None, True, -1, 2, 10**20, 0.5, "", "x" * 4001, [], {})
    if isinstance(value, dict):
        for key in value:
            yield {other: value[other] for other in value if other != key}
            yield from (value | {key: part} for part in damaged(value[key]))
    elif isinstance(value, list):
        yield value * 2
        for index, item in enumerate(value):
            yield from ([*value[:index], part, *value[index + 1 :]] for part in damaged(item))


@needs_spec
def test_the_spec_catches_more_and_its_fast_form_agrees_with_jsonschema():
    for route in MESSAGE_ROUTES:
        with pytest.raises(AssertionError, match="breaks the spec"):
            check_request(*route, message(container(container(text()))))
    for request in (reply(row(button(style=9))), form(field(style=9)), tree(entry("join", 99))):
        with pytest.raises(AssertionError, match="breaks the spec"):
            check_request(*request)

    samples = {
        "MessageCreateRequest": message(section(button()), row(menu()), attachments=UPLOAD),
        "ModalInteractionCallbackRequest": form(field(max_length=5))[-1],
        "ApplicationCommandAutocompleteCallbackRequest": autocomplete(1)[-1],
        "ApplicationCommandUpdateRequest": entry(
            "a", 1, entry("b", 4, min_value=1), name_localizations={"fr": "a"}
        ),
    }
    for name, sample in samples.items():
        for body in (sample, *damaged(sample)):
            expected = limits.spec_validator(name).is_valid(body)
            assert limits.spec_predicate(name)(body) == expected, body
