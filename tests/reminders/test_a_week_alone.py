"""Someone in no server, for a week, with one command and then only taps."""

from pathlib import Path

from tests.daily.flows.playing import DAY, HOUR, finish, go_to, in_dm, throw_any
from tests.harness.club import buttons, cards_offered, text
from tests.reminders.asking import ask, reminders


def unprompted(club, person):
    """The messages that answered no tap or command."""
    return [message.id for message in club.dms(person) if not message.message.interaction_metadata]


async def test_a_week_alone(club, monkeypatch):
    monkeypatch.setattr("bot.coaching.reviewer.DELAY_SECONDS", 60)
    await go_to(club, f"{club.env.now():%F} 23:59")
    await club.env.advance_time(12 * HOUR + 60)
    lou = club.loner("Louisa Lonesome")

    async def tap(message, label):
        return (await club.press(lou, message, label)).response

    # The first day: both dailies, a reminder, and a short game against the computer.
    home = await in_dm(lou, "help")
    square = await tap(home, "Square")
    await club.env.advance_time(1)
    await finish(lou.user, square)
    assert ("**1st** of 1" in text(square), "Par is" in text(square)) == (True, True)
    discard = await throw_any(club, lou, await tap(square, "Daily discard"))
    await ask(club, lou, 19, "UTC", discard)
    await tap(home, "Play")
    await lou.user.submit_modal(await club.press(lou, home, "Change rules"), {"target": ["2"]})
    await tap(home, "Play beginner")
    await club.play([lou])
    asked_for = unprompted(club, lou)
    await club.env.advance_time(DAY)

    # The second: the home screen has their streak, and a slip from that game.
    await tap(home, "‹ Home")
    assert "Square: to play · 🔥 1-day streak" in text(home)
    drill = await tap(home, "Try it again")
    assert "game 1" in text(drill).lower()
    assert cards_offered(drill)
    await throw_any(club, lou, await tap(home, "Discard"))

    # From then on they forget until they are reminded.
    await club.env.advance_time(7 * HOUR + 60)
    assert reminders(club, lou) == []
    for day in range(3, 8):
        await club.env.advance_time(DAY)
        reminder = reminders(club, lou)[-1]
        assert f"Discard to keep your {day - 1}-day streak" in text(reminder)
        assert "a slip to try again" in text(reminder)
        discard = await throw_any(club, lou, await tap(reminder, "Discard"))
        assert f"**{day}** days running" in text(discard)
    asked_for += [reminder.id for reminder in reminders(club, lou)]
    assert (len(reminders(club, lou)), unprompted(club, lou)) == (5, asked_for)

    await tap(await in_dm(lou, "forget-me"), "Erase my data")
    await club.env.advance_time(3 * DAY)
    assert unprompted(club, lou) == asked_for
    stored = b"".join(path.read_bytes() for path in Path(club.settings.database).parent.glob("cribbage.db*"))
    ids = [
        form for number in (lou.id, lou.user.dm_channel.id) for form in (number.to_bytes(8), b"%d" % number)
    ]
    assert [trace for trace in (b"Lonesome", *ids) if trace in stored] == []
    for table in ("reminders", "drills", "mistakes", "games", "alerts", "direct_channels"):
        assert await club.services.db.fetch(f"SELECT * FROM {table}") == [], table
    home = await in_dm(lou, "help")
    assert "streak" not in text(home)
    assert "Try it again" not in buttons(home)
