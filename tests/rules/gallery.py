"""The longest answers of `/cribbage score`."""

from tests.conftest import club
from tests.screens.collecting import show

__all__ = ["club"]


async def test_score(club):
    for cards in ("5c 5d 5s jh 5h", "3h 3d 3s 6c 6h", "5-5-x-x cut 5", "Ah 7h 7 8h x", "5h 5c jd banana 5d"):
        show(f"score: {cards}", await club.do(club.ann, "score", cards=cards))
