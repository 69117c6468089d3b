from datetime import date

from bot.club import nights
from bot.club.model import Earned
from bot.events.cards import Card

DAY = date(2026, 10, 6)


def imported(player, card, import_id=1, plus=None):
    return Earned(1, DAY, player, Card(*card), plus, import_id)


def titles(*cards):
    return [earned.player_id for earned in nights.counted(cards) if earned.title]


def test_a_tie_for_the_title_goes_by_plus_points_and_without_them_is_shared():
    card = (13, 6, 44, 9)
    assert titles(
        imported(1, card, plus=70), imported(2, card, plus=90), imported(3, (13, 6, 43, 9), plus=99)
    ) == [2]
    assert titles(imported(1, card), imported(2, card)) == [1, 2]


def test_a_short_card_is_judged_by_the_length_of_its_night():
    totals = nights.totals(
        [imported(1, (6, 3, 40, 3)), imported(2, (12, 6, 1, 9)), imported(3, (11, 5, 1, 9))]
    )
    assert [(total.entry.points, total.entry.slams) for total in totals.values()] == [(0, 0), (12, 0), (0, 0)]


def test_paper_cards_join_the_bots_night_and_two_of_its_nights_on_one_date_stay_two():
    first, second = (
        Earned(1, DAY, player, Card(12, 6, 9, 9), event_id=player, title=True) for player in (1, 2)
    )
    assert titles(first, second) == [1, 2]
    assert titles(first, second, imported(3, (14, 7, 0, 9))) == [3, 2]


def test_the_newest_import_of_a_players_night_counts_alone():
    total = nights.totals([imported(1, (14, 7, 1, 9), import_id=2), imported(1, (18, 9, 1, 9))])[1]
    assert (total.entry.points, total.entry.nights, total.entry.slams) == (14, 1, 0)
