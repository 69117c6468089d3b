from tests.process.audit import audit
from tests.process.people import Party


async def test_the_installed_process_plays_a_four_player_game_to_its_end(discord, bot):
    party = Party(discord, 4)
    await party.start(players=4, teams=True)
    await party.play()
    assert audit(bot.database, [party]) > 50
    assert "**121**" in party.table.text
