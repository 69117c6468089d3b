from tests.harness.club import buttons, text


async def resigned(club, winner, loser):
    await club.start([winner, loser])
    await club.resign(loser)


async def test_stats_can_be_seen_for_all_time(club):
    await resigned(club, club.ann, club.bob)
    assert "All time" not in buttons((await club.do(club.ann, "stats")).response)
    await club.services.standings.boards.end_season(club.guild.id, 1)
    await resigned(club, club.bob, club.ann)

    stats = (await club.do(club.ann, "stats")).response
    assert "**0** won, 1 lost" in text(stats)
    await club.press(club.ann, stats, "All time")
    assert "all time" in text(stats)
    assert "**1** won, 1 lost" in text(stats)
    await club.press(club.ann, stats, "Head to head")
    assert "**1** won, 1 lost against Bob" in text(stats)
    await club.press(club.ann, stats, "Season 2")
    assert "**0** won, 1 lost" in text(stats)
