import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.pictures import Row, Track, table_picture
from bot.pictures.lettering import drawable, text_mask
from bot.pictures.names import drawn_names
from tests.pictures.looking import changed, opened


def table(name, label=""):
    return table_picture((Track(name, 5, 2), Track("Bob", 9, 4)), 121, (Row(label, (None,)),))


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë Ångström", "Zoë Ångström"),
        ("Наташа", "Наташа"),
        ("Nguyễn", "Nguyễn"),
        ("🎉 Ann 👩‍👩‍👧", "Ann"),
        ("𝓐𝓷𝓷", "Ann"),
        ("A\x00n\u202en\nB\ud800", "Ann B"),
        ("5♥\ufe0f", "5♥"),
        ("李明", "LiMing"),
        ("محمد 1", "Mhmd 1"),
        ("राहुल", "Rahul"),
        ("Sᴀᴍ Lᴇᴇ", "Sam Lee"),
        ("🅹🅾🅴", "JOE"),
        ("Bo太郎", "BoTaiLang"),
        ("꧁༺Ann༻꧂", "Ann"),
        ("🎉", "?"),
        (" ", "?"),
    ],
    ids=ascii,
)
def test_only_what_the_font_has_is_drawn(name, drawn):
    assert drawable(name, "?") == drawn


def test_a_player_is_called_the_same_on_plate_and_row():
    assert table("🎉", "🎉's crib") == table("tada", "tada's crib")
    assert table("Ann & \u200b", "\u200b") == table("Ann & Player 3", "Player 3")


@pytest.mark.parametrize(
    "names",
    [
        ("Bo太郎", "Bo花子", "田中さん", "محمد"),
        ("Bo🎉", "Bo🎈", "Bo", "Bo "),
        ("Ann", "Ann", "Ann", "Ａnn"),
        ("李", "里", "理", "力"),
        ("Bartholomew the Great", "Bartholomew the Small", "Bartholomew the Smart", "Bartholomew the"),
        ("W" * 31 + "1", "W" * 31 + "2", "W" * 20, "W" * 32),
    ],
    ids=ascii,
)
def test_no_two_plates_read_alike(names):
    picture = opened(table_picture(tuple(Track(name, 0, 0) for name in names), 121))
    pitch = (picture.width - 32) // 4
    plates = {picture.crop((28 + side * pitch, 26, 170 + side * pitch, 56)).tobytes() for side in range(4)}
    assert len(plates) == 4


def test_names_that_fit_are_left_alone_and_others_keep_their_difference():
    names = ["Jonathan Smith 1", "Jonathan Smith 2"]
    assert drawn_names(names, str) == names
    assert drawn_names(names, lambda name: name[:8]) == ["Jo…1", "Jo…2"]


def test_a_long_name_stays_on_its_own_plate():
    left, _, right, bottom = changed(table("A"), table("W" * 100_000))
    assert 19 < left < right < 250
    assert bottom < 95


def test_a_shortened_label_still_says_crib():
    hand, crib = (text_mask(f"Bartholomew the Magnificent's {what}", 25, 170) for what in ("hand", "crib"))
    assert hand.tobytes() != crib.tobytes()


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=120), st.integers(60, 400))
def test_any_text_fits_its_room(text, room):
    assert text_mask(text, 25, room).width <= room + 2


def test_a_long_name_leaves_room_for_the_partner():
    assert table("Bartholomew the Magnificent & Ann") != table("Bartholomew the Magnificent & Eve")
