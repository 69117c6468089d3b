"""An organiser and a club of people at an event."""

import csv
import io
import random
from dataclasses import replace

import discord
from simcord.components import walk_components

from bot.rules import Discard, Phase, Play, Show, apply
from bot.rules.decide import playable
from tests.harness.club import buttons, text

NAMES = ("Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Max", "Nan", "Oz", "Pip")


def played_to_the_end(table, chance):
    """The table after random legal moves, so that a whole game is one save."""
    while (game := table.game).result is None:
        seat = game.waiting[0]
        if game.phase is Phase.DEAL:
            move = table.shoe.deal(table.rules, game.deal + 1, seat)
        elif game.phase is Phase.DISCARD:
            move = Discard(seat, tuple(chance.sample(game.held[seat], table.rules.discarded)))
        elif game.phase is Phase.PLAY:
            move = Play(seat, chance.choice(playable(game.held[seat], game.pile)))
        else:
            move = Show(seat)
        table = replace(table, game=apply(game, move))
    return table


class Host:
    def __init__(self, club):
        self.club = club
        role = club.guild.create_role("Organiser", permissions=discord.Permissions(manage_events=True))
        self.organiser = club.member("Olga", roles=[role])
        self.chance = random.Random(12)
        self.post = None

    def people(self, count):
        club = self.club
        club.people += [club.member(name) for name in NAMES[len(club.people) - 4 : max(0, count - 4)]]
        return club.people[:count]

    def person(self, entrant):
        return next(one for one in self.club.people if one.id == entrant.user_id)

    async def do(self, command, **options):
        return await self.organiser.slash(self.club.channel, f"cribbage-event {command}", **options)

    async def create(self, people=(), **options):
        self.post = (await self.do("create", **options)).response
        for person in people:
            await self.press(person, "Join")
        return self.post

    async def begin(self, people, **options):
        await self.create(people, **options)
        await self.do("start")
        return await self.event()

    async def end(self):
        """Returns what the organiser is told."""
        answer = (await self.do("end")).response
        await self.tap(answer, "Confirm" if "Confirm" in buttons(answer) else "End the series")
        return text(answer)

    async def lose_events(self):
        """Stop the events as the bot's removal does, but keep the server, as if it were invited back."""
        with self.club.env.time_context():
            await self.club.services.events.service.lose_place(self.club.guild.id, None)

    async def correct(self, **options):
        """Change a result and confirm it. Returns what the organiser is told."""
        answer = (await self.do("result", **options)).response
        await self.tap(answer, "Confirm")
        return text(answer)

    async def tap(self, message, label):
        return await self.club.press(self.organiser, message, label)

    async def fill(self, message, label, **values):
        """Open a form as the organiser, and send it. A menu's values are given by their labels."""
        form = await self.tap(message, label)
        for menu in walk_components(form.modal["components"]):
            if offered := {one["label"]: one["value"] for one in menu.get("options", ())}:
                chosen = [one["label"] for one in menu["options"] if one.get("default")]
                if chosen := values.get(menu["custom_id"], chosen):
                    values[menu["custom_id"]] = [offered[name] for name in chosen]
            elif menu.get("value"):
                values.setdefault(menu["custom_id"], menu["value"])
        return await self.organiser.submit_modal(form, values)

    async def panel(self):
        return (await self.tap(self.post, "Organise")).response

    async def press(self, person, label):
        return await self.club.press(person, self.post, label)

    async def event(self, number=None):
        """The bot's own state of an event, the newest by default. For assertions."""
        number = number or (await self.club.services.db.fetch_one("SELECT max(id) FROM events"))[0]
        return await self.club.services.events.service.get(number)

    async def tables(self):
        return await self.club.services.events.runner.tables_of((await self.event()).id)

    async def finish(self, table):
        # Only the tasks that start in the bot's own scope are waited for.
        with self.club.env._bot_scope():
            await self.club.services.tables.service.change(
                table.id, lambda t: played_to_the_end(t, self.chance)
            )
        await self.club.env.settle()

    async def play_out(self):
        event_id = (await self.event()).id
        while tables := await self.club.services.events.runner.tables_of(event_id):
            await self.finish(self.chance.choice(list(tables.values())))
        return await self.club.services.events.service.get(event_id)

    async def report(self, person, scores):
        form = await self.press(person, "Report")
        return await person.submit_modal(form, {"answer": scores})

    async def export(self, **options):
        data = self.club.attachment((await self.do("export", **options)).response)
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))

    def dm_with(self, person, label):
        return next(message for message in reversed(self.club.dms(person)) if label in buttons(message))
