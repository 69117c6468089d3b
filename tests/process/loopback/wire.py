"""The world as Discord's JSON."""

from datetime import UTC, datetime
from typing import Any

from discord import Permissions

from tests.process.loopback.world import BOT_ID, USUAL_PERMISSIONS, Channel, Guild, Json, Message, User

STAMP = "2024-01-01T00:00:00+00:00"
BOT = {"id": str(BOT_ID), "username": "Cribbage", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {
    "id": str(BOT_ID),
    "name": "Cribbage",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": {**BOT, "id": str(BOT_ID + 1), "bot": False},
    "verify_key": "",
    "flags": 0,
}


def user(person: User) -> Json:
    return {"id": str(person.id), "username": person.name, "discriminator": "0", "avatar": None}


def member(person: User) -> Json:
    allowed = Permissions(
        view_channel=True, send_messages=True, manage_guild=person.admin, manage_events=person.admin
    )
    return {**_member(user(person)), "permissions": str(allowed.value)}


def channel(place: Channel) -> Json:
    return _channel(place) | {
        "last_message_id": str(place.last_message_id) if place.last_message_id else None
    }


def _channel(place: Channel) -> Json:
    if place.recipient:
        return {"id": str(place.id), "type": 1, "recipients": [user(place.recipient)]}
    if place.between:
        kind, people = 1 if len(place.between) == 2 else 3, [*map(user, place.between)]
        return {"id": str(place.id), "type": kind, "recipients": people, "name": None, "icon": None}
    common = {"id": str(place.id), "guild_id": str(place.owner_id), "name": "cribbage"}
    if place.parent is None:
        denied = {"id": str(BOT_ID), "type": 1, "allow": "0", "deny": str((~place.allowed).value)}
        return {**common, "type": 0, "position": 0, "permission_overwrites": [denied]}
    return {
        **common,
        "type": 12 if place.private else 11,
        "parent_id": str(place.parent.id),
        "owner_id": str(BOT_ID),
        "message_count": len(place.messages),
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": STAMP,
        },
    }


def everyone(server: Guild) -> Json:
    """The calendar goes by a role's permissions. Here those for it follow the first channel's."""
    allowed, first = Permissions(Permissions.text().value | USUAL_PERMISSIONS), server.channels[0].allowed
    allowed.update(create_events=first.create_events, manage_events=first.manage_events)
    return {"id": str(server.id), "name": "@everyone", "permissions": str(allowed.value)}


def guild(server: Guild) -> Json:
    return {
        "id": str(server.id),
        "name": "The club",
        "owner_id": str(BOT_ID + 1),
        "unavailable": False,
        "member_count": 50,
        "system_channel_id": str(server.channels[0].id),
        "roles": [everyone(server)],
        "members": [_member(BOT)],
        "channels": [channel(place) for place in server.channels if not place.deleted],
    }


def message(sent: Message) -> Json:
    return {
        "id": str(sent.id),
        "channel_id": str(sent.channel.id),
        "type": 0,
        "author": BOT,
        "timestamp": STAMP,
        "edited_timestamp": datetime.now(UTC).isoformat() if sent.edits else None,
        "flags": sent.flags,
        "content": sent.content,
        "components": _resolved(sent.components, sent) if sent.files else sent.components,
        "attachments": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        **({"webhook_id": str(BOT_ID), "application_id": str(BOT_ID)} if sent.by_token else {}),
    }


def _resolved(value: Any, sent: Message) -> Any:
    """Discord answers with an address and an id in place of each `attachment://` name."""
    if isinstance(value, list):
        return [_resolved(item, sent) for item in value]
    if not isinstance(value, dict):
        return value
    if (name := value.get("url", "").removeprefix("attachment://")) in sent.files:
        file_id = sent.file_ids[name]
        return {"url": f"https://cdn.invalid/{file_id}/{name}", "attachment_id": str(file_id)}
    return {key: _resolved(item, sent) for key, item in value.items()}


def _member(account: Json) -> Json:
    return {"user": account, "roles": [], "joined_at": STAMP, "flags": 0}
