import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.pictures import Row, Track, table_picture
from bot.ui.pictures.lettering import drawable, text_mask
from tests.ui.pictures.looking import changed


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
        ("李明", "?"),
        ("محمد 1", "?"),
        ("🎉", "?"),
        (" ", "?"),
    ],
    ids=ascii,
)
def test_only_what_the_font_has_is_drawn(name, drawn):
    assert drawable(name, "?") == drawn


def test_a_name_that_cannot_be_drawn_goes_by_its_seat_on_plate_and_row():
    assert table("李明", "李明's crib") == table("Player 1", "Player 1's crib")
    assert table("Ann & 李明", "李明") == table("Ann & Player 3", "Player 3")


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
