"""Erasing a person from the standings without changing anyone else's history, and erasing a server."""

import secrets

from bot.standings.entries import Board, Period
from db import Transaction
from db.daily import days
from db.standings import corrections, listings, reports, results
from db.standings.listings import Listing


async def erase_person(tx: Transaction, user_id: int) -> None:
    alias = -1 - secrets.randbits(62)
    kept = [listing for listing in await listings.listings_of(tx, user_id) if await _is_history(tx, listing)]
    await corrections.forget_user(tx, user_id)
    await reports.forget_user(tx, user_id)
    await results.forget_user(tx, user_id, alias)
    await listings.forget_user(tx, user_id, alias, kept)


async def erase_server(tx: Transaction, guild_id: int) -> None:
    await corrections.erase_server(tx, guild_id)
    await reports.erase_server(tx, guild_id)
    await listings.erase_server(tx, guild_id)


async def _is_history(tx: Transaction, listing: Listing) -> bool:
    """Whether taking a row off this board would hand its place to someone who did not earn it."""
    match Board.stored_as(listing.board).period:
        case Period.DAY:
            return True
        case Period.SEASON:
            return listing.period < await results.season(tx, listing.guild_id)
        case Period.MONTH:
            today = await days.latest(tx, listing.guild_id)
            return today is not None and listing.period < today["month"]
        case Period.ALWAYS:
            return False
