"""After `forget-me`, neither the file's bytes nor any later message holds the person."""

import random

from bot.players.people import Person
from bot.runtime.places import PlaceKind
from bot.tables import seating
from bot.tables.setup import Options
from tests.harness.club import text
from tests.harness.league import league  # noqa: F401


def traces(database, *wanted):
    """Those of these names and ids that are anywhere in the file or its log, as text or as integers."""
    data = b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))
    forms = {one: [str(one).encode(), *([one.to_bytes(8)] if isinstance(one, int) else [])] for one in wanted}
    return [one for one, spelt in forms.items() if any(form in data for form in spelt)]


async def forget(club, person):
    await club.press(person, (await club.do(person, "forget-me")).response, "Erase my data")


async def test_no_trace_is_left_of_games_that_ended_went_on_or_were_private(club):
    gone = club.member("Zebedee")
    known = ("Zebedee", gone.id, gone.user.dm_channel.id)
    await club.do(gone, "settings", auto_play=True, holiday=3)
    await gone.user.slash("cribbage start")
    await club.start([club.dee, gone], pace="relaxed")
    await club.resign(club.dee)
    ended = club.last()
    await club.start([club.ann, club.bob, gone], target=61)
    assert traces(club.settings.database, *known) == list(known)
    await forget(club, gone)
    later = [await club.tap(club.dee, ended, "c1:2:0:cards:0"), await club.do(club.ann, "hand")]
    await club.play(until=lambda table: table.game.deal == 2)
    for message in (*(answer.response for answer in later), club.last(), club.dms(club.bob)[-1]):
        assert "Zebedee" not in text(message)
        assert "Former pla" in text(message)
    assert traces(club.settings.database, *known) == []


async def test_index_pages_keep_no_id_of_anyone_in_a_crowd(league, tmp_path):  # noqa: F811
    chance, services = random.Random(3), league.services
    crowd = [chance.randrange(2**59, 2**60) for _ in range(300)]
    for number, user_id in enumerate(crowd):
        await services.tables.lobbies.open(1, number, Person(user_id, "P"), Options().resolve(), number)
    for user_id in crowd[:30]:
        await services.privacy.forget(user_id)
    assert traces(tmp_path / "cribbage.db", *crowd[:31]) == [crowd[30]]


async def test_a_lobby_in_a_private_conversation_leaves_no_trace_of_it(league, tmp_path):  # noqa: F811
    services, (gone, left_earlier, still_open) = league.services, (2**59 + 1, 2**59 + 2, 2**59 + 3)
    for channel_id in (left_earlier, still_open):
        setup, host = Options().resolve(), Person(gone, "P")
        await services.tables.lobbies.open(0, channel_id, host, setup, 1, kind=PlaceKind.TOKENS)
    await services.tables.service.change(1, lambda lobby: seating.leave_lobby(lobby, gone))
    await services.privacy.forget(gone)
    assert traces(tmp_path / "cribbage.db", gone, left_earlier, still_open) == []
