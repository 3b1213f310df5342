"""Application commands as Discord returns them, which is not quite as they were sent."""

from tests.loopback.identities import APPLICATION_ID, new_id

IN_A_BOTS_DM = 1


def registered(command):
    """With ids and defaults added, and permissions as a string."""
    permissions, contexts = command.get("default_member_permissions"), command.get("contexts")
    defaults = {"type": 1, "description": "", "nsfw": False, "contexts": None}
    return (defaults | {"integration_types": [0]} | _stored(command)) | {
        "id": str(new_id()),
        "application_id": str(APPLICATION_ID),
        "version": str(new_id()),
        "default_permission": True,
        "default_member_permissions": None if permissions is None else str(permissions),
        "dm_permission": not contexts or IN_A_BOTS_DM in contexts,
    }


def untranslated(node):
    kept = {key: value for key, value in node.items() if not key.endswith("_localizations")}
    return kept | _children(kept, untranslated)


def _stored(node):
    """Without what is empty or false. Channel types are a set, so their order is not kept."""
    kept = {k: v for k, v in node.items() if v is not False and v not in (None, [], {})}
    if "channel_types" in kept:
        kept["channel_types"] = kept["channel_types"][::-1]
    return {"name_localizations": None} | kept | _children(kept, _stored)


def _children(node, convert):
    return {key: list(map(convert, node[key])) for key in ("options", "choices") if key in node}
