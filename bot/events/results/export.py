"""An event's games as a CSV file that opens safely in a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from bot.events.formats.kinds import format_of
from bot.events.model import Entrant, Event, State
from bot.rules.cards import from_codes, spell
from bot.runtime.errors import Refused
from bot.standings.export import inert

COLUMNS = (
    "game", "player_id", "player", "opponent_id", "opponent", "score", "opponent_score", "game_points",
    "spread", "source", "won", "round", "partner_id", "partner", "record", "thrown", "against_field",
)  # fmt: skip


def sheet(event: Event) -> bytes:
    """A row for each player in each game that is on their card, so that a player's rows add up to it."""
    form, text = format_of(event), io.StringIO()
    if form.sealed and event.open:
        raise Refused("A duplicate's hands are secret until it closes. Export it then.")
    if not form.has_result(event):
        raise Refused("No game of this event has finished. For an earlier one, pick it as `event`.")
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for fixture in event.fixtures:
        if fixture.state is not State.DONE or (score := fixture.score) is None:
            continue
        for at, side in enumerate(fixture.counts_for):
            for player in event.members(side):
                writer.writerow(
                    {
                        "game": fixture.number,
                        **_named("player", [player]),
                        "opponent": "Computer",
                        **_named("opponent", event.members(fixture.opponent_of(side))),
                        **_named("partner", [one for one in event.members(side) if one is not player]),
                        "score": score.points[at],
                        "opponent_score": score.points[1 - at],
                        "source": score.basis,
                        "round": fixture.round or "",
                        "record": fixture.game_id,
                        "thrown": spell(from_codes(fixture.duplicate.thrown)),
                        **form.export_cells(event, fixture, at),
                    }
                )
    # The byte order mark tells Excel that the names are UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _named(column: str, people: Sequence[Entrant]) -> dict[str, str]:
    # A spreadsheet would round a bare id.
    ids = " ".join(f"id:{one.user_id}" for one in people if one.user_id)
    return {f"{column}_id": ids, column: inert(" & ".join(one.name for one in people))} if people else {}
