"""People who press any button, however old, and type any command, in a seeded random order."""

import random

import pytest

from bot.tables import steps
from bot.tables.model import Status
from tests.harness.club import buttons, text

STEPS = 50
WAITS = (5, 31, 125, 190, 2000)
# Each table's server settings, how many people sit at it, and its options.
TABLES = {
    "two": ({}, 2, {"target": 61}),
    "five-card match": ({"threads": True}, 2, {"variant": "five-card", "best_of": 3, "counting": "manual"}),
    "three with muggins": ({"posts": True}, 3, {"target": 61, "counting": "muggins"}),
    "pairs": ({"threads": True, "posts": True}, 4, {"target": 61, "pace": "relaxed"}),
    "computers": ({}, 1, {"players": 3, "computer": "easy", "target": 61, "counting": "muggins"}),
}
# These think in a worker process, which takes a second to start.
SLOW_BUTTONS = {"Hint", "Review"}


class Monkey:
    def __init__(self, club, seed, options):
        self.club = club
        self.random = random.Random(seed)
        self.options = options
        # Every button that anyone has been shown: its message, its id, and who can see it.
        self.seen = {}

    async def act(self):
        weights = {self.move: 40, self.press: 25, self.type: 25, self.wait: 6, self.leave: 3, self.restart: 1}
        (action,) = self.random.choices(list(weights), list(weights.values()))
        await action(self.random.choice(self.club.people))

    async def move(self, person):
        """A proper move by someone who is awaited, so that games get somewhere."""
        if awaited := [(table, seat) for table in await self.open_tables() for seat in table.awaited]:
            table, seat = self.random.choice(awaited)
            mover = next(one for one in self.club.people if one.id == table.seat(seat).user_id)
            assert await self.club.move(mover, "slash"), "an awaited player is shown no move"
        else:
            await self.press(person)

    async def press(self, person):
        visible = [key for key, (_, viewers) in self.seen.items() if person.id in viewers]
        key = self.random.choice(visible[-self.random.choice((4, 12, len(visible))) :])
        message = self.seen[key][0]
        if message.id not in self.club.env.backend.messages[message.channel_id]:
            return
        result = await self.club.tap(person, message, key[1])
        if result.modal and "'answer'" in str(result.modal):
            in_dm = message.channel_id == person.user.dm_channel.id
            answer = self.random.choice(("0", "2", "8", "29", "30", "six"))
            await (person.user if in_dm else person).submit_modal(result, {"answer": answer})

    async def type(self, person):
        choose = self.random.choice
        command, options = choose(
            [
                ("start", {}),
                ("start", self.options),
                ("start", {"opponent": choose(self.club.people)}),
                ("start", {"computer": "easy"}),
                ("discard", {"cards": choose(("5 k", "a", "2 3", "both"))}),
                ("play", {"card": choose("a23456789tjqk?")}),
                ("show", {"count": choose((0, 2, 6, 29))}),
                ("settings", {"dms": choose((True, False))}),
                *((name, {}) for name in ("deal", "show", "hand", "board", "export", "games")),
            ]
        )
        await self.club.do(person, command, **options)

    async def wait(self, person):
        await self.club.env.advance_time(self.random.choice(WAITS))

    async def leave(self, person):
        if self.random.random() < 0.7:
            question = (await self.club.do(person, "resign")).response
            if "Resign" in buttons(question):
                await self.club.press(person, question, "Resign")
        else:
            question = (await self.club.do(person, "forget-me")).response
            await self.club.press(person, question, "Erase my data")

    async def restart(self, person):
        await self.club.restart(down_for=self.random.choice(WAITS))

    async def open_tables(self):
        return await self.club.services.tables.finder.open_in(self.club.guild.id)

    def look_around(self):
        for person in self.club.people:
            for channel_id in list(self.club.env.backend.messages):
                channel = self.club.env.backend.channels[channel_id]
                if channel.guild_id or channel_id == person.user.dm_channel.id:
                    for message in self.club.messages(channel, person)[-3:]:
                        self._note_buttons(person, message)

    def _note_buttons(self, person, message):
        for label, custom_id in buttons(message, enabled=False).items():
            if label not in SLOW_BUTTONS:
                self.seen.setdefault((message.id, custom_id), (message, set()))[1].add(person.id)


async def assert_sound(club, table):
    assert table.due_at is not None
    assert not steps.has_step(table)
    assert table.status is Status.LOBBY or table.awaited
    assert table == await club.services.tables.store.load(table.id)
    club.assert_nothing_hidden_is_public(table)
    if table.game.deal:
        public = map(text, club.messages(club.env.backend.channels[table.place]))
        assert any(f"Hand {table.game.deal} " in said and f"Game {table.id} " in said for said in public)


@pytest.mark.parametrize("name", TABLES)
async def test_no_order_of_taps_and_commands_breaks_or_hangs_a_table(club, name):
    settings, people, options = TABLES[name]
    await club.admin().slash(club.channel, "cribbage-admin settings", **settings)
    await club.start(club.people[:people], **options)
    monkey = Monkey(club, name, options)
    for _ in range(STEPS):
        monkey.look_around()
        await monkey.act()
        assert [record.getMessage() for record in club.logged] == []
        for table in await monkey.open_tables():
            await assert_sound(club, table)
    # Left alone, every table closes.
    await club.env.advance_time(5 * 86400)
    assert await monkey.open_tables() == []
