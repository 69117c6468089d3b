"""An event's games as a CSV file that opens safely in a spreadsheet."""

from collections.abc import Iterator, Sequence

from bot.events.formats.kinds import format_of
from bot.events.model import Entrant, Event, Fixture
from bot.rules.cards import from_codes, spell
from bot.runtime.errors import Refused
from bot.standings.export import csv_file, inert

COLUMNS = (
    "game", "player_id", "player", "opponent_id", "opponent", "score", "opponent_score", "game_points",
    "spread", "source", "won", "round", "partner_id", "partner", "record", "thrown", "against_field",
)  # fmt: skip


def sheet(event: Event) -> bytes:
    """A row for each player in each game that is on their card, so that a player's rows add up to it."""
    if format_of(event).sealed and event.open:
        raise Refused("A duplicate's hands are secret until it closes. Export it then.")
    if not format_of(event).has_result(event):
        raise Refused("No game of this event has finished. For an earlier one, pick it as `event`.")
    return csv_file(COLUMNS, (row for fixture in event.fixtures for row in _rows(event, fixture)))


def _rows(event: Event, fixture: Fixture) -> Iterator[dict[str, object]]:
    if (score := fixture.result) is None:
        return
    for at, side in enumerate(fixture.counts_for):
        for player in event.members(side):
            yield {
                "game": fixture.number,
                **_named("player", [player]),
                "opponent": "Computer",
                **_named("opponent", event.members(fixture.opponent_of(side))),
                **_named("partner", [member for member in event.members(side) if member is not player]),
                "score": score.points[at],
                "opponent_score": score.points[1 - at],
                "source": score.basis,
                "round": fixture.round or "",
                "record": fixture.game_id,
                "thrown": spell(from_codes(fixture.duplicate.thrown)),
                **format_of(event).export_cells(event, fixture, at),
            }


def _named(column: str, people: Sequence[Entrant]) -> dict[str, str]:
    # A spreadsheet would round a bare id.
    ids = " ".join(f"id:{entrant.user_id}" for entrant in people if entrant.user_id)
    names = " & ".join(entrant.name for entrant in people)
    return {f"{column}_id": ids, column: inert(names)} if people else {}
