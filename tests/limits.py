"""Discord's limits on what a bot sends, as one check for every request of the test suite.

The limits written out here always apply. Discord's OpenAPI spec is checked too if
$POOLARIS_DISCORD_SPEC names a copy. Without one, `test_limits.py` reports a skip.
"""

import json
import os
import re
from collections import Counter
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

SPEC_PATH = os.environ.get("POOLARIS_DISCORD_SPEC")
if SPEC_PATH and not Path(SPEC_PATH).is_file():
    raise FileNotFoundError(f"POOLARIS_DISCORD_SPEC names {SPEC_PATH}, which is not a file")

COMPONENTS_V2 = 1 << 15
ROW, BUTTON, MENU, TEXT_INPUT, USER_MENU = 1, 2, 3, 4, 5
TEXT_DISPLAY, FILE, LABEL = 10, 13, 18
SUBCOMMAND, GROUP = 1, 2
LINK_STYLE = 5


def check_request(method, path, body):
    """Raise AssertionError, naming the cause, if this REST request breaks one of Discord's limits.

    `path` has no /api/v10 prefix. `body` is the parsed JSON, or an upload's `payload_json`.
    """
    if body is None:
        return
    route = f"{method.upper()} {path.partition('?')[0]}"
    for pattern, check, schema in _ROUTES:
        if pattern.fullmatch(route):
            try:
                check(body)
                if schema:
                    check_schema(schema, body)
            except AssertionError as error:
                raise AssertionError(f"{route}: {error}") from None
            return


def tree_size(command):
    """The characters of a command that count towards its 8,000: names, descriptions and choices.

    Of a description's translations, only the longest counts.
    """
    descriptions = [command.get("description", ""), *_translations(command)]
    own = max(map(len, descriptions)) + sum(len(str(command.get(k, ""))) for k in ("name", "value"))
    children = [*(command.get("options") or ()), *(command.get("choices") or ())]
    return own + sum(map(tree_size, children))


def _translations(entry):
    return (entry.get("description_localizations") or {}).values()


def walk(components):
    """Every component in a message or form, nested ones included, in reading order."""
    for component in components or ():
        yield component
        if "components" in component:
            yield from walk(component["components"])
        if child := component.get("accessory") or component.get("component"):
            yield from walk([child])


def _require(condition, cause):
    if not condition:
        raise AssertionError(cause)


def _count(what, items, most, least=0):
    count = len(items or ())
    if not least <= count <= most:
        raise AssertionError(f"{count} {what}; Discord allows {least} to {most}")


def _length(what, text, most, least=0):
    length = len(text or "")
    if not least <= length <= most:
        raise AssertionError(
            f"{what} has {length} characters; Discord allows {least} to {most}: {text!r:.120}"
        )


def _unique(what, values):
    if len(set(values)) < len(values):
        raise AssertionError(f"duplicate {what}: {Counter(values).most_common(1)[0][0]!r}")


# Components


def _check_row(row):
    _count("components in a row", row.get("components"), 5, least=1)
    kinds = [child["type"] for child in row["components"]]
    _require(len(kinds) == 1 or set(kinds) == {BUTTON}, "a menu shares its row")


def _check_button(button):
    _length("a button's label", button.get("label"), 80)
    _require(button.get("label") or button.get("emoji"), "a button has no label or emoji")
    needed = "url" if button.get("style") == LINK_STYLE else "custom_id"
    _require(button.get(needed), f"a button has no {needed}")


def _check_menu(menu):
    options = menu.get("options")
    _count("options in a menu", options, 25, least=1)
    _length("a menu's placeholder", menu.get("placeholder"), 150)
    for option in options:
        _length("a menu option's label", option.get("label"), 100, least=1)
        _length("a menu option's value", option.get("value"), 100, least=1)
        _length("a menu option's description", option.get("description"), 100)
    _unique("menu value", [option["value"] for option in options])
    most = menu.get("max_values") or 1
    _require(most <= len(options), "a menu's max_values exceeds its options")
    _count("default options", [option for option in options if option.get("default")], most)


