"""Four strangers do anything in any order, and the bot is killed between its commits and its messages."""

import os
import random
from collections import Counter
from contextlib import nullcontext
from unittest import mock

import pytest

from bot.delivery.ids import button_ids
from tests.finding.strangers import DAY, HOUR, MINUTE, dm_with, find, home, panel_of, searching
from tests.harness.club import buttons, text

# More seeds make a longer run: FINDING_SEEDS=50 pytest tests/finding/test_model.py
SEEDS = int(os.environ.get("FINDING_SEEDS", "2"))
STEPS = 45


class Model:
    def __init__(self, club, seed):
        self.club, self.chance = club, random.Random(seed)
        self.people = [club.eve, club.fay, club.gus, club.hal]
        # For each person and pace, whether they have asked for a game that they have not yet been given.
        self.wanted = Counter()
        self.blocks = set()
        self.checked = 0
        self.old_buttons = []

    async def search(self, person):
        pace = self.chance.choice(["live", "relaxed"])
        self.wanted[person.id, pace] = 1
        await find(self.club, person, pace)

    async def stop(self, person):
        if (paces := await searching(self.club, person)) and (
            note := dm_with(self.club, person, "Stop looking")
        ):
            await self.club.press(person, note, "Stop looking")
            for pace in {*paces} - {*await searching(self.club, person)}:
                self.wanted[person.id, pace] = 0

    async def play(self, _):
        for person in self.people:
            if question := dm_with(self.club, person, "Play"):
                self.old_buttons += [(person, button) for button in buttons(question).values()]
                await self.club.press(person, question, "Play")

    async def press_an_old_button(self, person):
        if self.old_buttons:
            panel = (await self.club.do(person, "help", home(self.club, person))).response
            await self.club.tap(person, panel, self.chance.choice(self.old_buttons)[1])

    async def resign(self, person):
        for table in (await self.club.services.tables.finder.seated(person.id))[:1]:
            panel = (await self.club.do(person, "help", home(self.club, person))).response
            await self.club.tap(person, panel, f"c1:{table.id}:0:resign-which:0")
            if "Resign" in buttons(panel):
                await self.club.press(person, panel, "Resign")

    async def block(self, person):
        if result := dm_with(self.club, person, "Block"):
            table = await self.club.table(self.game_of(result))
            if len(table.people) == 2:
                await self.club.press(person, result, "Block")
                self.blocks.add((person.id, next(other for other in table.people if other != person.id)))

    def game_of(self, message):
        return next(button.game for button in button_ids(message.components) if button.action == "block")

    async def leave(self, person):
        if "Leave the club" in buttons(panel := await panel_of(self.club, person)):
            await self.club.press(person, panel, "Leave the club")
            self.wanted[person.id, "live"] = self.wanted[person.id, "relaxed"] = 0

    async def erase(self, person):
        with self.club.env.time_context():
            await self.club.services.privacy.forget(person.id)
        self.wanted[person.id, "live"] = self.wanted[person.id, "relaxed"] = 0
        self.blocks = {block for block in self.blocks if block[0] != person.id}

    async def wait(self, _):
        await self.club.env.advance_time(self.chance.choice([70, 70, 3 * MINUTE, 2 * HOUR, DAY]))

    async def step(self):
        club, chance = self.club, self.chance
        steps = {self.search: 10, self.wait: 4, self.resign: 4, self.play: 3, self.block: 2, self.stop: 1}
        steps |= {self.press_an_old_button: 1, self.leave: 1, self.erase: 0.5}
        (step,) = chance.choices([*steps], [*steps.values()])
        killed = step in (self.search, self.play, self.stop) and chance.random() < 0.15
        # With no notices, nothing that is saved is followed up.
        with mock.patch.object(club.services.notices, "publish") if killed else nullcontext():
            await step(chance.choice(self.people))
        await (club.restart() if killed else club.env.settle())

    async def check(self):
        club = self.club
        for (game_id,) in await club.services.db.fetch("SELECT id FROM games WHERE id > ?", (self.checked,)):
            table, self.checked = await club.table(game_id), game_id
            first, second = table.people
            assert first != second
            assert not self.blocks & {(first, second), (second, first)}
            for person in (person for person in self.people if person.id in table.people):
                assert self.wanted.pop((person.id, table.setup.pace), 0), "paired unasked, or twice"
                assert any(b.game == game_id for dm in club.dms(person) for b in button_ids(dm.components))
        for person in self.people:
            said = " ".join(map(text, club.dms(person) + club.messages(home(club, person), person)))
            assert not any(clue in said for clue in ("<@", "<#", "Hideaway", "discord.com"))
            assert club.messages(home(club, person)) == []


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_nobody_is_paired_wrongly_and_everyone_is_told(club, seed):
    model = Model(club, seed)
    for _ in range(STEPS):
        await model.step()
        await model.check()
    assert model.checked
