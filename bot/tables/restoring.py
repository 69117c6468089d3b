"""Starting on a backup, whose games in play will deal cards that their players may have seen."""

import logging
from collections.abc import Iterable

from bot.runtime.wiring import OnRestore
from db import Database, settings
from db.tables import games

log = logging.getLogger(__name__)

# The key of the `meta` row that marks a database file as a backup.
_MARK = "restored"


async def is_backup(db: Database) -> bool:
    """Whether the file is a backup that the bot has yet to start on."""
    return await settings.meta(db, _MARK) is not None


async def take_up_backup(db: Database, hooks: Iterable[OnRestore], now: float) -> None:
    """If the file is a backup, mark its games in play, and replace the seeds that no game has used yet.
    Lobbies are closed: one may have been played since the backup, and its old buttons would still work."""
    if not await is_backup(db):
        return
    async with db.transaction() as tx:
        game_ids = await games.mark_restored(tx)
        await games.cancel_lobbies(tx, "I was restored from a backup.", now)
        await games.replace_unused_seeds(tx)
        for hook in hooks:
            await hook(tx)
        await settings.drop_meta(tx, _MARK)
    log.info("this database is a restored backup, so its %d games in play are unrated", len(game_ids))
