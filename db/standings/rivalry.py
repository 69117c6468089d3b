"""The games that two people have played against each other."""

from db.database import Row
from db.players import OF_ACCOUNT, OF_ACCOUNT_ANYWHERE
from db.reading import Source, fetch, fetch_column


async def lost_by_first(
    source: Source, first: int, second: int, guild_id: int | None, channel_id: int | None, until_game: int
) -> list[int]:
    """For each game that stands, newest first, 1 if `first` lost it. None is any server, or any channel."""
    return await fetch_column(
        source,
        f"""SELECT own.verdict = 'loss' FROM results own INDEXED BY results_by_time
           CROSS JOIN results other ON other.game_id = own.game_id AND other.seat = 1 - own.seat
           WHERE own.player_id IN {OF_ACCOUNT_ANYWHERE} AND own.players = 2 AND NOT own.voided
             AND (SELECT user_id FROM people WHERE player_id = other.player_id) = :second
             AND (own.verdict, other.verdict) IN (VALUES ('win', 'loss'), ('loss', 'win'))
             AND coalesce(own.guild_id = :guild, 1)
             AND (:channel IS NULL OR (SELECT channel_id FROM games WHERE id = own.game_id) = :channel)
             AND coalesce((own.ended_at, own.game_id) <= (
                 SELECT ended_at, game_id FROM results WHERE game_id = :until
             ), 1)
           ORDER BY own.ended_at DESC, own.game_id DESC""",
        {"user": first, "second": second, "guild": guild_id, "channel": channel_id, "until": until_game},
    )


async def most_met(
    source: Source, guild_id: int, season: int | None, user_id: int, first: int, limit: int
) -> list[Row]:
    """A person's wins and losses in a season, or in all: against `first`, and then those they have met most.

    An erased opponent has no name, and guests are left out.
    """
    return await fetch(
        source,
        f"""SELECT rival.account_name, sum(own.verdict = 'win') AS wins, sum(own.verdict = 'loss') AS losses
            FROM results own INDEXED BY results_by_player
            CROSS JOIN results other ON other.game_id = own.game_id AND other.side != own.side
            LEFT JOIN players seated ON seated.id = other.player_id
            LEFT JOIN players rival ON rival.id = seated.person_id
            WHERE own.player_id IN {OF_ACCOUNT} AND coalesce(own.season = :season, 1)
              AND NOT own.voided AND coalesce(rival.member, 1)
              AND (own.verdict, other.verdict) IN (VALUES ('win', 'loss'), ('loss', 'win'))
            GROUP BY rival.id ORDER BY rival.user_id IS :first DESC, count(*) DESC, rival.account_name
            LIMIT :most""",
        {"user": user_id, "guild": guild_id, "season": season, "first": first, "most": limit},
    )
