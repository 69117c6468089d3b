"""The rows of `card_changes` that store an import."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from bot.club.matching import NameMatch
from bot.club.model import CardChange, ClubNight, NightCard
from bot.club.night_planning import PlannedNight
from bot.club.nights import PersonOf


def change_rows(
    by_id: Mapping[int, PlannedNight], row_ids: Mapping[NameMatch, int], import_id: int, person_of: PersonOf
) -> list[tuple[object, ...]]:
    """The rows to insert for an import. `by_id` has its nights, and `row_ids` the rows of its new names."""
    rows = []
    for night_id, night in by_id.items():
        stored = night.stored or ClubNight(night_id, night.season, night.day)
        rows_of = defaultdict(list)
        for row_id in dict(stored.history):
            rows_of[person_of(row_id)].append(row_id)
        for change in _changes(night, stored, row_ids, person_of):
            # A card under another of their names is set aside. It counts again if the two are ever parted.
            others = [row_id for row_id in rows_of[person_of(change.player_id)] if row_id != change.player_id]
            aside = [
                CardChange(0, row_id, None, kept_id=change.player_id, replaces=change.replaces)
                for row_id in others
            ]
            rows += [made._replace(import_id=import_id).to_row(night_id) for made in (change, *aside)]
    return rows


def _changes(
    night: PlannedNight, stored: ClubNight, row_ids: Mapping[NameMatch, int], person_of: PersonOf
) -> Iterator[CardChange]:
    """One night's removals and then its cards, each with the event's card that it `replaces`."""
    from_event = {person_of(held.player_id): held.player_id for held in stored.event_cards}
    by_change = {change.id: change.replaces for change in stored.changes}

    def replaced(row_id: int, held: NightCard | None) -> str | None:
        inherited = by_change.get(held.change_id) if held else None
        return stored.event_figures(from_event.get(person_of(row_id), 0)) or inherited

    removed = {gone: replaced(gone.stored.player_id, gone.stored) for gone in night.gone if gone.removed}
    for gone, replaces in removed.items():
        yield CardChange(0, gone.stored.player_id, None, replaces=replaces)
    for match, card, plus, before in (planned for planned in night.cards if planned.changes):
        row_id = match.row_id or row_ids[match]
        # A card moved to another player keeps `replaces`, so a correction of the event undoes the move too.
        given = (removed[gone] for gone in removed if gone.edited or gone.stored.figures == card.figures)
        yield CardChange(0, row_id, card, plus, replaces=replaced(row_id, before) or next(given, None))
