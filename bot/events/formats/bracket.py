"""The shape of a knockout: who meets whom, and who has a bye."""


def rounds(sides: int) -> int:
    return (sides - 1).bit_length()


def first_round(sides: int) -> list[tuple[int, int | None]]:
    """The seeds of each match from the top of the sheet down, from 1. `None` is a bye.

    The winners of neighbouring matches meet next. If the seeds hold, the best left always plays the worst.

    >>> first_round(6)
    [(1, None), (4, 5), (2, None), (3, 6)]
    """
    order = [1]
    for _ in range(rounds(sides)):
        order = [position for seed in order for position in (seed, 2 * len(order) + 1 - seed)]
    return [(high, low if low <= sides else None) for high, low in zip(order[::2], order[1::2], strict=True)]


def qualifiers(players: int) -> int:
    """How many of a night's players go on to its knockout: a quarter, rounded up, and at least two."""
    return max(2, -(-players // 4))
