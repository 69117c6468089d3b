"""What finished events add up to on a server's club board."""

from bot.events.kinds import format_of
from bot.events.model import Event
from bot.standings import entries
from bot.standings.entries import Board, ClubSeason
from db import Transaction, events
from db.standings import listings
from db.standings.listings import Listing


async def recount(tx: Transaction, event: Event) -> None:
    """Count a finished event's honours afresh, and the season of everyone whom they touch."""
    assert event.season is not None
    rows = []
    for honour in format_of(event).honours(event):
        entrant = event.entrant(honour.entrant)
        if entrant.user_id:
            await listings.add_name(tx, event.guild_id, entrant.user_id, entrant.name)
            card = dict(zip(("points", "won", "spread"), honour.card or (None,) * 3, strict=False))
            where = {"event_id": event.id, "guild_id": event.guild_id, "season": event.season}
            rows.append(honour._asdict() | card | where | {"user_id": entrant.user_id})
    listing = Listing(event.guild_id, Board.CLUB, event.season)
    for user_id in await events.replace_honours(tx, event.id, rows):
        if not (own := await events.honours(tx, event.guild_id, event.season, user_id)):
            await entries.drop(tx, listing, user_id)
            continue
        nights = [(row["points"], row["won"], row["spread"]) for row in own if row["points"] is not None]
        points, titles, slams = (sum(row[name] for row in own) for name in ("club_points", "title", "slam"))
        best_points, best_wins, best_spread = max(nights, default=(0, 0, 0))
        total = ClubSeason(points, len(nights), best_points, best_wins, best_spread, titles, slams)
        await entries.put(tx, listing, total, user_id)
