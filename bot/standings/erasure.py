"""Erasing a person from the standings without changing anyone else's history, and erasing a server."""

from bot.standings.entries import Board, Period
from db import Transaction, players
from db.daily import days
from db.standings import correction_log, listings, reports, results
from db.standings.listings import Listing


async def erase_person(tx: Transaction, user_id: int) -> None:
    """Erase a person from the standings. On past boards their rows stay with no name, so nobody moves up."""
    await correction_log.forget_user(tx, user_id)
    await reports.forget_user(tx, user_id)
    for account in await players.accounts(tx, user_id):
        for listing in await listings.listings_of(tx, account["id"]):
            if not await _is_history(tx, listing):
                await listings.drop(tx, listing, [(account["id"], 0)])
        await listings.drop_partnerships_with_erased(tx, account["id"])
        await results.forget_ratings(tx, account["id"])
        await results.drop_private_games_of_nobody(tx, account["id"])


async def erase_server(tx: Transaction, guild_id: int) -> None:
    await correction_log.erase_server(tx, guild_id)
    await reports.erase_server(tx, guild_id)
    await listings.erase_server(tx, guild_id)


async def _is_history(tx: Transaction, listing: Listing) -> bool:
    """Whether taking a row off this board would hand its place to someone who did not earn it."""
    match Board.stored_as(listing.board).period:
        case Period.DAY:
            return True
        case Period.SEASON:
            return listing.period != await results.season(tx, listing.guild_id)
        case Period.MONTH:
            today = await days.latest(tx, listing.guild_id)
            return today is not None and listing.period < today["month"]
        case Period.ALWAYS:
            return False
