"""Events in brief, for choosing among them."""

from db.database import Row
from db.players import OF_ACCOUNT_ANYWHERE
from db.reading import Source, fetch

_BRIEF = """SELECT id, guild_id, channel_id, thread_id, stage, starts_at, plan,
                   json_extract(detail, '$.ended_at') AS ended_at, json_extract(detail, '$.tag') AS tag"""
_ORDER = "ORDER BY stage IN ('entry', 'running') DESC, ended_at DESC, id DESC LIMIT :most"


async def of_server(source: Source, guild_id: int, limit: int) -> list[Row]:
    """A server's open events, and then those that ended most recently."""
    return await fetch(
        source, f"{_BRIEF} FROM events WHERE guild_id = :guild {_ORDER}", {"guild": guild_id, "most": limit}
    )


async def of_person(source: Source, user_id: int, limit: int) -> list[Row]:
    """The events that someone has joined, in any server."""
    return await fetch(
        source,
        f"""{_BRIEF} FROM events
            WHERE id IN (SELECT event_id FROM event_entrants WHERE player_id IN {OF_ACCOUNT_ANYWHERE})
            {_ORDER}""",
        {"user": user_id, "most": limit},
    )
