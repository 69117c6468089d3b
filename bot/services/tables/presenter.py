"""The notices that a display of tables needs, as methods."""

from typing import Protocol

from bot.services.runtime.notices import Notices
from bot.services.tables.model import Table
from bot.services.tables.notices import PlayersLate, TableBroken, TableChanged


class Presenter(Protocol):
    """Each call returns at once and never raises: a failed message must lose no move."""

    def opened(self, table: Table) -> None:
        """Note a new table, which has no messages yet. `changed` follows."""

    def changed(self, table: Table) -> None:
        """Bring the table's messages up to date."""

    def remind(self, table: Table) -> None:
        """Tell the awaited players that they are late."""

    def broken(self, game_id: int, reason: str) -> None:
        """Tell a table that its game cannot be read."""


def subscribe(presenter: Presenter, notices: Notices) -> None:
    def changed(notice: TableChanged) -> None:
        if notice.before is None:
            presenter.opened(notice.table)
        presenter.changed(notice.table)

    notices.subscribe(TableChanged, changed)
    notices.subscribe(PlayersLate, lambda notice: presenter.remind(notice.table))
    notices.subscribe(TableBroken, lambda notice: presenter.broken(*notice))
