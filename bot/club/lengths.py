"""How many games a night's cards have. A sheet seldom says, so it is asked where the cards cast doubt."""

from collections.abc import Mapping
from datetime import date
from statistics import fmean
from typing import NamedTuple

from bot.club.drafts import Draft
from bot.club.model import MOST_CARD_GAMES, ClubNight
from bot.club.placing import Placer, Sent
from bot.club.reading.lines import Written
from bot.club.reading.rows import mark_of
from bot.events.formats.night import Night

# Fewer cards than this can all be good or bad by chance.
_FIELD = 8


class LengthQuestion(NamedTuple):
    """The cards of these `days` do not look like cards of `taken` games."""

    days: list[date]
    taken: int
    most_wins: int
    # Whether the answer is also the club's usual length, and not just one tournament's.
    is_usual: bool


def length_of(draft: Draft, placer: Placer, day: date, night: ClubNight | None, sent: Sent) -> int:
    """For the cards that give no length of their own."""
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
    """Asked if a card has more wins than games, or if a whole field has far more or fewer than half."""
    if draft.edited or (draft.games and len(placed) == 1):
        return None
    cards = {day: _unsure(by_day[day], night) for day, night in placed.items() if day not in draft.games_on}
    wins = {day: max(card.won for card in own) for day, own in cards.items() if own}
    taken = {day: length_of(draft, placer, day, placed[day], by_day[day]) for day in wins}
    if longer := [day for day in wins if wins[day] > taken[day]]:
        days = longer if len(longer) > max(2, len(placed) / 2) else longer[:1]
        return LengthQuestion(
            days, taken[days[0]], max(map(wins.__getitem__, days)), 2 * len(days) > len(placed)
        )
    if not (new := [day for day in wins if placed[day] is None]) or draft.games or draft.usual_games:
        return None
    field, usual = [card for day in new for card in cards[day]], draft.habit.games
    most_wins = max(card.won for card in field)
    # Every game has a winner, so a whole field wins half of its games, and its spreads add up to about 0.
    games = 2 * fmean(card.won for card in field) if len(field) >= _FIELD else usual
    is_whole = 50 * abs(sum(card.spread for card in field)) <= sum(abs(card.spread) for card in field)
    after_a_tournament = most_wins <= Night.usual_games < usual
    if games <= usual - 2 or (is_whole and games >= usual + 2) or after_a_tournament:
        return LengthQuestion(new, usual, most_wins, is_usual=True)
    return None


def _unsure(sent: Sent, night: ClubNight | None) -> list[Written]:
    """The cards that give no length and could be right at some length, less those already found faulty."""
    return [
        card
        for card in (lines[0].card for lines in sent.values())
        if card.games is None and card.won <= MOST_CARD_GAMES and 2 * card.won <= card.points <= 3 * card.won
        if not (night and night.unusable and mark_of(card.figures) in night.marks)
    ]
