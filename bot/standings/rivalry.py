"""Two people's running tally, of the games that may be shown where they are."""

from collections.abc import Sequence

from bot.players.rivalry import Rivalry
from db import Database
from db.standings import rivalry


class Rivalries:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def between(
        self, user_ids: Sequence[int | None], guild_id: int, channel_id: int, game_id: int, *, private: bool
    ) -> Rivalry | None:
        """The tally after a game, or so far if it has no result. None unless two people have met.

        Where only those two can look, all their games count. A server has its own, of every season. Any other
        conversation has onlookers too, and so has only the games played in it.
        """
        match user_ids:
            case [int(first), int(second)]:
                server, channel = None if private else guild_id, None if private or guild_id else channel_id
                winners = await rivalry.lost_by_first(self._db, first, second, server, channel, game_id)
                return Rivalry.of(winners) if winners else None
        return None
