"""The day of each card in an import, and the nights that its unusable rows may be from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import pairwise

from bot.club.drafts import Draft
from bot.club.matching import DatedLine
from bot.club.model import full_date
from bot.club.placing import FEWEST_IN_A_FIELD
from bot.club.reading.dates import When, order_shown
from bot.club.reading.lines import WrittenScorecard
from bot.club.reading.rows import Unusable, mark_of

_EARLIEST_YEAR = 1970
_MOST_DAYS_LATE = 3

# The day that each written date stands for.
Days = Mapping[When | None, date | None]


class LeftOut:
    """An import's unusable rows, and for each day the hashes of those that hold up that night's title."""

    def __init__(self) -> None:
        self.rows: list[Unusable] = []
        self.marks: defaultdict[date, set[int]] = defaultdict(set)
        self._seen: Counter[tuple[date, int]] = Counter()

    def add(self, row: Unusable, days: Iterable[date]) -> None:
        self.rows.append(row)
        for day in set(days):
            # Identical rows get consecutive marks, so that each is counted.
            self._seen[day, row.mark] += 1
            self.marks[day].add(row.mark + self._seen[day, row.mark] - 1)

    def add_card(self, where: str, card: WrittenScorecard, cause: str, days: Iterable[date]) -> None:
        self.add(Unusable(where, card.name, cause, mark_of(card.figures)), days)


def settle_dates(draft: Draft) -> Days | When:
    """The day that each written date means, or else one ambiguous date to ask about. A day past the 12th, or
    the club's earlier answer, says whether day or month comes first. The organiser's own date fills in for
    cards with none, and overrides the date of a single night."""
    whens, given = {line.when for line in draft.reading.lines}, draft.when
    meant = {when: given if when is None or (given and len(whens) == 1) else when for when in whens}
    day_first = draft.habit.day_first if draft.day_first is None and not given else draft.day_first
    if (shown := order_shown(meant.values())) is not None:
        day_first = shown
    elif day_first is None and (unclear := [when for when in meant.values() if when and when.unclear]):
        return min(unclear)
    return {written: when and when.read(day_first=bool(day_first)) for written, when in meant.items()}


def late_days(draft: Draft, days: Days) -> dict[date, date]:
    """In a sheet of form responses, map each day that may be a late submission to the night before it."""
    stamps = (
        layout.columns[layout.taken["date"]] for layout in draft.reading.layouts if "date" in layout.taken
    )
    if not any("timestamp" in column.heading.casefold() for column in stamps):
        return {}
    late: dict[date, date] = {}
    for before, day in pairwise(sorted({day for day in days.values() if day})):
        if (day - late.get(before, before)).days <= _MOST_DAYS_LATE:
            late[day] = late.get(before, before)
    return late


def dated_lines(draft: Draft, days: Days, today: date, left_out: LeftOut) -> list[DatedLine]:
    """The lines whose date can be a night's. The rest are `left_out`, with the unreadable rows."""
    lines = draft.reading.lines
    faults = {when: _why_no_night(day, today) for when, day in days.items()}

    def beside(before: int, after: int) -> list[date]:
        """The dates of the nearest cards above and below an undated row, which may be from either night."""
        sides = (range(before, max(before - 50, -1), -1), range(after, min(after + 50, len(lines))))
        nearest = (
            next((days[lines[at].when] for at in side if not faults[lines[at].when]), None) for side in sides
        )
        return [day for day in nearest if day]

    for row in draft.reading.unusable:
        own = [days.get(row.when)] if row.when in days else row.when or ()
        known = [day for day in own if day and not _why_no_night(day, today)]
        left_out.add(row, known or beside(row.after - 1, row.after))
    players: defaultdict[date | None, set[str]] = defaultdict(set)
    for line in lines:
        players[days[line.when]].add(line.card.name)
    dated = []
    for at, line in enumerate(lines):
        if not (day := days[line.when]) or faults[line.when]:
            left_out.add_card(line.where, line.card, faults[line.when], beside(at - 1, at + 1))
            continue
        # A card alone on its date, next to a night that lacks its player, may be that night's, mistyped.
        near = beside(at - 1, at + 1) if len(players[day]) == 1 else []
        fields = [other for other in near if len(players[other]) >= FEWEST_IN_A_FIELD]
        if lacking := [other for other in fields if line.card.name not in players[other]]:
            cause = f"It is the only card for {full_date(day)}. Mend its date, or send it by itself."
            left_out.add_card(line.where, line.card, cause, lacking)
        else:
            dated.append((day, line))
    return dated


def _why_no_night(day: date | None, today: date) -> str:
    if day is None:
        return "It has no date."
    if day.year < _EARLIEST_YEAR or (day - today).days > 1:
        return f"{full_date(day)} is {'still to come' if day > today else 'too long ago'}."
    return ""
