"""The end of a hand's play, when nobody has a choice left."""

from bot.rules import Counting, Phase
from bot.tables import steps
from bot.tables.model import Table

# Last cards are played together only if there are this few. More would be hard to follow.
_MOST = 2


def are_next(table: Table) -> bool:
    """Whether only the last cards are left. That is public, so playing them at once reveals nothing."""
    left = list(map(len, table.game.held))
    return table.game.phase is Phase.PLAY and max(left) == 1 and sum(left) <= _MOST and not table.setup.posts


def played_out(table: Table) -> Table:
    """Play the last cards and any automatic show as one step, so that each message is edited once."""
    while table.game.phase is Phase.PLAY:
        table = steps.routine_step(table, table.game.waiting[0])
    if table.game.phase is Phase.SHOW and table.rules.counting is Counting.AUTO:
        table = steps.routine_step(table, table.game.waiting[0])
    return table
