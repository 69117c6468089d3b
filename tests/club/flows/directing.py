"""A club's director, who does everything by its commands, buttons and forms."""

import csv
import io
import sqlite3
from contextlib import closing

import discord

from bot.delivery.ids import ButtonId
from bot.standings.entries import Board
from tests.harness.club import buttons, text

NIGHT = "Jo Doe 13/6 +44\nAl O'Roe 8/4 -12\nRenée Fox 12/5 -32"


class Director:
    def __init__(self, club, host):
        self.club = club
        self.host = host
        self.person = host.organiser

    def admin(self, guild=None):
        guild = guild or self.club.guild
        role = guild.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True, manage_events=True)
        )
        return self.club.member("Ada", guild, roles=[role])

    async def do(self, command, person=None, **options):
        return await (person or self.person).slash(self.club.channel, f"cribbage-club {command}", **options)

    async def press(self, message, label, person=None):
        return await self.club.press(person or self.person, message, label)

    async def fill(self, message, label, **answers):
        return await self.person.submit_modal(await self.press(message, label), answers)

    async def preview(self, cards, person=None, **answers):
        """Bytes are sent as a file, and text by the form."""
        if isinstance(cards, bytes):
            return (await self.do("cards", person, file=("cards.csv", cards), **answers)).response
        form = await self.do("cards", person)
        return (await (person or self.person).submit_modal(form, {"cards": cards, **answers})).response

    async def enter(self, cards, person=None, night=None, **answers):
        """`night` is the answer to the question of which night it is."""
        preview = await self.preview(cards, person, **answers)
        if night:
            await self.press(preview, night, person)
        assert "Confirm" in buttons(preview), text(preview)
        await self.press(preview, "Confirm", person)
        assert "Cards stored" in text(preview)
        return preview

    async def titles(self):
        return {name: row["titles"] for name, row in (await self.table()).items() if row["titles"]}

    async def table(self, **options):
        """The season's CSV, as each player's other cells."""
        message = (await self.do("standings", **options)).response
        files = [one for one in message.attachments if one.filename.endswith(".csv")]
        data = self.club.env.backend.cdn.get(files[0].url) if files else b""
        rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
        return {row.pop("player"): {name: int(cell) for name, cell in row.items()} for row in rows}

    async def points(self, **options):
        return {name: row["club_points"] for name, row in (await self.table(**options)).items()}

    async def board(self, season=None):
        boards = self.club.services.standings.boards
        page = (await boards.leaderboard(self.club.guild.id, Board.CLUB, 0, season=season)).page
        return {line.names[0]: line.entry.points for line in page.lines}

    async def roster(self):
        return {one.name: one for one in await self.club.services.club.roster.players(self.club.guild.id)}

    async def player(self, name):
        """A player's own screen."""
        panel = (await self.do("players")).response
        await self.fill(panel, "Edit a player", player=[str((await self.roster())[name].id)])
        return panel

    async def end_season(self):
        boards = self.club.services.standings.boards
        with self.club.env.time_context():
            await boards.end_season(self.club.guild.id, await boards.season(self.club.guild.id))

    async def open_night(self, *players, games=1, **options):
        """A night on real boards. A player is a member, or a guest's name."""
        await self.host.do("create", real_boards=True, games=games, **options)
        event_id = (await self.club.services.db.fetch_one("SELECT max(id) FROM events"))[0]
        for one in players:
            await self.host.do("add", event=event_id, **{"guest" if isinstance(one, str) else "player": one})
        return event_id

    async def run_night(self, winner, loser):
        """The winner's card is 2/1 +21."""
        event_id = await self.open_night(winner, loser)
        await self.host.do("start", event=event_id)
        await self.result(event_id, winner, 121, 100)
        return event_id

    async def result(self, event_id, player, score, theirs):
        who = {"guest" if isinstance(player, str) else "player": player}
        said = (
            await self.host.do("result", event=event_id, game=1, score=score, opponent_score=theirs, **who)
        ).response
        if "Confirm" in buttons(said):
            await self.press(said, "Confirm")

    async def play_out(self, event_id, most=99):
        """The first named of each game wins it, 121-100."""
        for _ in range(most):
            if games := (await self.host.event(event_id)).under_way:
                await self.host.do(
                    "result", event=event_id, game=games[0].number, score=121, opponent_score=100
                )

    async def take_back(self, stored):
        await self.press(stored, "Take back")
        await self.press(stored, "Confirm")
        assert "is taken back" in text(stored)

    async def link(self, name, member):
        panel = await self.player(name)
        await self.fill(panel, "Link account", member=[member])
        return panel

    async def merge(self, gone, kept, *answers):
        panel = await self.player(gone)
        await self.fill(panel, "Merge", name=kept)
        for label in (*answers, "Confirm"):
            await self.press(panel, label)
        return panel

    async def erase(self, name):
        panel = await self.player(name)
        await self.press(panel, "Erase")
        await self.press(panel, "Confirm")

    async def forget(self, member):
        await self.club.press(member, (await self.club.do(member, "forget-me")).response, "Erase my data")

    def stored_text(self):
        with closing(sqlite3.connect(self.club.settings.database)) as db:
            return "\n".join(db.iterdump()).casefold()

    async def open(self, action, person=None):
        """Press a button that another feature's screen has."""
        message = (await self.club.do(person or self.person, "help")).response
        return (await self.club.tap(person or self.person, message, str(ButtonId(action)))).response
