"""Play ahead, by taps."""

import pytest

from db.backup import back_up
from tests.harness.club import CARD, buttons, text

SCORE, ASK = "☐ Score if I can", "☑ Ask me if they score"


def hand(club, person):
    return club.dms(person)[-1]


async def taps(club, person, *labels):
    for label in labels:
        await club.press(person, hand(club, person), label)


async def dealt(club, **options):
    """Ann is the pone. She keeps 4♣ 7♣ 10♣ K♣, and has discarded. Bob will keep 3♥ 5♥ 8♥ Q♥."""
    with club.stacked(["4c 7c 10c kc ad 2d", "3h 5h 8h qh as 2s"], "9d"):
        await club.start(**{"pace": "relaxed"} | options)
    await taps(club, club.ann, "A♦", "2♦")


async def stored(club):
    return [row[0] for row in await club.services.db.fetch("SELECT ahead FROM seats WHERE ahead NOTNULL")]


async def played(club):
    return [str(event.card) for event in (await club.table()).game.log[1:] if hasattr(event, "card")]


async def test_a_lead_chosen_with_the_discard_is_played_after_a_restart(club):
    await dealt(club)
    await taps(club, club.ann, "Play ahead", "7♣", "4♣", "7♣")
    assert "**Play ahead:** **4♣**, even if" in text(hand(club, club.ann))
    await club.restart()
    await taps(club, club.bob, "A♠", "2♠")
    assert await played(club) == ["4♣"]
    assert "Your turn" in text(hand(club, club.bob))
    sent = len(club.posted())
    await club.env.advance_time(60)
    assert not any("Your lead" in (body.get("content") or "") for body in club.posted()[sent:])
    await taps(club, club.bob, "3♥")
    assert "Play ahead stopped: you chose no card for this turn" in text(hand(club, club.ann))


async def test_choosing_changes_nothing_that_anyone_else_is_sent(club):
    await dealt(club)
    await club.env.advance_time(60)
    mine, due, calls = hand(club, club.ann), (await club.table()).due_at, len(club.env.http_requests)
    await taps(club, club.ann, "Play ahead", "K♣", SCORE, ASK)
    await club.env.advance_time(60)
    assert [call.method for call in club.env.http_requests[calls:]] == ["POST"] * 4
    assert (await club.table()).due_at == due
    assert not CARD.search(" ".join(buttons(mine).values()))
    await taps(club, club.bob, "A♠", "2♠")
    for message in (hand(club, club.bob), *club.messages()):
        assert "ahead" not in text(message).lower()


async def test_it_stops_when_they_score_and_recaps_every_card(club):
    await dealt(club)
    await taps(club, club.ann, "Play ahead", "4♣", "K♣", "7♣", "10♣")
    await taps(club, club.bob, "A♠", "2♠", "Q♥", "3♥")
    # 4, 14, 24, 27: Ann cannot go, and Bob pegs 1. The lead is hers to choose again.
    assert await played(club) == ["4♣", "Q♥", "K♣", "3♥"]
    await club.env.advance_time(60)
    said = text(hand(club, club.ann))
    for part in ("Q♥", "3♥", "one for the go", "Played for you: 4♣ K♣", "Play ahead stopped: they scored"):
        assert part in said
    await taps(club, club.ann, "10♣")
    assert not await stored(club)


async def test_two_who_play_ahead_finish_the_hand_and_are_both_told_all_of_it(club):
    await dealt(club)
    await taps(club, club.ann, "Play ahead", "10♣", ASK, SCORE)
    await taps(club, club.bob, "A♠", "2♠", "8♥")
    assert "you chose no card" in text(hand(club, club.ann))
    await taps(club, club.ann, "4♣", "Play ahead", "K♣", "7♣", ASK)
    await taps(club, club.bob, "3♥")
    await club.play(until=lambda table: table.game.deal == 2)
    await club.env.advance_time(60)
    log = (await club.table()).view(deal=1).log
    for person in (club.ann, club.bob):
        said = text(hand(club, person))
        for event in log:
            if hasattr(event, "count"):
                assert f"{event.card}\u00a0({event.count})" in said
    assert not await stored(club)


async def test_old_and_doubled_taps_do_no_harm(club):
    await dealt(club)
    await taps(club, club.ann, "Play ahead")
    mine = hand(club, club.ann)
    old = buttons(mine)
    for label in ("4♣", "4♣"):
        await club.tap(club.ann, mine, old[label])
    await club.tap(club.bob, hand(club, club.bob), old["K♣"])
    assert "It is your move now" in text(hand(club, club.bob))
    await taps(club, club.bob, "A♠", "2♠")
    await club.tap(club.ann, mine, old["K♣"])
    assert "Play has moved on" in text(mine)
    await taps(club, club.bob, "3♥")
    await club.tap(club.ann, hand(club, club.ann), old["K♣"])
    assert await played(club) == ["4♣", "3♥"]


async def test_cancelling_gives_the_turn_back(club):
    await dealt(club)
    await taps(club, club.ann, "Play ahead", "4♣", "Cancel play ahead")
    await taps(club, club.bob, "A♠", "2♠")
    assert not await played(club)


async def test_cancelling_too_late_says_what_was_played_and_stops_the_rest(club):
    await dealt(club)
    await taps(club, club.ann, "Play ahead", "4♣", "7♣")
    cancel = buttons(hand(club, club.ann))["Cancel play ahead"]
    await taps(club, club.bob, "A♠", "2♠")
    await club.tap(club.ann, hand(club, club.ann), cancel)
    assert "Played for you: 4♣" in text(hand(club, club.ann))
    await taps(club, club.bob, "3♥")
    assert await played(club) == ["4♣", "3♥"]


@pytest.mark.parametrize("ending", ["resign", "forget-me"])
async def test_it_is_deleted_with_the_game_or_the_person(club, ending):
    await dealt(club)
    await taps(club, club.ann, "Play ahead", "4♣")
    assert await stored(club)
    await (club.resign(club.bob) if ending == "resign" else club.services.privacy.forget(club.ann.id))
    assert not await stored(club)


async def test_a_restore_does_not_bring_back_what_was_cancelled(club, tmp_path):
    await dealt(club)
    await taps(club, club.ann, "Play ahead", "4♣")
    copy = back_up(club.settings.database, tmp_path / "copy.db")
    await taps(club, club.ann, "Cancel play ahead")
    await club.restart(database=copy)
    assert (await club.table()).seat(0).ahead is None


async def test_a_live_game_has_none(club):
    await dealt(club, pace="live")
    assert "Play ahead" not in buttons(hand(club, club.ann))
    await club.tap(club.ann, hand(club, club.ann), "c2:ahead:game=1:deal=1:seen=0")
    assert not await stored(club)


async def test_the_next_discard_lists_every_card_even_when_short_of_room(club):
    people = [club.member(f"{name} Fitzgerald") for name in ("Bartholomew", "Christopher", "Dorothea", "Eve")]
    await club.start(people, pace="relaxed")
    table = await club.play(people, until=lambda table: table.game.deal == 2)
    said = text((await club.do(people[0], "hand")).response)
    cards = [str(event.card) for event in table.view(deal=1).log if hasattr(event, "count")]
    assert CARD.findall(said.partition("Played: ")[2])[:16] == cards
