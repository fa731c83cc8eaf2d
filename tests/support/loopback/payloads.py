"""Discord's JSON objects, with the fields that discord.py reads."""

BOT_ID = 900_000_000_000_000_001
OWNER_ID = 900_000_000_000_000_002
TOKEN = "loopback.token"
_MOST_PEOPLE = 10**9
"""Players are known by their names, so no two may share one, even among a million matches."""
TIMESTAMP = "2026-01-01T00:00:00+00:00"

# View, send, embed, attach, read history, create public threads and send in threads.
BOT_PERMISSIONS = 309237763072
MANAGE_MESSAGES, USE_EXTERNAL_APPS = 1 << 13, 1 << 50
MEMBER_PERMISSIONS = BOT_PERMISSIONS | 1 << 31 | USE_EXTERNAL_APPS
# Embed, attach and mention everyone.
PERMISSIONS_BETWEEN_USERS = 1 << 14 | 1 << 15 | 1 << 17
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
TEXT_CHANNEL, DM_CHANNEL, GROUP_DM, PUBLIC_THREAD, PRIVATE_THREAD, MEDIA_CHANNEL = 0, 1, 3, 11, 12, 16


def user(user_id):
    """A person has three names, `player7`, `Global7` and in servers `Nick7`, to show which the bot took."""
    name = "Factorline" if user_id == BOT_ID else f"player{user_id % _MOST_PEOPLE}"
    return {
        "id": str(user_id),
        "username": name,
        "global_name": None if user_id == BOT_ID else name.replace("player", "Global"),
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(user_id):
    return {
        "user": user(user_id),
        "nick": None if user_id == BOT_ID else f"Nick{user_id % _MOST_PEOPLE}",
        "roles": [],
        "joined_at": TIMESTAMP,
        "flags": 0,
        "permissions": str(MEMBER_PERMISSIONS),
    }


def application():
    return {
        "id": str(BOT_ID),
        "name": "Factorline",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(OWNER_ID),
        "verify_key": "",
        "flags": 0,
    }


def guild(guild_id, channels, manages_messages=False):
    threads = [channel for channel in channels if channel["type"] != TEXT_CHANNEL]
    permissions = MEMBER_PERMISSIONS | (MANAGE_MESSAGES if manages_messages else 0)
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(permissions)}
    return {
        "id": str(guild_id),
        "name": "A server",
        "owner_id": str(OWNER_ID),
        "unavailable": False,
        "member_count": 100,
        "roles": [everyone],
        "members": [member(BOT_ID)],
        "channels": [channel for channel in channels if channel["type"] == TEXT_CHANNEL],
        "threads": [each for each in threads if not each["thread_metadata"]["archived"]],
    }


def text_channel(channel_id, guild_id):
    return {
        "id": str(channel_id),
        "type": TEXT_CHANNEL,
        "guild_id": str(guild_id),
        "name": "games",
        "position": 0,
        "permission_overwrites": [],
    }


def dm_channel(channel_id, user_id):
    return {"id": str(channel_id), "type": DM_CHANNEL, "recipients": [user(user_id)]}


def group_dm(channel_id):
    return {"id": str(channel_id), "type": GROUP_DM, "name": "friends", "icon": None, "recipients": []}


def thread(thread_id, parent, options, joined=True):
    """Only a thread that the bot has joined has a `member`."""
    membership = {"id": str(thread_id), "user_id": str(BOT_ID), "join_timestamp": TIMESTAMP, "flags": 0}
    return ({"member": membership} if joined else {}) | {
        "id": str(thread_id),
        "type": options.get("type", PUBLIC_THREAD),
        "guild_id": str(parent.guild_id),
        "parent_id": str(parent.id),
        "owner_id": str(BOT_ID),
        "name": options["name"],
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "locked": False,
            "auto_archive_duration": options.get("auto_archive_duration", 1440),
            "archive_timestamp": TIMESTAMP,
        },
    }


def attachment(attachment_id, filename, size, description):
    url = f"attachment://{filename}"
    return {
        "id": str(attachment_id),
        "filename": filename,
        "size": size,
        "description": description,
        "url": url,
        "proxy_url": url,
    }


def message(stored):
    return {
        "id": str(stored.id),
        "channel_id": str(stored.channel.id),
        "type": 0,
        "author": user(BOT_ID),
        "timestamp": TIMESTAMP,
        "edited_timestamp": stored.edited,
        "content": stored.content,
        "components": stored.components,
        "embeds": stored.embeds,
        "attachments": stored.attachments,
        "flags": stored.flags,
        "nonce": stored.nonce,
    }
