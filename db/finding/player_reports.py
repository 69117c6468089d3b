"""Reports of players, as the operator reads and closes them."""

from db.database import Database, Row, Transaction

_WITH_COUNTS = """
    SELECT *,
           (SELECT count(*) FROM player_reports WHERE reported_user_id = report.reported_user_id) AS against,
           (SELECT count(DISTINCT reported_by) FROM player_reports
            WHERE reported_user_id = report.reported_user_id) AS reporters,
           (SELECT count(*) FROM player_reports WHERE reported_by = report.reported_by) AS made
    FROM player_reports AS report"""


async def listed(db: Database, *, closed_too: bool) -> list[Row]:
    return await db.fetch(f"{_WITH_COUNTS} WHERE ? OR closed_at ISNULL ORDER BY id", (closed_too,))


async def find(db: Database, report_id: int) -> Row | None:
    return await db.fetch_one("SELECT * FROM player_reports WHERE id = ?", (report_id,))


async def close(tx: Transaction, report_id: int, now: float) -> None:
    sql = "UPDATE player_reports SET closed_at = ? WHERE id = ? AND closed_at ISNULL"
    await tx.execute(sql, (now, report_id))


async def record_of(db: Database, guild_id: int, user_id: int) -> Row:
    """How many games a person has played, won, resigned and timed out of."""
    (row,) = await db.fetch(
        """SELECT count(game_id) AS games,
                  count(*) FILTER (WHERE verdict = 'win') AS won,
                  count(*) FILTER (WHERE verdict = 'loss' AND ending = 'resigned') AS resigned,
                  count(*) FILTER (WHERE verdict = 'loss' AND ending = 'abandoned') AS timed_out
           FROM players LEFT JOIN results ON player_id = players.id
           WHERE players.guild_id = ? AND user_id = ?""",
        (guild_id, user_id),
    )
    return row
