"""Entering a result, and adding it to the ratings and boards, inside the caller's transaction."""

from dataclasses import replace

from bot.rules import Ending
from bot.standings import entries, forfeits
from bot.standings.entries import Board
from bot.standings.rating import Skill
from bot.standings.result import Player, Result, Source, played, to_row
from bot.standings.tally import RowKey, Tally, row_keys, skill_keys
from bot.standings.verdicts import ended
from bot.tables.model import Table
from db import Transaction
from db.standings import listings, results
from db.standings.listings import Listing


async def enter_played(tx: Transaction, table: Table) -> Result | None:
    """A game that was stopped has no result, and nor has a set of duplicate hands, whose cards are secret."""
    if ended(table).ending is Ending.STOPPED or table.sealed or table.setup.deals:
        return None
    return await enter(tx, played(table))


async def enter(tx: Transaction, result: Result) -> Result:
    """Add a result to the end of the running season. A private game, in no server, reaches no board."""
    season = await results.season(tx, result.guild_id)
    result = replace(result, season=season, position=await results.next_position(tx, result.guild_id, season))
    result = replace(result, players=tuple([await _judged(tx, result, one) for one in result.players]))
    await store(tx, result, await _count(tx, result) if result.guild_id else {})
    return result


async def store(tx: Transaction, result: Result, changes: dict[int, tuple[int, int]]) -> None:
    for player in result.players:
        if player.user_id:
            await listings.add_name(tx, result.guild_id, player.user_id, player.name)
        if player.user_id or result.source is Source.REPORTED:
            await results.insert(tx, to_row(result, player, changes.get(player.seat)))


async def _count(tx: Transaction, result: Result) -> dict[int, tuple[int, int]]:
    guild_id, season, tally = result.guild_id, result.season, Tally()
    for key in skill_keys(result):
        if row := await results.rating(tx, guild_id, season, key.user_id, key.pool):
            tally.skills[key] = Skill(*row)
            tally.opponents[key] = await results.opponents(tx, guild_id, season, key.user_id, key.pool)
    for board, *ids in row_keys(result):
        if entry := await entries.get(
            tx, Listing(guild_id, board, season), Board.stored_as(board).entry_type, *ids
        ):
            tally.rows[RowKey(board, *ids)] = entry
    old_rows = dict(tally.rows)
    changes = tally.add(result)
    for key, skill in tally.skills.items():
        await results.set_rating(tx, guild_id, season, key.user_id, skill, key.pool)
    for row_key, entry in tally.rows.items() - old_rows.items():
        await entries.put(tx, Listing(guild_id, row_key.board, season), entry, *row_key[1:])
    return changes


async def _judged(tx: Transaction, result: Result, player: Player) -> Player:
    if player.user_id and (since := forfeits.limited_since(result, player)) is not None:
        for loser in {one.user_id for one in result.players if one.side != player.side}:
            if await results.has_forfeited(tx, result.guild_id, result.season, loser, player.user_id, since):
                return forfeits.unpaid(player)
    return player
