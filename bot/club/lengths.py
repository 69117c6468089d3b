"""How many games a night's cards have. A sheet seldom says, so it is asked where the cards cast doubt."""

from collections.abc import Mapping
from datetime import date
from math import inf, sqrt
from statistics import fmean, median
from typing import NamedTuple

from bot.club.drafts import Draft
from bot.club.model import ClubNight
from bot.club.placing import FEWEST_IN_A_FIELD, Placer, Sent
from bot.club.reading.lines import WrittenScorecard
from bot.club.reading.rows import mark_of
from bot.events.formats.night import Night

# Nights whose cards suggest lengths this close are taken to be as long as one another.
_ALIKE = 0.8
_MANY_NIGHTS = 10


class Estimate(NamedTuple):
    """A guess at a night's length from its wins. Every game has a winner, so a whole field wins half of its
    games, and its spreads add up to about 0. `games` is twice the average wins, which overstates the length
    for a list of qualifiers."""

    games: float
    # How far `games` may be from the assumed length before the organiser is asked.
    margin: float
    is_whole: bool


class LengthQuestion(NamedTuple):
    """The cards of these `days` may not be cards of `taken` games."""

    days: list[date]
    taken: int
    most_wins: int
    # Whether the answer is also the club's usual length, and not just one tournament's.
    is_usual: bool
    estimate: Estimate


def length_of(draft: Draft, placer: Placer, day: date, night: ClubNight | None, sent: Sent) -> int:
    """How many games a night's cards have, for those that do not say."""
    if said := draft.games_on.get(day) or draft.games:
        return said
    usual = draft.usual_games or draft.habit.games
    if night is None:
        return usual
    length = placer.length(night)
    return max(length, usual) if any(lines[0].card.won > length for lines in sent.values()) else length


def length_question(
    draft: Draft, placer: Placer, placed: Mapping[date, ClubNight | None], by_day: Mapping[date, Sent]
) -> LengthQuestion | None:
    """The question to ask, if a card has more wins than games or a new night's wins do not fit its length."""
    if draft.edited or (draft.games and len(placed) == 1):
        return None
    cards = {day: own for day, night in placed.items() if (own := _unsure(by_day[day], night))}
    estimates = _evened_out({day: _estimate(own) for day, own in cards.items()})
    wins = {day: max(card.won for card in own) for day, own in cards.items() if day not in draft.games_on}
    taken = {day: length_of(draft, placer, day, placed[day], by_day[day]) for day in wins}
    doubted = [
        day
        for day in wins
        if wins[day] > taken[day]
        or (placed[day] is None and _in_doubt(draft, estimates[day], len(cards[day])))
    ]
    if not doubted:
        return None
    first = doubted[0]
    days = [day for day in doubted if abs(estimates[day].games - estimates[first].games) <= _ALIKE]
    is_usual = 2 * len(days) > len(placed) or all(day in days or placed[day] for day in placed)
    return LengthQuestion(days, taken[first], max(wins[day] for day in days), is_usual, estimates[first])


def _in_doubt(draft: Draft, estimate: Estimate, cards: int) -> bool:
    usual, nine = draft.usual_games or draft.habit.games, Night.usual_games
    if draft.games or (not estimate.is_whole and abs(estimate.games - draft.habit.estimate) <= _ALIKE):
        return False
    if abs(estimate.games - usual) > estimate.margin:
        return True
    if draft.usual_games:
        return False
    # The remembered length may have been that of one tournament, and the next can differ.
    if usual > nine and not estimate.is_whole:
        return True
    return cards > 1 and abs(estimate.games - nine) < abs(estimate.games - usual)


def _estimate(cards: list[WrittenScorecard]) -> Estimate:
    games, count = 2 * fmean(card.won for card in cards), len(cards)
    net, gross = sum(card.spread for card in cards), sum(abs(card.spread) for card in cards)
    if count < FEWEST_IN_A_FIELD:
        return Estimate(games, inf, is_whole=False)
    if 10 * abs(net) <= gross:
        # A whole field's estimate is off only by a late arrival or an extra game.
        return Estimate(games, 0.5 + 2 / count, is_whole=True)
    # Qualifiers' wins do not reveal the length. For any other part of a field, allow for luck.
    return Estimate(games, 1 if net > 0.8 * gross else max(1.5, 5.5 / sqrt(count)), is_whole=False)


def _evened_out(estimates: dict[date, Estimate]) -> dict[date, Estimate]:
    """Of many nights, those that do not stand out from the rest share one estimate, and so one question."""
    if len(estimates) < _MANY_NIGHTS:
        return estimates
    games, margins, whole = zip(*estimates.values(), strict=True)
    middle = Estimate(median(games), median(margins), 2 * sum(whole) > len(whole))
    scatter = 6 * median(abs(own - middle.games) for own in games)
    return {
        day: middle if abs(own.games - middle.games) <= scatter else own for day, own in estimates.items()
    }


def _unsure(sent: Sent, night: ClubNight | None) -> list[WrittenScorecard]:
    """The cards that give no length, are possible at some length, and are not already unusable."""
    return [
        card
        for card in (lines[0].card for lines in sent.values())
        if card.games is None and card.is_possible
        if not (night and night.unusable and mark_of(card.figures) in night.marks)
    ]