def _check_text_input(field):
    most = field.get("max_length") or 4000
    _require(most <= 4000, f"a text field's max_length is {most}; Discord allows 4000")
    _length("a text field's label", field.get("label"), 45)
    _length("a text field's placeholder", field.get("placeholder"), 100)
    if field.get("value"):
        _length("a text field's value", field["value"], most, least=field.get("min_length") or 0)


def _check_text_display(display):
    _require((display.get("content") or "").strip(), "a text display is empty")


def _check_label(label):
    _length("a form field's label", label.get("label"), 45, least=1)
    _length("a form field's description", label.get("description"), 100)


_COMPONENT_CHECKS = {
    ROW: _check_row,
    BUTTON: _check_button,
    MENU: _check_menu,
    TEXT_INPUT: _check_text_input,
    TEXT_DISPLAY: _check_text_display,
    LABEL: _check_label,
}


def _check_components(components):
    for component in components:
        if check := _COMPONENT_CHECKS.get(component["type"]):
            check(component)
    custom_ids = [each["custom_id"] for each in components if each.get("custom_id") is not None]
    for custom_id in custom_ids:
        _length("a custom_id", custom_id, 100, least=1)
    _unique("custom_id", custom_ids)
    _unique("component id", [each["id"] for each in components if each.get("id")])


# Messages, forms and autocomplete


def _check_message(message):
    mentions = message.get("allowed_mentions")
    _require(mentions is not None, "a message carries no allowed_mentions")
    _require(not mentions.get("parse"), f"allowed_mentions parses {mentions.get('parse')}")
    components = list(walk(message.get("components")))
    _check_components(components)
    _check_mentions(message, components)
    if (message.get("flags") or 0) & COMPONENTS_V2:
        _check_v2_message(message, components)
    else:
        rows = message.get("components") or ()
        _require(all(row["type"] == ROW for row in rows), "V2 components without the V2 flag")
        _count("rows", rows, 5)
        _length("content", message.get("content"), 2000)


def _check_mentions(message, components):
    """As real clients show them. An edit too keeps only the mentions that it allows."""
    text = "\n".join(each.get("content") or "" for each in [message, *components])
    allowed = set(map(int, message["allowed_mentions"].get("users") or ()))
    mentioned = set(map(int, re.findall(r"(?<!\\)<@!?(\d+)>", text)))
    _require(mentioned <= allowed, "a mention that is not allowed may show as a bare number")
    is_v2 = (message.get("flags") or 0) & COMPONENTS_V2
    _require(not (is_v2 and mentioned), "a ping in Components V2 makes an empty notification")
    _require(not re.search(r"\\<[^>\s]*\d{15}>", text), "a mention or emoji shows as its raw id")


def _check_v2_message(message, components):
    _require(not message.get("content"), "content in a Components V2 message")
    _require(not message.get("embeds"), "embeds in a Components V2 message")
    _count("components in a message", components, 40)
    blocks = [each["content"] for each in components if each["type"] == TEXT_DISPLAY]
    _length("a message's text", "".join(blocks), 4000)
    size = sum(len(block.encode(errors="replace")) + 12 for block in blocks)
    _require(size <= 10_170, f"a message's text takes {size} bytes; Discord allows 10170")
    if uploads := message.get("attachments"):
        shown = _attachments_shown(components)
        for name in filter(None, (upload.get("filename") for upload in uploads)):
            _require(name in shown, f"the file {name!r} has no File component")


def _check_new_message(message):
    _check_message(message)
    parts = ("content", "embeds", "components", "attachments")
    _require(any(map(message.get, parts)), "a message is empty")
    # Only a new message: an edit may show a file that was uploaded earlier.
    uploaded = {upload.get("filename") for upload in message.get("attachments") or ()}
    missing = _attachments_shown(walk(message.get("components"))) - uploaded
    _require(not missing, f"a component shows {missing}, which was not uploaded")


def _attachments_shown(components):
    holders = [holder for each in components for holder in each.get("items") or [each]]
    urls = [media["url"] for each in holders if (media := each.get("file") or each.get("media"))]
    return {url.removeprefix("attachment://") for url in urls if url.startswith("attachment://")}


