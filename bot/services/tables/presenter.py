"""How the services announce what has been saved."""

from typing import Protocol

from bot.services.tables.model import Table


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
