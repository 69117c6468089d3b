"""The open club's dailies, for people in no server."""

from bot.runtime.places import OPEN_CLUB
from bot.standings.entries import Board
from tests.daily.flows.playing import DAY, finish, in_dm, next_card, tap, throw_any, throw_in_dm
from tests.harness.club import buttons, cards_offered, text, told


async def listed(club, board):
    with club.env.time_context():
        found = await club.services.standings.boards.leaderboard(OPEN_CLUB, board, 0, 0, None)
    return [row.names[0] for row in found.page.lines]


async def test_everyone_is_placed_among_everyone_and_only_members_are_listed(club):
    lou, max_, kit = people = [club.loner(name) for name in ("Lou", "Max", "Kit")]
    async with club.services.db.transaction() as tx:
        await club.services.open_club.join(tx, (kit.id, "Kit"))
    scores = {}
    for person, choose in zip(people, (min, max, lambda cells: cells[len(cells) // 2]), strict=True):
        panel = await in_dm(person)
        await club.env.advance_time(1)
        scores[person.name] = await finish(person.user, panel, choose)
        (par,) = await club.services.db.fetch_one("SELECT par FROM days")
        assert f"Par is **{par}**" in text(panel)
    assert len(set(scores.values())) > 1
    for person in people:
        panel, place = await in_dm(person), 1 + sum(score > scores[person.name] for score in scores.values())
        assert f"**{('1st', '2nd', '3rd')[place - 1]}** of 3 so far" in text(panel)
        assert (
            ("Nobody sees your name" in text(panel))
            == ("Scores" not in buttons(panel))
            == (person is not kit)
        )
        assert "Share" not in buttons(panel)
    board = text((await club.press(kit, panel, "Scores")).response)
    assert [name for name in scores if name in board] == ["Kit"]
    await throw_in_dm(club, lou)
    assert "Everyone so far:" in text(await throw_in_dm(club, max_))
    await club.env.advance_time(DAY)
    assert [await listed(club, board) for board in (Board.STREAKS, Board.DISCARD)] == [["Kit"], []]


async def test_the_open_club_and_a_server_have_their_own_cards_tries_and_streaks(club):
    panels = await in_dm(club.ann), (await club.do(club.ann, "daily")).response
    deals = [[], []]
    for _ in range(4):
        for deal, panel, actor in zip(deals, panels, (club.ann.user, club.ann), strict=True):
            deal.append(next_card(panel))
            await tap(actor, panel)
    assert deals[0] != deals[1]
    await throw_in_dm(club, club.ann)
    await club.env.advance_time(DAY)
    assert "**2** days running" in text(await throw_in_dm(club, club.ann))
    in_server = (await club.do(club.ann, "daily", puzzle="discard")).response
    assert "days running" not in text(await throw_any(club, club.ann, in_server))


async def test_a_square_that_opened_on_the_way_to_a_servers_costs_nothing(club):
    async with club.services.db.transaction() as tx:
        await club.services.open_club.join(tx, (club.ann.id, "Ann"))
    await in_dm(club.ann)
    await club.env.advance_time(DAY + 3600)
    assert await club.services.db.fetch("SELECT * FROM standings WHERE board = 'month'") == []
    assert "One try" in text(await in_dm(club.ann))


async def test_the_coach_keeps_the_open_clubs_discard_from_everyone_who_has_not_thrown(club):
    cards = " ".join(cards_offered(await in_dm(club.loner(), puzzle="discard")))
    refusal = await club.do(club.bob, "advise", cards=cards, crib="mine")
    assert "yours to work out" in told(refusal)
    panel = (await club.press(club.bob, refusal.response, "Daily discard")).response
    await throw_any(club, club.bob, panel)
    assert "yours to work out" not in told(await club.do(club.bob, "advise", cards=cards, crib="mine"))


async def test_with_the_open_club_off_nothing_offers_it_or_names_it(club):
    lou = club.loner()
    old = await throw_in_dm(club, lou)
    await club.restart(open_club=False)
    assert "no longer offered" in told(await club.press(lou, old, "Daily Square"))
    assert "found none" in text(await in_dm(lou))
    assert "Square" not in text(await in_dm(lou, "help"))
    assert list(buttons(await in_dm(club.ann))) == [club.guild.name]
