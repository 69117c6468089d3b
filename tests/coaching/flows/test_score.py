"""`/cribbage score`."""

from tests.harness.club import told


async def test_a_hand_without_suits_is_counted_with_what_was_assumed(club):
    answer = told(await club.do(club.ann, "score", cards="5-5-x-x cut 5"))
    assert "### 20 in the hand\n5 5 x x, with 5" in answer
    assert "Fifteen for 2: 5 x (6 ways)" in answer
    assert "no flush, no nobs, no pair or run" in answer
    assert not set(answer) & set("♣♦♥♠")


async def test_an_answer_can_be_pasted_back(club):
    answer = told(await club.do(club.ann, "score", cards="(qc) 2h 4h 6h 8h", crib=True))
    heading = "\n".join(answer.splitlines()[:2])
    assert "0 in the crib" in heading
    assert told(await club.do(club.ann, "score", cards=heading)) == answer
