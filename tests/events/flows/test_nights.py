"""Club nights and their knockouts, through the real commands and buttons."""

import re
from collections import Counter, defaultdict

import discord

from bot.events.model import FixtureState, Stage
from bot.rules.record import write_record
from bot.rules.replay import replay
from tests.harness.club import buttons, cards_offered, text, told


async def recount(club, event):
    """Each name's game points, wins, spread and plus points, from the exported records alone."""
    totals = defaultdict(lambda: [0, 0, 0, 0])
    for table in await club.services.tables.finder.of_event(event.id):
        names = [seat.name for seat in table.seats]
        record = write_record(table.game, table.shoe, names)
        scores = replay(record).game.scores
        for seat, name in enumerate(names):
            own, other = scores[seat], scores[1 - seat]
            if table.seat(seat).user_id:
                totals[name][0] += (own > other) * (3 if other <= 30 else 2)
                totals[name][1] += own > other
                totals[name][2] += own - other
                totals[name][3] += max(0, own - other)
    return sorted(totals.items(), key=lambda item: item[1], reverse=True)


async def test_a_night_of_nine_and_its_knockout_equal_a_recount_of_the_records(club, host):
    people = host.people(9)
    await host.begin(people, name="Friday", target=61)
    night = await host.play_out()

    assert night.stage is Stage.FINISHED
    post, podium = (message for message in club.messages() if message.components)
    assert len(club.messages()) <= 4
    order = await recount(club, night)
    for place, (name, (points, won, spread, _)) in enumerate(order, 1):
        assert f"`{place}` **{name}** {points}/{won} {spread:+}" in text(post)
    assert f"🥇 **{order[0][0]}**" in text(podium)
    assert "Best " in text(podium)
    assert club.attachment(podium).startswith(b"\x89PNG")

    rows = await host.export()
    assert set(Counter(row["player"] for row in rows).values()) == {9}
    assert [row["opponent"] for row in rows].count("Computer") == 1
    for name, (points, _, spread, _) in order:
        own = [row for row in rows if row["player"] == name]
        assert sum(int(row["game_points"]) for row in own) == points
        assert sum(int(row["spread"]) for row in own) == spread
        assert len({row["opponent"] for row in own} - {"Computer"}) == 8

    await host.create(from_night=night.id, games=3)
    outsider = next(one for one in people if one.name == order[-1][0])
    assert "top quarter" in told(await host.press(outsider, "Join"))
    await host.do("start")
    knockout = await host.event()
    assert knockout.plan.setup.rules.target == 61
    assert [(one.seed, one.name) for one in knockout.entrants] == [(n + 1, order[n][0]) for n in range(3)]
    assert f"A bye: {order[0][0]}" in text(host.post)
    knockout = await host.play_out()
    final = [one for one in knockout.fixtures if one.round == 2]
    champion, wins = Counter(one.sides[one.score.winner] for one in final).most_common(1)[0]
    assert wins == 2
    assert f"🥇 **{knockout.entrant(champion).name}**" in text(club.last())
    board = text((await club.do(club.ann, "leaderboard", board="club")).response)
    assert order[0][0] in board
    stats = await club.do(host.person(knockout.entrant(champion)), "stats")
    assert "title" in text(stats.response).lower()


async def test_between_games_a_player_needs_only_their_dms(club, host):
    await host.begin([club.ann, club.bob], games=2, target=61)
    assert "Game 1 of 2" in text(club.dms(club.ann)[-1])
    assert cards_offered(club.dms(club.ann)[-1])
    await club.play()

    assert "Game 2 of 2" in text(club.dms(club.ann)[-1])
    assert not any("Rematch" in buttons(message) for message in club.dms(club.ann))
    answer = await club.press(club.ann, host.dm_with(club.ann, "Break"), "Break")
    assert "After this game you have a break" in text(answer.response)
    card = told(await club.do(club.ann, "event"))
    assert "Game 2 of 2, against Bob" in card
    assert re.search(r"(Won|Lost) \d+–\d+ v Bob", card)


