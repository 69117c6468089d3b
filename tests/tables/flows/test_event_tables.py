"""An event's table: an admin ends it, or a tap comes after its end."""

from bot.events.formats.duplicate import totals
from tests.events.flows.hosting import Host
from tests.events.flows.test_duplicate import attempt, quick_expert  # noqa: F401
from tests.harness.club import buttons, cards_offered, text


async def end(club, admin, game):
    """Returns what the admin was asked."""
    question = (await admin.slash(club.channel, "cribbage-admin end", game=game)).response
    asked = text(question)
    assert (await club.table(game)).open
    await club.press(admin, question, "End the game")
    assert not (await club.table(game)).open
    listed = await club.services.db.fetch("SELECT made_by, game_id FROM corrections")
    assert [tuple(row) for row in listed] == [(admin.id, game)]
    return asked


async def test_an_admin_who_ends_their_own_bad_hand_of_a_duplicate_gets_no_place(club):
    host, admin = Host(club), club.admin()
    await host.create(format="duplicate", games=2)
    await attempt(club, host, club.ann)
    await host.press(admin, "Play")
    assert "you get no place" in await end(club, admin, (await club.table()).id)
    await attempt(club, host, admin)
    await host.end()
    event = await host.event()
    placed = [event.members(row.entrant)[0].name for row in totals(event) if row.place]
    assert ("Ann" in placed, "Steward" in placed) == (True, False)


async def test_a_late_tap_on_a_duplicates_finished_hand_puts_no_warning_above_continue(club):
    host = Host(club)
    await host.create(format="duplicate", games=2)
    await host.press(club.ann, "Play")
    hand = club.dms(club.ann)[-1]
    late = buttons(hand)[cards_offered(hand)[0]]
    while "Continue" not in buttons(hand):
        assert await club.move(club.ann)
    await club.tap(club.ann, hand, late)
    assert "Continue" in buttons(hand)
    assert "⚠️" not in text(hand)


async def test_an_ended_final_crowns_nobody_and_is_played_again(club):
    host = Host(club)
    await host.begin(club.people[:2], format="knockout")
    assert "play it again" in await end(club, club.admin(), 1)
    assert [table.id for table in (await host.tables()).values()] == [2]
