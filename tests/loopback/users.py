"""People at their Discord clients, who can do only what a client would let them."""

import re
from dataclasses import dataclass, field, replace

from tests.clients import Phone
from tests.limits import BUTTON, GROUP, LABEL, MENU, ROW, SUBCOMMAND, TEXT_INPUT, USER_MENU
from tests.loopback.channels import EVERYONES_PERMISSIONS, Channel
from tests.loopback.identities import APPLICATION_ID, account, member, new_id
from tests.loopback.interactions import (
    AUTOCOMPLETE,
    COMMAND,
    PRESS,
    SUBMISSION,
    Answer,
    Interaction,
)

ALL_PERMISSIONS = (1 << 53) - 1
MANAGER_PERMISSIONS = 1 << 4 | 1 << 5 | 1 << 13  # Channels, the server and messages.


@dataclass
class Upload:
    """A file given to a command's option. `downloads` counts how often the bot fetched it."""

    filename: str
    data: bytes = field(repr=False)
    downloads: int = 0
    id: int = field(default_factory=new_id)


@dataclass(frozen=True)
class User:
    """Someone in a channel. Each action is sent at once, and returns its Interaction."""

    discord: object = field(repr=False)
    id: int
    name: str
    channel: Channel = field(repr=False)
    manager: bool = False
    locale: str = "en-US"
    has_the_app: bool = False
    may_use_external_apps: bool = True
    administrator: bool = False
    phone: Phone = field(default_factory=Phone, repr=False, compare=False)

    def at(self, channel):
        """The same person in another channel."""
        return replace(self, channel=channel)

    def run(self, command, /, **options):
        """Use `/poolaris <command>`. Each option's type follows from its Python value."""
        return Interaction(self, COMMAND, self._command(command, options))

    def complete(self, command, focused, /, **options):
        """Ask for the choices of the option `focused`, having typed `options` so far."""
        data = self._command(command, {focused: ""} | options, focused)
        return Interaction(self, AUTOCOMPLETE, data)

    def click(self, message, label):
        """Press the first button with this label, or else the first whose label starts so."""
        buttons = message.find(BUTTON)
        matches = [each for each in buttons if each.get("label") == label] or [
            each for each in buttons if (each.get("label") or "").startswith(label)
        ]
        assert matches, f"no button {label!r} on {message}"
        assert not matches[0].get("disabled"), f"{label!r} is disabled on {message}"
        return self.press(message, matches[0]["custom_id"])

    def choose(self, message, *choices, menu=""):
        """Pick options, by label or value, or Users, in the first menu that offers them.

        `menu` narrows the search to those whose placeholder holds that text.
        """
        for each in message.find(MENU, USER_MENU):
            values = _values(each, choices)
            if menu in (each.get("placeholder") or "") and None not in values:
                assert not each.get("disabled"), f"the menu is disabled on {message}"
                self.phone.choose(message.id, message.writes, each["custom_id"], values)
                data = {"component_type": each["type"], "values": values}
                return self.press(message, each["custom_id"], **data, **self._resolved(choices))
        raise AssertionError(f"no menu offers {choices} on {message}")

    def press(self, message, custom_id, **data):
        """Send any custom_id, as a client that still shows an older card would."""
        assert not message.ephemeral or message.user.id == self.id, f"{self} cannot see {message}"
        data = {"custom_id": custom_id, "component_type": BUTTON} | data
        return Interaction(self.at(message.channel), PRESS, data, message)

    def submit(self, opened, answers=None):
        """Submit the form that answered `opened`, with `answers` by label or custom_id.

        A field that is left out keeps what the form had in it.
        """
        assert opened.answer is Answer.FORM, f"no form: {opened} {opened.message}"
        unused = dict(answers or {})
        components = [
            _fill_in(each, unused) for each in self.phone.form_as_shown(opened.data)["components"]
        ]
        assert not unused, f"the form has no fields {list(unused)}: {opened.data}"
        data = {"custom_id": opened.data["custom_id"], "components": components}
        return Interaction(self.at(opened.channel), SUBMISSION, data, opened.source)

    @property
    def permissions(self):
        if self.administrator:
            return str(ALL_PERMISSIONS)
        return str(EVERYONES_PERMISSIONS | (MANAGER_PERMISSIONS if self.manager else 0))

    def payload(self):
        return member(account(self.id, self.name), permissions=self.permissions)

    def _command(self, command, values, focused=None):
        assert self.has_the_app or self.channel.has_the_commands, f"{self} has no commands here"
        self.channel.installer = self.id
        options = [
            _option(name, value) | ({"focused": True} if name == focused else {})
            for name, value in values.items()
        ]
        for name, kind in zip(reversed(command.split()), (SUBCOMMAND, GROUP), strict=False):
            options = [{"name": name, "type": kind, "options": options}]
        data = {"id": str(APPLICATION_ID), "name": "poolaris", "type": 1, "options": options}
        return data | self._resolved(values.values())

    def _resolved(self, values):
        """A text carries its mentions raw, and Discord adds the people and channels they name."""
        texts = " ".join(value for value in values if isinstance(value, str))
        known = {"@": self.discord.users, "#": self.discord.channels}
        named = (known[kind].get(int(each)) for kind, each in re.findall(r"<([@#])!?(\d+)>", texts))
        resolved = {}
        for value in (*values, *named):
            if isinstance(value, User):
                membership = value.payload()
                resolved.setdefault("users", {})[value.id] = membership.pop("user")
                if self.channel.guild:
                    resolved.setdefault("members", {})[value.id] = membership
            elif isinstance(value, Channel):
                described = value.payload() | {"permissions": self.permissions}
                resolved.setdefault("channels", {})[value.id] = described
            elif isinstance(value, Upload):
                resolved.setdefault("attachments", {})[value.id] = self.discord.serve(value)
        return {"resolved": resolved} if resolved else {}


def _option(name, value):
    if isinstance(value, Channel):
        return {"name": name, "type": 7, "value": str(value.id)}
    kind = {str: 3, int: 4, bool: 5, User: 6, float: 10, Upload: 11}[type(value)]
    sent = str(value.id) if isinstance(value, User | Upload) else value
    return {"name": name, "type": kind, "value": sent}


def _values(menu, choices):
    """What a client sends for each choice, or None where the menu does not offer it."""
    if menu["type"] == USER_MENU:
        return [str(choice.id) if isinstance(choice, User) else None for choice in choices]
    offered = {each[key]: each["value"] for key in ("value", "label") for each in menu["options"]}
    return [offered.get(choice) for choice in choices]


def _fill_in(component, answers, label=None):
    kind = component["type"]
    if kind == LABEL:
        inner = _fill_in(component["component"], answers, component["label"])
        return {"type": kind, "component": inner}
    if kind == ROW:
        return {"type": kind, "components": [_fill_in(component["components"][0], answers)]}
    if kind not in (TEXT_INPUT, MENU):
        return {"type": kind}
    label = label or component.get("label")
    answer = answers.pop(label if label in answers else component["custom_id"], None)
    if kind == TEXT_INPUT:
        key, given = "value", (component.get("value") or "") if answer is None else answer
        assert len(given) <= (component.get("max_length") or 4000), f"{label!r} is too long"
    else:
        if answer is None:
            answer = [each["value"] for each in component["options"] if each.get("default")]
        key, given = "values", _values(component, [answer] if isinstance(answer, str) else answer)
        assert None not in given, f"{label!r} does not offer {answer!r}"
    assert given or not component.get("required", True), f"{label!r} is required"
    return {"type": kind, "custom_id": component["custom_id"], key: given}
