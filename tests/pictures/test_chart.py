import pytest
from PIL import Image, ImageChops

from bot.pictures import line_chart
from bot.pictures.chart import loss_chart
from bot.pictures.palette import GOLD
from tests.pictures.looking import changed, opened


def line_box(png):
    picture = opened(png)
    away = ImageChops.difference(picture, Image.new("RGB", picture.size, GOLD)).convert("L")
    return away.point(lambda level: 255 * (level < 4)).getbbox()


def test_one_value_is_a_dot_and_none_is_an_empty_chart():
    left, top, right, bottom = line_box(line_chart((1000.0,), "Rating"))
    assert max(right - left, bottom - top) <= 22
    assert line_box(line_chart((), "Rating")) is None


def test_one_spike_among_thousands_of_values_still_shows():
    values = (0.1,) * 2501 + (0.9,) + (0.1,) * 2500
    _, top, _, bottom = line_box(line_chart(values, "Chance", percent=True))
    assert bottom - top > 280


def test_chances_keep_one_scale_with_certainty_at_the_top():
    tops = [line_box(line_chart((chance,), "", percent=True))[1] for chance in (1.0, 0.5, 0.0)]
    assert tops[0] < tops[1] < tops[2]
    assert tops[1] == pytest.approx((tops[0] + tops[2]) / 2, abs=1)


def test_a_mark_is_drawn_at_its_point_and_one_off_the_chart_is_ignored():
    values = (1.0, 5.0, 3.0)
    plain = line_chart(values, "")
    left, _, right, _ = changed(plain, line_chart(values, "", marks=((2, "5♥"), (9, "x"), (-1, "y"))))
    assert 760 < left < right < 880


def test_a_value_that_is_not_a_number_is_refused():
    with pytest.raises(ValueError, match="finite"):
        line_chart((1.0, float("nan")), "Rating")


def test_the_two_losses_share_one_scale_that_starts_at_nothing():
    plain = loss_chart((0.04, 0.04), (0.0, 0.0), ())
    _, top, _, bottom = changed(plain, loss_chart((0.04, 0.04), (0.02, 0.0), ()))
    assert (top, bottom) == pytest.approx((290, 480), abs=8)
    assert changed(plain, loss_chart((0.0, 0.0), (0.04, 0.04), ())) is not None
