"""The log of who has been told what, which keeps anyone from being told twice."""

from typing import NamedTuple

from bot.runtime.clock import Now
from bot.runtime.durations import DAY
from bot.runtime.erasure import Erasers
from db import Database, Row, Writer, alerts, settings

KEPT_DAYS = 30
# Discord drops a repeated message for "a few minutes".
REPEATABLE_SECONDS = 120
_PRUNED_AT = "alerts_pruned_at"


class Told(NamedTuple):
    """Where an alert went. With no channel, the person could not be reached."""

    channel_id: int = 0
    # 0 if the message needs no further edit.
    message_id: int = 0
    direct: bool = False


class AlertLog:
    def __init__(self, db: Database, erasers: Erasers, now: Now) -> None:
        self._db = db
        self._now = now
        erasers.add(person=alerts.forget_user)

    async def claim(self, user_id: int, key: str, game_id: int | None = None) -> bool:
        """Note that an alert is about to be sent. False if it must not be, because it may have been."""
        now = self._now()
        alert = {"user_id": user_id, "key": key, "game_id": game_id}
        times = {"now": now, "repeatable": now - REPEATABLE_SECONDS}
        return await self._db.write(lambda writer: alerts.claim(writer, alert | times))

    async def release(self, user_id: int, key: str) -> None:
        """Give up a claim, so that the alert can be tried again."""
        await self._db.write(lambda writer: alerts.release(writer, user_id, key))

    async def confirm(self, user_id: int, key: str, told: Told) -> None:
        alert = {"user_id": user_id, "key": key, **told._asdict()}
        await self._db.write(lambda writer: alerts.confirm(writer, alert))

    async def settle(self, user_id: int, key: str, game_id: int) -> None:
        """Note that an alert needs no message, or no further edit."""

        def write(writer: Writer) -> None:
            alerts.claim(writer, alert | {"game_id": game_id, "now": now, "repeatable": now})
            alerts.confirm(writer, alert | Told()._asdict())

        alert, now = {"user_id": user_id, "key": key}, self._now()
        await self._db.write(write)

    async def of_game(self, game_id: int) -> dict[tuple[int, str], Told]:
        """A game's alerts, by person and key."""
        return _by_person_and_key(await alerts.of_game(self._db, game_id))

    async def sent(self, prefix: str) -> dict[tuple[int, str], Told]:
        """The alerts that belong to no game and whose keys start with `prefix`, by person and key."""
        return _by_person_and_key(await alerts.starting(self._db, prefix))

    async def prune(self) -> float:
        """Drop old entries, and return the seconds until that is next worth doing."""
        now, last = self._now(), await settings.meta(self._db, _PRUNED_AT)
        # It reads the whole log, so a restart does not repeat it.
        if last and 0 <= (since := now - float(last)) < DAY:
            return DAY - since
        await self._db.write(lambda writer: alerts.drop_before(writer, now - KEPT_DAYS * DAY))
        async with self._db.transaction() as tx:
            await settings.set_meta(tx, _PRUNED_AT, repr(now))
        return DAY


def _by_person_and_key(rows: list[Row]) -> dict[tuple[int, str], Told]:
    return {
        (row["user_id"], row["key"]): Told(row["channel_id"], row["message_id"], bool(row["direct"]))
        for row in rows
    }
