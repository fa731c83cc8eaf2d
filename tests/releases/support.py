"""What the fixtures' maker and their tests share."""

from fnmatch import fnmatchcase

from tests.support.loopback.payloads import GROUP_DM, PERMISSIONS_BETWEEN_USERS

_BETWEEN_USERS = 2


def label_for(controls, action):
    """By a route's start, such as `accept` or `clan:*:stag`. Words change, but a released route does not."""
    for label, route in controls.items():
        if fnmatchcase(f"{route.rstrip('#')}:", f"fl:{action}:*"):
            return label
    raise AssertionError(f"no {action!r} among {controls}")


def make_guest_chat(world, channel):
    """simcord has no group DMs, so this channel's interactions are made to look as if they came from one."""
    backend = world.env.backend
    emit = backend.emit

    def from_a_group_dm(event, payload, *rest, **more):
        if event == "INTERACTION_CREATE" and int(payload["channel_id"]) == channel.id:
            user = payload.pop("member")["user"]
            del payload["guild_id"], payload["guild_locale"]
            payload["data"].get("resolved", {}).pop("members", None)
            payload |= {
                "user": user,
                "context": _BETWEEN_USERS,
                "channel": {"id": str(channel.id), "type": GROUP_DM, "recipients": [user]},
                "authorizing_integration_owners": {"1": user["id"]},
                "app_permissions": str(PERMISSIONS_BETWEEN_USERS),
            }
        return emit(event, payload, *rest, **more)

    backend.emit = from_a_group_dm