def _check_form(form):
    _length("a form's title", form.get("title"), 45, least=1)
    _length("a form's custom_id", form.get("custom_id"), 100, least=1)
    _count("fields in a form", form.get("components"), 5, least=1)
    _check_components(list(walk(form["components"])))


def _check_choices(holder):
    _count("choices", holder.get("choices"), 25)
    for choice in holder.get("choices") or ():
        _length("a choice's name", choice.get("name"), 100, least=1)
        _length("a choice's value", str(choice.get("value")), 100)


_CALLBACKS = {
    4: (_check_new_message, "CreateMessageInteractionCallbackRequest"),
    5: (None, "CreateMessageInteractionCallbackRequest"),
    6: (None, "UpdateMessageInteractionCallbackRequest"),
    7: (_check_message, "UpdateMessageInteractionCallbackRequest"),
    8: (_check_choices, "ApplicationCommandAutocompleteCallbackRequest"),
    9: (_check_form, "ModalInteractionCallbackRequest"),
}


def _check_callback(body):
    _require(body.get("type") in _CALLBACKS, f"unknown callback type {body.get('type')}")
    check, schema = _CALLBACKS[body["type"]]
    if check:
        check(body.get("data") or {})
    check_schema(schema, body)


# The command tree

_ALLOWED_PARENTS = {GROUP: {None}, SUBCOMMAND: {None, GROUP}}


def _check_commands(commands):
    _count("commands", commands, 100)
    _unique("command", [command["name"] for command in commands])
    for command in commands:
        size = tree_size(command)
        _require(size <= 8000, f"/{command['name']} has {size} characters; Discord allows 8000")
        if command.get("type", 1) == 1:
            _check_entry(command, kind=None)
        check_schema("ApplicationCommandUpdateRequest", command)


def _check_entry(entry, kind):
    name, options = entry["name"], entry.get("options") or ()
    is_valid = re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower()
    _require(is_valid, f"{name!r} is not a valid command or option name")
    for description in (entry.get("description"), *_translations(entry)):
        _length(f"the description of {name!r}", description, 100, least=1)
    _count(f"entries under {name!r}", options, 25)
    _unique(f"entry under {name!r}", [option["name"] for option in options])
    _check_choices(entry)
    required = [bool(option.get("required")) for option in options]
    in_order = required == sorted(required, reverse=True)
    _require(in_order, f"{name!r} has a required option after an optional one")
    for option in options:
        parents = _ALLOWED_PARENTS.get(option["type"], {None, SUBCOMMAND})
        _require(kind in parents, f"{option['name']!r} cannot be nested under {name!r}")
        _check_entry(option, option["type"])


_ROUTES = [
    (re.compile(pattern), check, schema)
    for pattern, check, schema in [
        (r"POST /interactions/[^/]+/[^/]+/callback", _check_callback, None),
        (r"POST /webhooks/[^/]+/[^/]+", _check_new_message, "IncomingWebhookRequestPartial"),
        (r"PATCH /webhooks/.+/messages/.+", _check_message, "IncomingWebhookUpdateRequestPartial"),
        (r"POST /channels/[^/]+/messages", _check_new_message, "MessageCreateRequest"),
        (r"PATCH /channels/[^/]+/messages/[^/]+", _check_message, "MessageEditRequestPartial"),
        (r"PUT /applications/.+/commands", _check_commands, None),
    ]
]


# The OpenAPI spec. jsonschema takes milliseconds over one card, so each schema is compiled once to
# a plain predicate, and jsonschema is asked only to explain what the predicate rejects.


def check_schema(name, body):
    """Raise AssertionError if `body` breaks the named schema. Does nothing without the spec."""
    if not SPEC_PATH or spec_predicate(name)(body):
        return
    if error := best_match(spec_validator(name).iter_errors(body)):
        raise AssertionError(f"breaks the spec's {name} at {error.json_path}: {error.message:.300}")


@cache
def spec_validator(name):
    """The named schema as jsonschema's own validator."""
    return Draft202012Validator({**_schemas()[name], "components": {"schemas": _schemas()}})


@cache
def spec_predicate(name):
    """The named schema as a fast function from a body to whether it is valid."""
    return _compile(_schemas()[name])


