from db import operator_bans
from tests.finding.strangers import find, games, searching


async def ban(club, person):
    async with club.services.db.transaction() as tx:
        await operator_bans.add(tx, person.id)


async def test_a_ban_ends_a_search_and_takes_its_owner_off_the_open_clubs_boards(club):
    await find(club, club.eve)
    await ban(club, club.eve)
    await club.restart()
    assert await searching(club, club.eve) == []
    assert not await club.services.open_club.has(club.eve.id)


async def test_someone_whose_ban_is_only_just_known_is_passed_over(club):
    await find(club, club.eve)
    await ban(club, club.eve)
    await club.services.bans.read()
    await find(club, club.fay)
    assert await games(club) == []
    assert await searching(club, club.fay) == ["relaxed"]
