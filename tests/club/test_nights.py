from datetime import date

from bot.club import nights
from bot.club.model import CardChange, ClubNight, NightCard
from bot.events.formats.cards import Scorecard


def night_of(*changes, event_cards=()):
    """Each change is a player's row, a card or None, and any more of a `CardChange`."""
    made = [
        CardChange(at, row, card and Scorecard(*card), *more)
        for at, (row, card, *more) in enumerate(changes, 1)
    ]
    return ClubNight(1, 1, date(2026, 10, 6), event_cards=[*event_cards], changes=made)


def titles(night):
    return [person for person, own in nights.cards_by_person(night, int).items() if own.title]


def test_a_tie_for_the_title_goes_by_plus_points_and_without_them_is_shared():
    card = (13, 6, 44, 9)
    assert titles(night_of((1, card, 70), (2, card, 90), (3, (13, 6, 43, 9), 99))) == [2]
    assert titles(night_of((1, card), (2, card))) == [1, 2]


def test_a_short_card_is_judged_by_the_length_of_its_night():
    totals = nights.totals([night_of((1, (6, 3, 40, 3)), (2, (12, 6, 1, 9)), (3, (11, 5, 1, 9)))], int)
    assert [(total.entry.points, total.entry.slams) for total in totals.values()] == [(0, 0), (12, 0), (0, 0)]


def test_a_grand_slam_has_no_game_lost():
    night = night_of((1, (18, 9, 100, 10)), (2, (18, 9, 1, 9)), (3, (4, 2, -9, 9)))
    assert [own.slam for own in nights.cards_by_person(night, int).values()] == [False, True, False]


def test_the_newest_change_of_a_players_card_counts_alone():
    total = nights.totals([night_of((1, (18, 9, 1, 9)), (1, (14, 7, 1, 9)))], int)[1]
    assert (total.entry.points, total.entry.nights, total.entry.slams) == (14, 1, 0)


def test_removing_the_champions_card_passes_an_events_title_on():
    own = [NightCard(row, Scorecard(20 - row, 7, 0, 9), title=row == 1) for row in (1, 2, 3)]
    assert titles(night_of(event_cards=own)) == [1]
    assert titles(night_of((1, None, None, 1, None, "1 19 7 0"), event_cards=own)) == [2]
