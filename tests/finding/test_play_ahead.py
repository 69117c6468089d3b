"""Play ahead between strangers, whose game is in each one's DM."""

from tests.finding.strangers import discard, find, hand_of
from tests.harness.club import cards_offered, text


async def test_a_lead_chosen_ahead_is_played_when_the_stranger_discards(club):
    await find(club, club.eve)
    await find(club, club.fay)
    table = await club.table()
    eve_deals = table.seat_of(club.eve.id) == table.game.dealer
    pone, dealer = (club.fay, club.eve) if eve_deals else (club.eve, club.fay)
    await discard(club, pone)
    hand = hand_of(club, pone, table.id)
    await club.press(pone, hand, "Play ahead")
    lead = cards_offered(hand)[0]
    await club.press(pone, hand, lead)
    # His heels would stop it.
    await club.press(pone, hand, "☑ Ask me if they score")
    await discard(club, dealer)
    assert [str(card) for card in (await club.table()).game.pile] == [lead]
    assert f"Played for you: {lead}" in text(hand_of(club, pone, table.id))
    assert "Your turn" in text(hand_of(club, dealer, table.id))
