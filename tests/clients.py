"""What real Discord clients remember, and the simulators do not. Both simulators use this."""

from tests.limits import walk


class Phone:
    """One person's client."""

    def __init__(self):
        self._forms = {}
        self._stuck_menus = {}

    def form_as_shown(self, form):
        """A phone shows the values that a form had the first time that it saw its custom_id."""
        return self._forms.setdefault(form["custom_id"], form)

    def choose(self, message_id, edits, custom_id, values):
        """A menu keeps its choice until its message is edited. `edits` counts those so far."""
        menu = (message_id, custom_id)
        assert self._stuck_menus.get(menu) != (edits, values), "the same choice sends nothing"
        self._stuck_menus[menu] = (edits, values)


def thumbnails(body):
    message = (body or {}).get("data", body) if isinstance(body, dict) else None
    parts = walk((message or {}).get("components"))
    return [part["media"]["url"] for part in parts if part["type"] == 11]
