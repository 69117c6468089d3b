"""A month of dailies in three servers, through both of March's clock changes and several restarts."""

import random
import re
from collections import defaultdict
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.ai.square import play_square
from bot.rules import score_square
from bot.rules.cards import from_codes
from tests.daily.flows.playing import HOUR, go_to, play_daily, posts, score_on, set_daily
from tests.harness.club import text

# New York skips 02:30 on 8 March, and London skips 01:30 on 29 March.
SETTINGS = (("Asia/Kolkata", "09:00"), ("Europe/London", "01:30"), ("America/New_York", "02:30"))
SKIPPED = {("America/New_York", 8): "03:30", ("Europe/London", 29): "02:30"}


async def board(club, person, channel, name):
    said = text((await club.do(person, "leaderboard", channel, board=name)).response)
    return dict(re.findall(r"` (\w+) · \*\*(.+?)\*\*", said))


async def test_each_server_gets_one_post_a_day_on_time_and_its_boards_match_what_was_played(club):
    chance, servers, played = random.Random(3), [], defaultdict(dict)
    await club.restart(down_for=58 * 24 * HOUR)
    for zone, time in SETTINGS:
        midnight = datetime(2026, 3, 1, tzinfo=ZoneInfo(zone))
        await club.env.advance_time((midnight - club.env.now()).total_seconds())
        guild = club.env.create_guild(zone)
        channel = guild.create_text_channel("daily")
        await set_daily(club, club.admin(guild), channel, channel=channel, time=time, timezone=zone)
        servers.append((guild, channel, [club.member(name, guild) for name in ("Eve", "Fay")]))

    for day in range(1, 32):
        await go_to(club, f"2026-03-{day:02} 12:00")
        for number, (_, channel, people) in enumerate(servers):
            # Eve plays the last eight days in the first server; everyone else drops in now and then.
            for person in people:
                if (number, person.name, day > 23) == (0, "Eve", True) or chance.random() < 0.09:
                    played[person.id][day] = score_on(await play_daily(club, person, channel, chance.choice))
        if day % 6 == 0:
            await club.restart(down_for=3 * HOUR)

    for (zone, time), (guild, channel, people) in zip(SETTINGS, servers, strict=True):
        sent = [post.message.created_at.astimezone(ZoneInfo(zone)) for post in posts(club, channel)]
        assert [moment.date() for moment in sent] == [date(2026, 3, 1) + timedelta(n) for n in range(31)]
        assert [f"{moment:%H:%M}" for moment in sent] == [SKIPPED.get((zone, n), time) for n in range(1, 32)]
        rows = await club.services.db.fetch(
            "SELECT cards FROM days WHERE guild_id = ? ORDER BY id", [guild.id]
        )
        deals = dict(enumerate((from_codes(row[0]) for row in rows), 1))
        month, streaks, today = {}, {}, {}
        for person in people:
            scores = played[person.id]
            margins = [
                max(-30, score - score_square(play_square(deals[day][:16]), deals[day][16]).total)
                for day, score in scores.items()
            ]
            if margins:
                average = round(10 * sum(margins) / len(margins)) / 10
                month[person.name] = f"{average:+.1f}".replace("-", "−") + "?" * (len(margins) < 7)
            last = 31 if 31 in scores else 30
            if run := next(n for n in range(32) if last - n not in scores):
                streaks[person.name] = f"{run} day{'s' * (run > 1)}"
            if 31 in scores:
                today[person.name] = str(scores[31])
        assert month
        assert await board(club, people[0], channel, "month") == month
        assert await board(club, people[0], channel, "streaks") == streaks
        assert await board(club, people[0], channel, "daily") == today
        for day, post in enumerate(posts(club, channel)[1:], 1):
            scores = [played[person.id][day] for person in people if day in played[person.id]]
            assert re.findall(r"yesterday with (\d+)", text(post)) == ([str(max(scores))] if scores else [])
    assert re.search(r"Server streak: \*\*([89]|\d\d) days", text(posts(club, servers[0][1])[-1]))
