import pytest

from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import Button


@pytest.mark.parametrize(
    ("labels", "sizes"),
    [
        ("", []),
        ("A♠,2♠,3♠,4♠", [4]),
        ("A♠,2♠,3♠,4♠,5♠,6♠", [3, 3]),
        ("My cards,Hands,Rules", [3]),
        ("Hint,Explain,Hands,Rules", [2, 2]),
        ("A label that is far too long for any row,Yes,No", [1, 2]),
    ],
)
def test_buttons_keep_their_order_in_few_and_even_rows(labels, sizes):
    buttons = [Button(label, ButtonId("test")) for label in labels.split(",") if label]
    rows = button_rows(buttons)
    assert [len(row.buttons) for row in rows] == sizes
    assert [button for row in rows for button in row.buttons] == buttons
