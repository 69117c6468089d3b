"""A restored backup or a new database, where game numbers and deals come round again."""

from bot.rules.shuffle import commitment
from db.backup import back_up
from tests.flows.club import buttons, cards_offered, text, told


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
    await club.start()
    lobby = (await club.do(club.cy, "start")).response
    seed = (await club.table(2)).seed
    copy = back_up(club.settings.database, tmp_path / "copy.db")
    await club.restart(database=copy)
    assert "restored from a backup" in text(club.messages()[1])
    assert any("restored from a backup" in text(message) for message in club.dms(club.bob))
    assert commitment(seed) not in text(lobby), "that seed may have been published since"
    await club.press(club.dee, lobby, "Join")
    await club.restart()
    for loser in (club.ann, club.cy):
        await club.resign(loser)
    assert [bool(await club.services.standings.rating_changes(game)) for game in (1, 2)] == [False, True]