@cache
def _schemas():
    schemas = json.loads(Path(SPEC_PATH).read_bytes())["components"]["schemas"]
    # discord.py sends some ids as numbers, which Discord accepts.
    schemas["SnowflakeType"]["type"] = ["string", "integer"]
    return schemas


def _compile(schema):
    # An unknown keyword is a KeyError, so that a newer spec cannot go unchecked in silence.
    return _all([_KEYWORDS[key](schema[key], schema) for key in schema if key not in _ANNOTATIONS])


def _all(checks):
    def accepts(value):
        for check in checks:  # noqa: SIM110 - twice as fast as all() over a generator
            if not check(value):
                return False
        return True

    return checks[0] if len(checks) == 1 else accepts


def _referent(reference):
    return reference.rpartition("/")[2]


def _type(names, _):
    names = [names] if isinstance(names, str) else names
    types = {python_type for name in names for python_type in _PYTHON_TYPES[name]}
    return lambda value: type(value) in types


def _enum(members, _):
    # With their types, since True == 1 in Python but not in JSON.
    typed = [(type(member), member) for member in members]
    return lambda value: (type(value), value) in typed


def _properties(properties, _):
    checks = {name: _compile(schema) for name, schema in properties.items()}
    return _only(
        {dict}, lambda value: all(checks[key](value[key]) for key in checks.keys() & value)
    )


def _additional_properties(schema, parent):
    check, named = _compile(schema), parent.get("properties", {})
    return _only({dict}, lambda value: all(check(value[key]) for key in value if key not in named))


def _items(schema, _):
    check = _compile(schema)
    return _only({list}, lambda value: all(map(check, value)))


def _any_of(branches, _):
    checks = [_compile(branch) for branch in branches]
    return lambda value: any(check(value) for check in checks)


def _one_of(branches, _):
    if all("const" in branch for branch in branches):
        return _enum([branch["const"] for branch in branches], _)
    checks, tags = [_compile(branch) for branch in branches], [_tag(branch) for branch in branches]
    if None in tags or len(set(tags)) < len(tags):
        return lambda value: sum(check(value) for check in checks) == 1
    by_tag = dict(zip(tags, checks, strict=True))
    return lambda value: (
        type(value) is dict and value.get("type") in tags and by_tag[value["type"]](value)
    )


def _tag(branch):
    """The one `type` that a branch demands of an object, as components and options do."""
    schema = _schemas()[_referent(branch["$ref"])] if "$ref" in branch else branch
    tags = schema.get("properties", {}).get("type", {}).get("enum", ())
    return tags[0] if len(tags) == 1 and "type" in schema.get("required", ()) else None


def _only(types, check):
    return lambda value: type(value) not in types or check(value)


_ANNOTATIONS = {"title", "description", "format", "x-discord-union"}
_PYTHON_TYPES = {
    "null": [type(None)],
    "boolean": [bool],
    "integer": [int],
    "number": [int, float],
    "string": [str],
    "array": [list],
    "object": [dict],
}
_KEYWORDS = {
    "$ref": lambda reference, _: spec_predicate(_referent(reference)),
    "type": _type,
    "enum": _enum,
    "properties": _properties,
    "additionalProperties": _additional_properties,
    "items": _items,
    "allOf": lambda branches, _: _all([_compile(branch) for branch in branches]),
    "anyOf": _any_of,
    "oneOf": _one_of,
    "required": lambda keys, _: _only({dict}, set(keys).issubset),
    "maxProperties": lambda most, _: _only({dict}, lambda value: len(value) <= most),
    "minItems": lambda least, _: _only({list}, lambda value: len(value) >= least),
    "maxItems": lambda most, _: _only({list}, lambda value: len(value) <= most),
    "uniqueItems": lambda *_: _only({list}, lambda value: all(value.count(x) == 1 for x in value)),
    "minLength": lambda least, _: _only({str}, lambda value: len(value) >= least),
    "maxLength": lambda most, _: _only({str}, lambda value: len(value) <= most),
    "pattern": lambda pattern, _: _only({str}, lambda value: bool(re.search(pattern, value))),
    "minimum": lambda least, _: _only({int, float}, lambda value: value >= least),
    "maximum": lambda most, _: _only({int, float}, lambda value: value <= most),
}
