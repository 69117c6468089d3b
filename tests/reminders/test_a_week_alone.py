"""Someone in no server, for a week, with no command but `help` and `forget-me`."""

from pathlib import Path
from unittest import mock

from bot.delivery.ids import button_ids
from bot.tables.setup import Setup
from db import erasures
from tests.daily.flows.playing import DAY, HOUR, finish, go_to, in_dm, throw_any
from tests.finding.strangers import discard, hand_of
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

    # The first day: both dailies, a reminder, and the end of a game against the computer.
    home = await in_dm(lou, "help")
    square = await tap(home, "Square")
    await club.env.advance_time(1)
    await finish(lou.user, square)
    assert ("**1st** of 1" in text(square), "Par is" in text(square)) == (True, True)
    result = await throw_any(club, lou, await tap(square, "Daily discard"))
    await ask(club, lou, 19, "UTC", result)
    await tap(home, "Play")
    with mock.patch.object(Setup, "opening_scores", return_value=(80, 80)):
        await tap(home, "Play beginner")
    await club.play([lou])
    assert "Rating against the computer" in text(club.dms(lou)[-1])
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
        result = await throw_any(club, lou, await tap(reminder, "Discard"))
        assert f"**{day}** days running" in text(result)
    asked_for += [reminder.id for reminder in reminders(club, lou)]
    assert (len(reminders(club, lou)), unprompted(club, lou)) == (5, asked_for)

    # On the last day they find a stranger for a relaxed game, and play ahead.
    stranger = club.loner("Max")
    await club.press(stranger, await in_dm(stranger, "find", pace="relaxed"), "Confirm")
    for label in ("Find an opponent", "Confirm"):
        await tap(home, label)
    with club.stacked(["4c 7c 10c kc ad 2d", "3h 5h 8h qh as 2s"], "9d"):
        await tap(
            home, next(label for label in buttons(home) if "relaxed" in label.lower() or "a turn" in label)
        )
    await discard(club, lou)
    hand = hand_of(club, lou, 2)
    await tap(hand, "Play ahead")
    await tap(hand, chosen := cards_offered(hand)[0])
    await discard(club, stranger)
    await club.move(stranger)
    assert f"Played for you: {chosen}" in text(hand_of(club, lou, 2))
    for message in club.dms(lou):
        if message.id in {*unprompted(club, lou)} - {*asked_for}:
            assert any(
                button.game == 2 or "find" in button.action for button in button_ids(message.components)
            )

    asked_for = unprompted(club, lou)
    await tap(await in_dm(lou, "forget-me"), "Erase my data")
    await club.env.advance_time(3 * DAY)
    assert {*unprompted(club, lou)} <= {*asked_for}
    assert lou.id not in await erasures.people(club.services.db)
    stored = b"".join(path.read_bytes() for path in Path(club.settings.database).parent.glob("cribbage.db*"))
    ids = [
        form for number in (lou.id, lou.user.dm_channel.id) for form in (number.to_bytes(8), b"%d" % number)
    ]
    assert [trace for trace in (b"Lonesome", *ids) if trace in stored] == []
    for table in ("reminders", "drills", "computer_ratings"):
        assert await club.services.db.fetch(f"SELECT * FROM {table}") == [], table
    home = await in_dm(lou, "help")
    assert "streak" not in text(home)
    assert "Try it again" not in buttons(home)
