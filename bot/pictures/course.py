"""Where things are on the pegboard: streets of holes in groups of five, joined by turns."""

from dataclasses import dataclass
from math import cos, pi, sin

from bot.pictures.palette import WIDTH
from bot.pictures.sketch import Point

GROUP = 5
_GROUP_GAP = 0.55
_LANE_WIDTHS = {2: 20, 3: 17, 4: 15}
_VERGE = 22
_RIM = 22
_TURN_STEPS = 24


@dataclass(frozen=True)
class Course:
    """The track for so many sides to a target. Even streets run right and odd streets left."""

    sides: int
    target: int
    # Where each side pegs out, if they differ.
    finishes: tuple[int, ...] = ()
    skunks: bool = True
    lowball: bool = False

    def finish(self, side: int) -> int:
        """A side's game hole."""
        return self.finishes[side] if self.finishes else self.target

    @property
    def streets(self) -> int:
        """How many straight runs of holes there are."""
        return 3 if self.target == 121 else 2

    @property
    def street_holes(self) -> int:
        """How many holes each lane has in one street."""
        return (self.target - 1) // self.streets

    @property
    def lane_width(self) -> int:
        return _LANE_WIDTHS[self.sides]

    @property
    def breadth(self) -> int:
        """The width of all the lanes together."""
        return self.sides * self.lane_width

    @property
    def left(self) -> int:
        """Where the streets end on the left."""
        return _RIM + self.breadth + _VERGE // 2

    @property
    def right(self) -> int:
        """Where the streets end on the right."""
        return WIDTH - self.left

    @property
    def height(self) -> int:
        """The height of the course, with a verge for numbers above each street."""
        return self.streets * (self.breadth + _VERGE) + _VERGE

    def middle(self, street: int) -> float:
        """The height of the middle of a street."""
        return _VERGE + street * (self.breadth + _VERGE) + self.breadth / 2

    def lane_offset(self, side: int) -> float:
        """How far a side's lane is from the middle of the street."""
        return (side - (self.sides - 1) / 2) * self.lane_width

    def street_of(self, hole: int) -> int:
        """The street that a hole is in, counting the start and the game hole with their neighbours."""
        return min(max(hole - 1, 0) // self.street_holes, self.streets - 1)

    def _along(self, street: int, share: float) -> float:
        return self.left + (self.right - self.left) * (1 - share if street % 2 else share)

    def line_after(self, hole: int) -> Point:
        """The middle of the line that closes the group of five ending at this hole."""
        street = self.street_of(hole)
        return self._along(street, hole / self.street_holes - street), self.middle(street)

    def hole(self, side: int, hole: int) -> Point:
        """The centre of a hole. A side starts in holes 0 and -1, and all share the game hole."""
        street = self.street_of(hole)
        forward = -1 if street % 2 else 1
        if hole >= self.target:
            return self._along(street, 1) + forward * 28, self.middle(street)
        y = self.middle(street) + forward * self.lane_offset(side)
        if hole <= 0:
            return self.left - 14 + hole * 21, y
        group, place = divmod((hole - 1) % self.street_holes, GROUP)
        within = (place + 0.5 + _GROUP_GAP / 2) / (GROUP + _GROUP_GAP)
        return self._along(street, (group + within) * GROUP / self.street_holes), y

    def path(self, offset: float) -> list[Point]:
        """The line from start to finish that keeps `offset` from the middle of the street."""
        points = [(self.left - 48.0, self.middle(0) + offset)]
        for street in range(self.streets - 1):
            forward = -1 if street % 2 else 1
            x, y = self._along(street, 1), (self.middle(street) + self.middle(street + 1)) / 2
            radius = y - self.middle(street) - forward * offset
            angles = (pi * step / _TURN_STEPS for step in range(_TURN_STEPS + 1))
            points += [(x + forward * radius * sin(a), y - radius * cos(a)) for a in angles]
        return [*points, (self._along(self.streets - 1, 1), points[-1][1])]

    def travelled(self, hole: int) -> list[tuple[int, int, int, int]]:
        """Boxes that cover the course from the start up to a hole, and none of it beyond."""
        last, pitch = self.street_of(hole), self.breadth + _VERGE
        top, x = _VERGE // 2 + last * pitch, round(self.hole(0, hole)[0])
        left, right = (x, WIDTH) if last % 2 else (0, x)
        return [(0, 0, WIDTH, top), (left, top, right, top + pitch)]
