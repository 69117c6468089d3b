"""An event's games as a CSV file that opens safely in a spreadsheet."""

import csv
import io

from bot.services.standings.export import inert
from bot.services.tournaments import cards
from bot.services.tournaments.model import Basis, Entrant, State, Tournament

COLUMNS = (
    "game", "player_id", "player", "opponent_id", "opponent", "score", "opponent_score", "game_points",
    "spread", "source", "won", "round", "partner_id", "partner", "record",
)  # fmt: skip


def sheet(event: Tournament) -> bytes:
    """A row for each player in each game that is on their card, so that a player's rows add up to it."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for fixture in event.fixtures:
        if fixture.state is not State.DONE or (score := fixture.score) is None:
            continue
        for at, side in enumerate(fixture.counts_for):
            line = cards.Card() if score.basis is Basis.WALKOVER else cards.line(score, at)
            opponents = event.members(fixture.opponent_of(side))
            for player in event.members(side):
                partners = tuple(one for one in event.members(side) if one is not player)
                writer.writerow(
                    [
                        fixture.number,
                        *_cells((player,)),
                        *(_cells(opponents) if opponents else ("", "Computer")),
                        score.points[at],
                        score.points[1 - at],
                        line.points,
                        line.spread,
                        score.basis,
                        int(score.winner == at),
                        fixture.round or "",
                        *(_cells(partners) if partners else ("", "")),
                        fixture.game_id,
                    ]
                )
    # The byte order mark tells Excel that the names are UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _cells(people: tuple[Entrant, ...]) -> tuple[str, str]:
    # A spreadsheet would round a bare id.
    ids = " ".join(f"id:{one.user_id}" for one in people if one.user_id)
    return ids, inert(" & ".join(one.name for one in people))
