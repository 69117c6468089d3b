"""How much the bot is used, for its operator. Every query counts, and none returns an id or a name."""

from db.database import Database, Row

# SQLite's modifiers that take a date to the first day of its period. A week begins on Monday.
DAY, WEEK = "'+0 days'", "'weekday 0', '-6 days'"


async def play(db: Database, period: str, since: str) -> list[Row]:
    """For each period from the date `since` that had any: its servers, players, games and dailies."""
    return await db.fetch(
        f"""WITH played (day, guild_id, user_id, game_id, daily) AS (
                SELECT date(ended_at, 'unixepoch'), guild_id, user_id, id, 0
                FROM games CROSS JOIN seats ON game_id = id
                WHERE status = 'finished' AND ended_at >= 0 + strftime('%s', :since)
                UNION ALL SELECT date, guild_id, user_id, NULL, 1
                FROM days CROSS JOIN squares ON day_id = days.id WHERE date >= :since AND score NOTNULL
                UNION ALL SELECT date, guild_id, user_id, NULL, 1
                FROM days CROSS JOIN discards ON day_id = days.id WHERE date >= :since AND score NOTNULL
            )
            SELECT date(day, {period}) AS period,
                   count(DISTINCT guild_id) FILTER (WHERE guild_id > 0) AS servers,
                   count(DISTINCT user_id) FILTER (WHERE user_id > 0) AS players,
                   count(DISTINCT game_id) AS games,
                   sum(daily) AS dailies
            FROM played GROUP BY 1""",
        {"since": since},
    )


async def searches(db: Database, period: str, since: str) -> list[Row]:
    """Each search that has ended. `wait` is its seconds, if it was filled and not at once."""
    return await db.fetch(
        f"""SELECT date(ended_at, 'unixepoch', {period}) AS period, pace, outcome = 'paired' AS filled,
                   iif(outcome = 'paired' AND waited, ended_at - began_at, NULL) AS wait
            FROM searches WHERE ended_at >= 0 + strftime('%s', ?)""",
        (since,),
    )


async def totals(db: Database, open_club: int) -> Row:
    (row,) = await db.fetch(
        """SELECT (SELECT count(*) FROM games WHERE status = 'playing') AS playing,
                  (SELECT count(*) FROM players WHERE guild_id = ? AND user_id AND NOT removed) AS members,
                  (SELECT count(*) FROM searches WHERE ended_at ISNULL) AS searching,
                  (SELECT count(*) FROM player_reports WHERE closed_at ISNULL) AS reports,
                  (SELECT count(*) FROM operator_bans) AS bans""",
        (open_club,),
    )
    return row
