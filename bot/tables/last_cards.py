"""The end of a hand's play, when nobody has a choice left."""

from bot.rules import Counting, Phase
from bot.tables import steps
from bot.tables.model import Table

# More than this at once would be too much to take in.
_MOST = 2


def are_next(table: Table) -> bool:
    """Whether only the last cards are left. Everyone can see that, so its timing tells nothing."""
    left = list(map(len, table.game.held))
    return table.game.phase is Phase.PLAY and max(left) == 1 and sum(left) <= _MOST and not table.setup.posts


def played_out(table: Table) -> Table:
    """The table after them and after a show that the bot counts: one step, and one edit of each message."""
    while table.game.phase is Phase.PLAY:
        table = steps.routine_step(table, table.game.waiting[0])
    if table.game.phase is Phase.SHOW and table.rules.counting is Counting.AUTO:
        table = steps.routine_step(table, table.game.waiting[0])
    return table
