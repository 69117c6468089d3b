"""What a side plays for: the win, a skunk of the others, and its own escape from one.

Each is a race. To skunk a side is to get home before it reaches the skunk line, and to escape is to reach
that line before anyone gets home. So the tables that give the chance of winning give these chances too.
"""

from collections.abc import Sequence
from enum import Enum, auto

from bot.rules import Rules

# Holes from the skunk line to home: 91 to 121, or 31 to 61.
LINE_TO_HOME = 30

# In wins. A skunk adds one game point to a win's two. Where it earns none, it only settles close choices.
_FOR_GAME_POINTS, _FOR_PRIDE = 1 / 2, 1 / 50
# Holes. A smaller lead leaves the win so open that a skunk which earns nothing cannot change a choice.
_LOPSIDED = 25


class Aim(Enum):
    WIN = auto()
    SKUNK = auto()
    ESCAPE = auto()


def aims(rules: Rules, needs: Sequence[int], side: int) -> dict[Aim, float]:
    """The aims that can bear on a side's choice, each with its worth in wins. The win comes first.

    >>> [aim.name for aim in aims(Rules(), needs=(39, 8), side=0)]
    ['WIN', 'ESCAPE']
    """
    own, nearest = needs[side], min(need for other, need in enumerate(needs) if other != side)
    worth = {Aim.WIN: 1.0}
    if not rules.has_skunks:
        return worth
    if rules.game_points and nearest > LINE_TO_HOME:
        worth[Aim.SKUNK] = _FOR_GAME_POINTS
    elif _is_in_danger(nearest, leader=own):
        worth[Aim.SKUNK] = _FOR_PRIDE
    if _is_in_danger(own, leader=nearest):
        worth[Aim.ESCAPE] = _FOR_PRIDE
    return worth


def needs_for(aim: Aim, needs: Sequence[int], side: int) -> tuple[int, ...]:
    """What each side needs in the race for one of a side's aims, given what each needs to get home.

    >>> needs_for(Aim.ESCAPE, (39, 8), side=0)
    (9, 8)
    """
    return tuple(
        need - LINE_TO_HOME if aim is (Aim.ESCAPE if racer == side else Aim.SKUNK) else need
        for racer, need in enumerate(needs)
    )


def _is_in_danger(need: int, leader: int) -> bool:
    return need > LINE_TO_HOME and (leader <= LINE_TO_HOME or need - leader >= _LOPSIDED)
