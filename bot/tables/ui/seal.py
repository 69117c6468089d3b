"""The seal, which shows that a game's cards were fixed before it began."""

from bot.delivery.screen import Screen
from bot.rules.shuffle import commitment
from bot.tables.model import Status, Table
from bot.tables.policy import Rematch


def seal_screen(table: Table) -> Screen:
    """The game's seal. A finished game also shows the next one's, since a rematch may have no lobby."""
    follows = table.status is Status.FINISHED and table.policy.rematch is Rematch.BY_PLAYERS
    return Screen(
        f"### The seal of game {table.id}\n-# {commitment(table.seed)}",
        "This code was fixed before the first deal, and every card follows from the secret behind it. "
        "Copy it now. After the game, **Record** gives the secret, so that anyone can check the deals.",
        f"**The next game's seal**\n-# {commitment(table.next_seed)}" if follows else "",
    )
