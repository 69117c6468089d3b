"""Which card counts for each player of a night, who has its title, and what a season adds up to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import median_high
from typing import NamedTuple

from bot.club.model import ClubNight, NightCard
from bot.events.formats.cards import Card, club_points
from bot.standings.entries import ClubSeason

# Gives the `person_id` of a player's row.
PersonOf = Callable[[int], int]


class Total(NamedTuple):
    """A player's season: their row on the club board, and the sum of their cards."""

    entry: ClubSeason
    games: int = 0
    won: int = 0
    game_points: int = 0
    spread: int = 0


def held(night: ClubNight, person_of: PersonOf) -> list[NightCard]:
    """The card of each row: the event's own, and then each change in turn. The newest comes last."""
    latest: dict[int, NightCard | None] = {own.player_id: own for own in night.event_cards}
    for change in night.changes:
        if change.replaces and change.replaces != night.replaced_by(change.player_id):
            continue
        if change.kept_id and not (
            latest.get(change.kept_id) and person_of(change.kept_id) == person_of(change.player_id)
        ):
            continue
        latest[change.player_id] = change.card and NightCard(
            change.player_id, change.card, change.plus, change.id
        )
    return sorted(filter(None, latest.values()), key=lambda own: own.change_id)


def cards_of(night: ClubNight, person_of: PersonOf) -> dict[int, NightCard]:
    """The one card of each person, with its honours."""
    cards = {person_of(own.player_id): own for own in held(night, person_of)}
    if not night.changes or list(cards.values()) == night.event_cards:
        return cards
    return dict(zip(cards, judged(list(cards.values())), strict=True))


def judged(night: Sequence[NightCard]) -> list[NightCard]:
    """The cards of a night that organisers have entered or changed, each with its honours."""
    cards = [(own, own.card) for own in night if own.card]
    if not cards:
        return []
    length, best = median_high(card.played for _, card in cards), max(card[:3] for _, card in cards)
    # A title takes someone to beat.
    top = [own for own, card in cards if card[:3] == best and card.won and len(cards) > 1]
    if all(own.plus is not None for own in top):
        top = [own for own in top if own.plus == max(other.plus or 0 for other in top)]
    elif not any(own.change_id for own in top):
        # The event has broken its own tie.
        top = [own for own in top if own.title] or top
    found = []
    for own, card in cards:
        honoured = own._replace(title=own in top)
        if own.change_id:
            slam = card.won == card.played >= length
            honoured = honoured._replace(club_points=club_points(card, length), slam=slam)
        found.append(honoured)
    return found


def totals(nights: Iterable[ClubNight], person_of: PersonOf) -> dict[int, Total]:
    """By person."""
    by_person: defaultdict[int, list[NightCard]] = defaultdict(list)
    for night in nights:
        for person_id, own in cards_of(night, person_of).items():
            by_person[person_id].append(own)
    return {person_id: _total(own) for person_id, own in by_person.items()}


def _total(season: list[NightCard]) -> Total:
    cards = [own.card for own in season if own.card]
    entry = ClubSeason(
        sum(own.club_points for own in season),
        len(cards),
        *max(cards, default=Card())[:3],
        titles=sum(own.title for own in season),
        slams=sum(own.slam for own in season),
    )
    points, won, spread, games = (sum(card[at] for card in cards) for at in range(4))
    return Total(entry, games, won, points, spread)
