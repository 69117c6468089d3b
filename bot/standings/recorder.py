"""Entering a result, and adding it to the ratings and boards, inside the caller's transaction."""

from dataclasses import replace

from bot.rules import Ending
from bot.standings import entries, forfeits
from bot.standings.entries import Board
from bot.standings.rating import Skill
from bot.standings.result import Result, SeatResult, played, to_row
from bot.standings.tally import RowKey, Tally, row_keys, skill_keys
from bot.standings.verdicts import ended
from bot.tables.model import Table
from db import Transaction, players
from db.standings import results
from db.standings.listings import Listing


async def enter_played(tx: Transaction, table: Table, season: int | None) -> Result | None:
    """Enter a table's result. Stopped games and a duplicate's hands have none, and return None."""
    if ended(table).ending is Ending.STOPPED or table.sealed or table.setup.deals:
        return None
    return await enter(tx, await with_people(tx, played(table)), season)


async def with_people(tx: Transaction, result: Result) -> Result:
    """The result with the row and the person of each seat that has one. A guest makes it unrated."""
    seats, rated = [], result.rated
    for seat in result.players:
        if seat.player_id:
            person = await players.person(tx, seat.player_id)
            seat = replace(seat, person_id=person["person_id"], erased=bool(person["erased"]))
            rated = rated and bool(person["member"])
        elif seat.user_id:
            player_id = await players.add_account(tx, result.guild_id, seat.user_id, seat.name)
            seat = replace(seat, player_id=player_id, person_id=player_id)
        seats.append(seat)
    return replace(result, players=tuple(seats), rated=rated)


async def enter(tx: Transaction, result: Result, season: int | None) -> Result:
    """Add a result to the end of a season, by default the running one. A private game reaches no board."""
    season = season or await results.season(tx, result.guild_id)
    result = replace(result, season=season, position=await results.next_position(tx, result.guild_id, season))
    result = replace(result, players=tuple([await _judged(tx, result, seat) for seat in result.players]))
    await store(tx, result, await _count(tx, result) if result.guild_id else {})
    return result


async def store(tx: Transaction, result: Result, changes: dict[int, tuple[int, int]]) -> None:
    for seat in result.players:
        if seat.player_id:
            await results.insert(tx, to_row(result, seat, changes.get(seat.seat)))


async def _count(tx: Transaction, result: Result) -> dict[int, tuple[int, int]]:
    guild_id, season, tally = result.guild_id, result.season, Tally()
    for key in skill_keys(result):
        if row := await results.rating(tx, season, key.person_id, key.pool):
            tally.skills[key] = Skill(*row)
            tally.opponents[key] = await results.opponents(tx, season, key.person_id, key.pool)
    for board, *ids in row_keys(result):
        if entry := await entries.get(
            tx, Listing(guild_id, board, season), Board.stored_as(board).entry_type, *ids
        ):
            tally.rows[RowKey(board, *ids)] = entry
    old_rows = dict(tally.rows)
    changes = tally.add(result)
    for key, skill in tally.skills.items():
        await results.set_rating(tx, guild_id, season, key.person_id, skill, key.pool)
    for row_key, entry in tally.rows.items() - old_rows.items():
        await entries.put(tx, Listing(guild_id, row_key.board, season), entry, *row_key[1:])
    return changes


async def _judged(tx: Transaction, result: Result, own: SeatResult) -> SeatResult:
    if own.person_id and (since := forfeits.limited_since(result, own)) is not None:
        for loser in {seat.person_id for seat in result.players if seat.side != own.side}:
            if await results.has_forfeited(tx, result.season, loser, own.person_id, since):
                return forfeits.unpaid(own)
    return own
