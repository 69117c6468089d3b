"""A restored backup or a new database, where game numbers and deals come round again."""

from bot.runtime.places import DealSource, Origin
from bot.tables.model import Seat
from bot.tables.policy import EVENT, Place
from bot.tables.setup import Options
from db import dm_permissions
from db.backup import back_up
from tests.harness.club import buttons, cards_offered, text, told


async def test_old_buttons_do_nothing_to_new_games_with_the_same_numbers(club, tmp_path):
    await club.start()
    old_hand = club.dms(club.ann)[-1]
    old_card = buttons(old_hand)[cards_offered(old_hand)[0]]
    old_lobby = (await club.do(club.cy, "start")).response
    await club.restart(database=tmp_path / "new.db")
    await club.start()
    other = club.env.create_guild("Elsewhere")
    await club.do(club.member("Zed", other), "start", other.create_text_channel("general"))
    before = [await club.table(game) for game in (1, 2)]
    assert "no longer stored" in told(await club.tap(club.ann, old_hand, old_card))
    assert "no longer stored" in told(await club.press(club.dee, old_lobby, "Join"))
    newer = (await club.do(club.dee, "start", players=2)).response
    assert "no longer stored" in told(await club.tap(club.cy, newer, "c1:2:0:join:0"))
    assert [await club.table(game) for game in (1, 2)] == before


async def test_a_game_in_play_in_a_restored_backup_goes_on_unrated_and_says_so(club, tmp_path):
    await club.start(best_of=3)
    lobby = (await club.do(club.cy, "start")).response
    next_seed = (await club.table(1)).next_seed
    copy = back_up(club.settings.database, tmp_path / "copy.db")
    await club.restart(database=copy)
    assert "restored from a backup" in text(club.messages()[0])
    assert "is unrated" in text(club.messages()[0])
    assert any("restored from a backup" in text(message) for message in club.dms(club.bob))
    assert (await club.table(1)).next_seed != next_seed, "that seed may have been published since"
    assert ("restored from a backup" in text(lobby), buttons(lobby)) == (True, {})
    await club.start(club.people[2:])
    await club.restart()
    for loser in (club.ann, club.cy):
        await club.resign(loser)
    assert [bool(await club.services.standings.boards.rating_changes(game)) for game in (1, 3)] == [
        False,
        True,
    ]
    assert (await club.table(1)).outcomes == (), "nor does it count in its match"


async def test_an_old_button_does_nothing_at_an_events_table_opened_before_any_tap(club, tmp_path):
    await club.start()
    old_hand = club.dms(club.ann)[-1]
    await club.restart(database=tmp_path / "new.db", down_for=60)
    await club.services.db.write(lambda writer: dm_permissions.add(writer, club.ann.id))
    seats, place = (
        (Seat("Ann", club.ann.id), Seat("Bob", club.bob.id)),
        Place(EVENT, club.guild.id, club.channel.id),
    )
    with club.env._bot_scope():
        await club.services.tables.opener.open(
            place, Options().resolve(), seats, DealSource("x", "1"), Origin(1, 1)
        )
    await club.env.settle()
    assert await club.move(club.ann)
    assert "no longer stored" in told(await club.press(club.ann, old_hand, cards_offered(old_hand)[0]))
    assert (await club.table(1)).seat(0).picked is not None
