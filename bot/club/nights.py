"""Which stored cards count, and what they add up to in a season."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from statistics import median_high
from typing import NamedTuple

from bot.club.model import Earned
from bot.events.cards import Card, club_points
from bot.standings.entries import ClubSeason


class Total(NamedTuple):
    """A player's season: their row on the club board, and the sum of their cards."""

    entry: ClubSeason
    games: int = 0
    won: int = 0
    game_points: int = 0
    spread: int = 0


def counted(stored: Iterable[Earned]) -> list[Earned]:
    """Imported cards join the night that the bot ran on their date, if it ran one, and replace its cards."""
    found: list[Earned] = []
    by_day: defaultdict[date, list[Earned]] = defaultdict(list)
    for earned in stored:
        (by_day[earned.day] if earned.card else found).append(earned)
    for cards in by_day.values():
        nights: defaultdict[int | None, dict[int, Earned]] = defaultdict(dict)
        for earned in sorted(cards, key=lambda one: (one.import_id or 0, one.event_id or 0)):
            night = earned.event_id or _night_of(earned, nights)
            nights[night][earned.player_id] = earned
        for by_player in nights.values():
            night_cards = list(by_player.values())
            found += judged(night_cards) if any(one.import_id for one in night_cards) else night_cards
    return found


def _night_of(imported: Earned, nights: dict[int | None, dict[int, Earned]]) -> int | None:
    """Its player's own, or else one whose cards are as long, or else one of imported cards alone."""
    own = (night for night, cards in nights.items() if imported.player_id in cards)
    as_long = (night for night, cards in nights.items() if _games(imported) in map(_games, cards.values()))
    return next(own, next(as_long, None))


def _games(earned: Earned) -> int:
    return earned.card.played if earned.card else 0


def judged(night: list[Earned]) -> list[Earned]:
    """The cards of a night, some of them imported, with its title, club points and grand slams."""
    cards = [(earned, earned.card) for earned in night if earned.card]
    length = median_high(card.played for _, card in cards)
    best = max(card[:3] for _, card in cards)
    top = [earned for earned, card in cards if card[:3] == best and card.won]
    if all(earned.plus is not None for earned in top):
        top = [earned for earned in top if earned.plus == max(one.plus or 0 for one in top)]
    elif not any(earned.import_id for earned in top):
        # The event has broken its own tie.
        top = [earned for earned in top if earned.title] or top
    return [
        earned._replace(title=earned in top)
        if earned.event_id
        else earned._replace(
            title=earned in top, club_points=club_points(card, length), slam=card.won >= length
        )
        for earned, card in cards
    ]


def totals(stored: Iterable[Earned]) -> dict[int, Total]:
    """By player."""
    by_player: defaultdict[int, list[Earned]] = defaultdict(list)
    for earned in counted(stored):
        by_player[earned.player_id].append(earned)
    return {player_id: _total(own) for player_id, own in by_player.items()}


def _total(own: list[Earned]) -> Total:
    cards = [earned.card for earned in own if earned.card]
    entry = ClubSeason(
        sum(earned.club_points for earned in own),
        len(cards),
        *max(cards, default=Card())[:3],
        titles=sum(earned.title for earned in own),
        slams=sum(earned.slam for earned in own),
    )
    points, won, spread, games = (sum(card[at] for card in cards) for at in range(4))
    return Total(entry, games, won, points, spread)
