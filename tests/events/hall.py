"""Events run straight through the services, with no Discord."""

from contextlib import asynccontextmanager
from itertools import count
from unittest import mock

from bot.events.formats.knockout import matches
from bot.events.model import EventKind, EventPlan
from bot.events.results.correcting import NeedsConfirming, Official
from bot.events.results.rulings import Ruling
from bot.players.people import Person, Player
from bot.tables import seating
from bot.tables.setup import Pace, Setup
from tests.events.flows.hosting import played_to_the_end
from tests.events.simulating import RULES
from tests.harness.league import GUILD, League, people

OLGA = Official(Person(900, "Olga"))


class Hall(League):
    """Entrants are named by their user ids, and each helper returns once nothing is left to follow."""

    guild = GUILD

    @property
    def events(self):
        return self.services.events

    async def open(self, path):
        await super().open(path)
        async with self.services.db.transaction() as tx:
            await tx.execute("PRAGMA synchronous = OFF")

    async def close(self):
        await self.events.scheduler.close()
        await self.services.close()

    async def settle(self, seconds=1):
        await self.events.scheduler.at_rest()
        self.now += seconds
        await self.events.scheduler.sweep()
        await self.events.scheduler.at_rest()
        await self.services.standings.recounts.run_due()
        await self.services.club.board.catch_up()

    async def create(self, kind, user_ids=(), games=1, *, real=True, pace=Pace.LIVE, rules=RULES, **plan):
        plan = EventPlan(EventKind(kind), kind.title(), Setup(rules, pace), games, real, **plan)
        event = await self.events.service.create(self.guild, 1, plan, None, OLGA.person.id)
        self.events.scheduler.wake(event.id)
        for one in people(*user_ids):
            await self.events.service.add(event.id, Player.of(one))
        await self.settle()
        return event.id

    async def begin(self, kind, user_ids, games=1, **options):
        """A knockout is seeded in the order given."""
        event_id = await self.create(kind, user_ids, games, **options)
        for number in range(1, len(user_ids) + 1) if kind == "knockout" else ():
            await self.events.service.change(event_id, lambda e, n=number: e.with_entrant(n, seed=n))
        await self.events.service.start(event_id, OLGA.person.id)
        await self.settle()
        return event_id

    async def get(self, event_id):
        return await self.events.service.get(event_id)

    async def current(self, event_id, user_id):
        event = await self.get(event_id)
        return event.current(event.entrant_of(user_id))

    async def rule(self, event_id, ruling, by=OLGA):
        """Agrees to whatever it is asked."""
        try:
            outcome = await self.events.corrections.rule(event_id, ruling, by)
        except NeedsConfirming as asked:
            outcome = await self.events.corrections.rule(event_id, ruling, by, agreed=asked.outcome.key)
        await self.settle()
        return outcome

    async def win(self, event_id, user_id, loser_on=100, number=None, by=OLGA):
        """Enter their game in hand, or the one with this number, as their win. Returns its number."""
        event = await self.get(event_id)
        own = event.entrant_of(user_id)
        fixture = event.fixture(number) if number else event.current(own)
        points = (121, loser_on) if fixture.first == own.number else (loser_on, 121)
        await self.rule(event_id, Ruling(fixture.number, points), by)
        return fixture.number

    async def table(self, event_id, user_id):
        return (await self.events.runner.tables_of(event_id))[(await self.current(event_id, user_id)).number]

    async def play(self, table):
        await self.services.tables.service.change(table.id, lambda t: played_to_the_end(t, self.chance))

    async def resign(self, table, user_id):
        await self.services.tables.service.change(table.id, lambda t: seating.resign(t, user_id))

    async def pairings(self, event_id):
        event = await self.get(event_id)
        return [{one.user_id for one in event.seated(fixture)} for fixture in event.under_way]

    async def champion(self, event_id):
        event = await self.get(event_id)
        winner = matches(event)[-1][0].winner
        return winner and event.entrant(winner).user_id

    async def standing(self):
        """The numbers of the games whose results stand."""
        sql = "SELECT DISTINCT game_id FROM results WHERE guild_id = ? AND NOT voided ORDER BY game_id"
        return [row[0] for row in await self.services.db.fetch(sql, (self.guild,))]

    async def boards(self):
        """All that a server's ratings and boards hold of its members."""
        fetch = self.services.db.fetch
        skills = await fetch(
            "SELECT user_id, mu, sigma, games FROM ratings JOIN people USING (player_id, guild_id) "
            "WHERE guild_id = ?",
            (self.guild,),
        )
        rows = await fetch(
            "SELECT board, user_id, detail FROM standings JOIN people USING (player_id, guild_id) "
            "WHERE guild_id = ?",
            (self.guild,),
        )
        return sorted(map(tuple, skills)), sorted(map(tuple, rows))


@asynccontextmanager
async def opened(path):
    hall = Hall()
    with mock.patch("bot.tables.opener.new_seed", side_effect=(f"{seed:064x}" for seed in count(1))):
        await hall.open(path)
        try:
            yield hall
        finally:
            await hall.close()
