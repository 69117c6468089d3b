"""The games that two people have played against each other."""

from db.database import Row
from db.reading import Source, fetch


async def lost_by_first(
    source: Source, first: int, second: int, guild_id: int | None, channel_id: int | None, until_game: int
) -> list[int]:
    """For each game that stands, newest first, 1 if `first` lost it. None is any server, or any channel."""
    rows = await fetch(
        source,
        """SELECT own.verdict = 'loss' FROM results own INDEXED BY results_by_user
           CROSS JOIN results other ON other.game_id = own.game_id AND other.seat = 1 - own.seat
           WHERE own.user_id = :first AND other.user_id = :second AND own.players = 2 AND NOT own.voided
             AND (own.verdict, other.verdict) IN (VALUES ('win', 'loss'), ('loss', 'win'))
             AND coalesce(own.guild_id = :guild, 1)
             AND (:channel IS NULL OR (SELECT channel_id FROM games WHERE id = own.game_id) = :channel)
             AND coalesce((own.ended_at, own.game_id) <= (
                 SELECT ended_at, game_id FROM results WHERE game_id = :until
             ), 1)
           ORDER BY own.ended_at DESC, own.game_id DESC""",
        {"first": first, "second": second, "guild": guild_id, "channel": channel_id, "until": until_game},
    )
    return [row[0] for row in rows]


async def most_met(
    source: Source, guild_id: int, seasons: tuple[int, int], user_id: int, first: int, limit: int
) -> list[Row]:
    """A person's wins and losses in a span of seasons: against `first`, and then those they have met most.

    A forgotten opponent has no name, and guests are left out.
    """
    who = "coalesce(other.user_id, other.alias)"
    return await fetch(
        source,
        f"""SELECT name, sum(own.verdict = 'win') AS wins, sum(own.verdict = 'loss') AS losses
            FROM results own INDEXED BY results_by_user
            CROSS JOIN results other ON other.game_id = own.game_id AND other.side != own.side
            LEFT JOIN members ON members.guild_id = own.guild_id AND members.user_id = other.user_id
            WHERE own.user_id = ? AND own.guild_id = ? AND own.season BETWEEN ? AND ?
              AND NOT own.voided AND {who} IS NOT NULL
              AND (own.verdict, other.verdict) IN (VALUES ('win', 'loss'), ('loss', 'win'))
            GROUP BY {who} ORDER BY {who} = ? DESC, count(*) DESC, name LIMIT ?""",
        (user_id, guild_id, *seasons, first, limit),
    )
