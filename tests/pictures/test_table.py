import io
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from math import dist

import pytest
from PIL import Image

from bot.pictures import Row, Track, cards_picture, table_picture
from bot.pictures.board import COURSE_TOP, board_height
from bot.pictures.cards import card_sprite
from bot.pictures.course import Course
from bot.pictures.palette import SIDES, WIDTH
from bot.pictures.pegs import peg
from bot.rules import PACK, parse_cards
from tests.pictures.looking import changed, opened

COURSES = [Course(sides, target) for sides in (2, 3, 4) for target in (61, 121)]
ANN, BOB = Track("Ann", 74, 66, crib=True), Track("Bob", 93, 81)
HAND = tuple(parse_cards("5c 5d 5s jh"))
STARTER = parse_cards("5h")[0]


def shows_peg(picture, course, side, hole):
    x, y = course.hole(side, hole)
    return dist(picture.getpixel((round(x), round(y) + COURSE_TOP)), SIDES[side]) < 30


@pytest.mark.parametrize("course", COURSES, ids=str)
def test_every_hole_has_its_own_place_on_the_board(course):
    holes = [course.hole(side, hole) for side in range(course.sides) for hole in range(-1, course.target)]
    holes.append(course.hole(0, course.target))
    assert min(dist(a, b) for a, b in combinations(holes, 2)) > 9
    assert all(20 < x < WIDTH - 20 and 0 < y < course.height for x, y in holes)


@pytest.mark.parametrize(("target", "last_skunked"), [(121, 90), (121, 60), (61, 30)])
def test_a_skunk_line_lies_just_after_the_last_skunked_hole(target, last_skunked):
    course = Course(2, target)
    before, last = (course.hole(0, hole)[0] for hole in (last_skunked - 1, last_skunked))
    x, y = course.line_after(last_skunked)
    assert 0.5 < (x - last) / (last - before) < 1
    picture = opened(table_picture((Track("A", 0, 0), Track("B", 0, 0)), target))
    assert min(picture.getpixel((round(x), round(y) + COURSE_TOP))) > 220


@pytest.mark.parametrize("course", COURSES, ids=str)
def test_pegs_stand_at_the_score_and_at_the_score_before(course):
    tracks = tuple(Track("A", 20 + 9 * side, 14 + 9 * side) for side in range(course.sides))
    picture = opened(table_picture(tracks, course.target))
    for side, track in enumerate(tracks):
        holes = [hole for hole in range(course.target) if shows_peg(picture, course, side, hole)]
        assert {track.previous, track.score} <= set(holes)
        assert set(holes) <= {track.previous, track.score - 1, track.score, track.score + 1}


def test_the_winning_peg_stops_in_the_game_hole():
    past, exact = (table_picture((Track("Ann", score, 115), BOB), 121, winner=0) for score in (129, 121))
    assert past == exact
    assert shows_peg(opened(exact), Course(2, 121), 0, 121)


def test_each_side_has_its_own_shape_of_peg():
    assert len({peg(side, 9).mask.tobytes() for side in range(4)}) == 4


def test_the_crib_and_the_winner_are_marked_on_their_own_plates():
    plain = table_picture((Track("Ann", 74, 66), BOB), 121)
    assert changed(plain, table_picture((ANN, BOB), 121))[2] < WIDTH / 2
    assert changed(plain, table_picture((ANN, BOB), 121, winner=1))[0] > WIDTH / 2


def test_every_card_is_known_by_its_index_alone():
    strips = {card_sprite(card, 84, dimmed=False).image.crop((0, 0, 24, 60)).tobytes() for card in PACK}
    assert len(strips) == 52


@pytest.mark.parametrize("size", [1, 6, 8, 13])
def test_every_card_of_a_row_shows(size):
    cards = PACK[:size]
    whole = cards_picture((Row("Count", cards, STARTER),))
    for place in range(size):
        other = (*cards[:place], PACK[-1], *cards[place + 1 :])
        left, _, right, _ = changed(whole, cards_picture((Row("Count", other, STARTER),)))
        assert right - left >= 20


def test_only_spent_cards_are_dimmed():
    fresh, spent = (cards_picture((Row("Count", HAND, spent=spent),)) for spent in (0, 2))
    two = cards_picture((Row("Count", HAND[:2]),))
    assert changed(fresh, spent)[2] <= changed(fresh, two)[0]


def test_rows_with_different_starters_each_show_their_own():
    pictures = {
        cards_picture((Row("A", HAND, PACK[a]), Row("B", HAND, PACK[b]))) for a, b in ((0, 1), (0, 2), (2, 1))
    }
    assert len(pictures) == 3


@pytest.mark.parametrize("rows", range(6))
def test_a_table_is_a_small_palette_png_no_taller_than_about_square(rows):
    png = table_picture((ANN, BOB, ANN, BOB), 121, (Row("Ann", HAND, STARTER, "29"),) * rows)
    picture = Image.open(io.BytesIO(png))
    assert (picture.format, picture.mode) == ("PNG", "P")
    assert board_height(Course(4, 121)) <= picture.height < 1.05 * picture.width
    assert len(png) < 60_000


def test_threads_draw_the_same_pictures_as_one_thread():
    def draw(number):
        return table_picture((Track(f"No. {number}", number, 0), BOB), 121, (Row("", (PACK[number],)),))

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw, range(24)))
    card_sprite.cache_clear()
    assert together == [draw(number) for number in range(24)]


@pytest.mark.parametrize(("sides", "target"), [(1, 121), (5, 121), (2, 100)])
def test_a_board_that_does_not_exist_is_refused(sides, target):
    with pytest.raises(ValueError, match="two to four tracks"):
        table_picture((ANN,) * sides, target)
