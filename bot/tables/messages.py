"""Where each table's messages are, and how far they are up to date."""

from dataclasses import asdict, dataclass, fields

from db import Database, Transaction
from db.tables import games

CHANNEL = -1


@dataclass(frozen=True, slots=True)
class Posted:
    """The message of one slot: a seat's DM, or `CHANNEL`."""

    channel_id: int
    message_id: int
    # Where each play has a post of its own: the deal, and how many of its events have had one.
    deal: int = 0
    told: int = 0
    # Set while the message moves down: search after this id for a new copy that was sent but not saved.
    moving_after: int = 0
    # An older copy in the same channel, which is yet to be deleted.
    replaces: int = 0


class Messages:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._drawn: dict[int, int] = {}

    async def of(self, game_id: int) -> dict[int, Posted]:
        return {
            row["slot"]: Posted(*(row[field.name] for field in fields(Posted)))
            for row in await games.messages(self._db, game_id)
        }

    async def save(self, game_id: int, slot: int, posted: Posted) -> None:
        message = {"game_id": game_id, "slot": slot, **asdict(posted)}
        await self._db.write(lambda writer: games.save_message(writer, message))

    def drawn(self, game_id: int, version: int) -> None:
        """Note that Discord has this version. Losing the note costs only a needless edit after a restart."""
        self._drawn[game_id] = version

    async def flush(self, tx: Transaction) -> None:
        versions, self._drawn = self._drawn, {}
        await games.mark_drawn(tx, versions)