async def test_a_break_ends_by_itself_and_a_late_arrival_is_fitted_in(club, host):
    await host.begin([club.ann, club.bob], games=3, target=61)
    await club.press(club.ann, (await host.press(club.ann, "Scorecard")).response, "Break")
    await host.finish((await host.tables())[1])
    assert await host.tables() == {}
    assert "☕" in text(host.post).split("**Ann**")[1].split("\n")[0]

    await club.env.advance_time(10 * 60 + 1)
    assert len(await host.tables()) == 1
    await host.press(club.cy, "Join")
    await host.play_out()
    games = Counter(row["player"] for row in await host.export())
    assert games["Ann"] == games["Bob"] == 3
    assert 1 <= games["Cy"] <= 2


async def test_a_no_show_is_named_then_forfeits_and_after_two_is_withdrawn(club, host):
    await host.begin([club.ann, club.bob], games=3, target=61)
    for _ in range(2):
        for _ in range(2):
            await club.move(club.ann)
        await club.env.advance_time(125)
        assert "Holding things up: Bob" in text(host.post)
        await club.env.advance_time(180)

    assert "**Ann** 4/2 +20" in text(host.post)
    assert "You missed two games" in text(host.dm_with(club.bob, "Join"))
    await club.env.advance_time(305)
    own = [(row["opponent"], row["source"]) for row in await host.export() if row["player"] == "Ann"]
    assert own == [("Bob", "forfeit"), ("Bob", "forfeit"), ("Computer", "forfeit")]
    assert len(club.messages()) <= 4


async def test_with_no_thread_and_no_dms_a_night_is_played_from_its_post(club, host):
    club.channel = club.guild.create_text_channel(
        "plain",
        overwrites={club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)},
    )
    await club.do(club.bob, "settings", dms=False)
    event = await host.begin([club.ann, club.bob], games=2, target=61)
    await club.env.advance_time(10)

    assert not event.thread_id
    assert f"<@{club.bob.id}>" in text(club.last())
    assert cards_offered((await host.press(club.bob, "My cards")).response)
    tables = (await host.press(club.cy, "Watch")).response
    watched = await club.press(club.cy, tables, "Ann v Bob")
    assert "Hand 1" in told(watched)
    assert not cards_offered(watched.response)
    await host.play_out()
    assert len(club.messages()) == 3


async def test_leaving_in_a_game_asks_first_and_leaves_no_card_short(club, host):
    await host.begin(club.people, games=3, target=61)
    question = (await host.press(club.dee, "Leave")).response
    assert len(await host.tables()) == 2
    await club.press(club.dee, question, "Forfeit and leave")
    await host.play_out()
    assert Counter(row["player"] for row in await host.export()) == {"Ann": 3, "Bob": 3, "Cy": 3, "Dee": 1}


async def test_forgetting_someone_in_mid_event_leaves_the_other_cards_whole(club, host):
    zelda = club.member("Zelda")
    await host.begin([club.ann, club.bob, club.cy, zelda], games=3, target=61)
    for table in (await host.tables()).values():
        await host.finish(table)
    await club.press(zelda, (await club.do(zelda, "forget-me")).response, "Erase my data")

    assert "Zelda" not in text(host.post)
    await host.play_out()
    games = Counter(row["player"] for row in await host.export())
    assert games == {"Ann": 3, "Bob": 3, "Cy": 3, "Former player": 2}
    stored = b"".join(path.read_bytes() for path in club.settings.database.parent.glob("cribbage.db*"))
    assert b"Zelda" not in stored
    assert zelda.id.to_bytes(8) not in stored


async def test_ending_early_asks_first_and_unfinished_games_count_for_nobody(club, host):
    await host.begin(club.people, games=3, target=61)
    await host.finish((await host.tables())[1])
    question = (await host.do("end")).response
    assert (await host.event()).open
    await club.press(host.organiser, question, "Confirm")

    assert await host.tables() == {}
    assert [one.state for one in (await host.event()).fixtures] == [FixtureState.DONE, FixtureState.VOID]
    assert "🥇" in text(club.last())


async def test_an_admins_void_takes_the_game_off_the_cards_and_it_is_played_again(club, host):
    await host.begin([club.ann, club.bob], games=2, target=61)
    await host.finish(first := (await host.tables())[1])
    admin = club.admin()
    answer = await admin.slash(club.channel, "cribbage-admin void", game=first.id)
    if asks := [label for label in buttons(answer.response) if label != "Cancel"]:
        await club.press(admin, answer.response, asks[0])

    assert "**Ann** 0/0 +0" in text(host.post)
    assert "Steward voided" in text(host.post)
    await host.play_out()
    assert [row["game"] for row in await host.export()] == ["2", "2", "3", "3"]
