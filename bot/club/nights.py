"""Which card counts for each player of a night, who has its title, and what a season adds up to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from statistics import median_high
from typing import NamedTuple

from bot.club.model import ClubNight, NightCard
from bot.events.formats.cards import Scorecard, club_points
from bot.standings.entries import ClubSeason

# Gives the `person_id` of a player's row.
PersonOf = Callable[[int], int]


class PlayerSeason(NamedTuple):
    """A player's season: their row on the club board, and the sum of their cards."""

    entry: ClubSeason
    games: int = 0
    won: int = 0
    game_points: int = 0
    spread: int = 0


def cards_by_row(night: ClubNight, person_of: PersonOf) -> list[NightCard]:
    """The event's own cards with each organiser's change applied in turn. The newest comes last."""
    from_event = {held.player_id: held for held in night.event_cards}
    latest: dict[int, NightCard | None] = {**from_event}
    for change in night.changes:
        player_id, kept_id = change.player_id, change.kept_id
        if change.replaces and change.replaces != night.event_figures(int(change.replaces.split()[0])):
            # The event has been corrected since, and the correction wins.
            continue
        if change.card:
            latest[player_id] = NightCard(player_id, change.card, change.plus, change.id)
        elif change.import_id:
            # A removal made before the event ended does not remove the card that the event then gave.
            latest[player_id] = None if change.replaces else from_event.get(player_id)
        elif kept_id and latest.get(kept_id) and person_of(kept_id) == person_of(player_id):
            # A merge removed this card in favour of another, which still stands and is still theirs.
            latest[player_id] = None
    return sorted(filter(None, latest.values()), key=lambda held: held.change_id)


def cards_by_person(night: ClubNight, person_of: PersonOf) -> dict[int, NightCard]:
    """The card that counts for each person, with its club points, title and grand slam."""
    cards = {person_of(held.player_id): held for held in cards_by_row(night, person_of)}
    if not night.changes or list(cards.values()) == night.event_cards:
        return cards
    return dict(zip(cards, with_honours(list(cards.values()), night), strict=True))


def hidden_cards(night: ClubNight, person_of: PersonOf) -> int:
    """How many cards do not count only because their person has a newer one under another name.

    An event's card that an organiser's has replaced is not one of them.
    """
    replaced = {change.replaces for change in night.changes if change.card and change.replaces}
    held = cards_by_row(night, person_of)
    held = [own for own in held if own.change_id or night.event_figures(own.player_id) not in replaced]
    return len(held) - len({person_of(own.player_id) for own in held})


def with_honours(held_cards: Sequence[NightCard], night: ClubNight | None = None) -> list[NightCard]:
    """Work out the honours of a night whose cards organisers have entered or changed."""
    cards = [(held, held.card) for held in held_cards if held.card]
    if not cards:
        return []
    length = slam_length = median_high(card.played for _, card in cards)
    if night and night.games:
        # Follow the event's own rule: a night ended early goes by its longest card, and has no grand slam.
        length, slam_length = min(night.games, max(card.played for _, card in cards)), night.games
    best = max(card.figures for _, card in cards)
    # There is no title without a win or anyone to beat, nor while a card that may be the best is missing.
    has_title = len(cards) > 1 and not (night and night.waiting)
    top = [held for held, card in cards if card.figures == best and card.won and has_title]
    if all(held.plus is not None for held in top):
        top = [held for held in top if held.plus == max(other.plus or 0 for other in top)]
    elif not any(held.change_id for held in top):
        # If the event itself broke this tie, keep its champion.
        top = [held for held in top if held.title] or top
    found = []
    for held, card in cards:
        honoured = held._replace(title=held in top)
        if held.change_id:
            slam = card.won == card.played >= slam_length
            honoured = honoured._replace(club_points=club_points(card, length), slam=slam)
        found.append(honoured)
    return found


def totals(nights: Iterable[ClubNight], person_of: PersonOf) -> dict[int, PlayerSeason]:
    """What these nights add up to, by `person_id`."""
    by_person: defaultdict[int, list[NightCard]] = defaultdict(list)
    for night in nights:
        for person_id, held in cards_by_person(night, person_of).items():
            by_person[person_id].append(held)
    return {person_id: _total(cards) for person_id, cards in by_person.items()}


def _total(season: list[NightCard]) -> PlayerSeason:
    cards = [held.card for held in season if held.card]
    entry = ClubSeason(
        sum(held.club_points for held in season),
        len(cards),
        *max(cards, default=Scorecard()).figures,
        titles=sum(held.title for held in season),
        slams=sum(held.slam for held in season),
    )
    summed = reduce(Scorecard.plus, cards, Scorecard())
    return PlayerSeason(entry, summed.played, summed.won, summed.points, summed.spread)
