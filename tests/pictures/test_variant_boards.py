"""The pegboard for lowball, captain's, and a game without skunks."""

from bot.pictures import Track, table_picture
from bot.pictures.board import COURSE_TOP
from bot.pictures.course import Course
from tests.pictures.looking import changed, opened

COURSE = Course(2, 121)


def board(score=0, target=None, **options):
    return table_picture((Track("Ann", score, 0, target=target), Track("Bob", 0, 0)), 121, **options)


def brightness(png, point):
    return opened(png).convert("L").getpixel((round(point[0]), round(point[1]) + COURSE_TOP))


def test_a_game_without_skunks_has_no_skunk_lines():
    for line in (60, 90):
        x, y = COURSE.line_after(line)
        beside = (x - 2, y + 4)
        assert brightness(board(), beside) < 80 < brightness(board(skunks=False), beside)


def test_the_captains_lane_ends_at_61_and_the_other_goes_on():
    captains = board(target=61, skunks=False)
    assert brightness(captains, COURSE.hole(1, 73)) < 80 < brightness(captains, COURSE.hole(0, 73))
    assert board(66, target=61) == board(61, target=61) != board(60, target=61)


def test_lowball_marks_the_end_of_the_board():
    left, top, _, _ = changed(board(skunks=False), board(skunks=False, lowball=True))
    assert left > COURSE.hole(0, 100)[0]
    assert top > COURSE_TOP + COURSE.middle(1)


def test_a_target_at_the_end_of_the_board_changes_nothing():
    assert board(target=121) == board()
