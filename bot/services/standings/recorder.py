"""Entering a finished game in the records, inside the transaction of the move that ended it."""

import json

from bot.rules import Ending
from bot.services.standings import entries, verdicts
from bot.services.standings.entries import BestHand, Board, Rating, Record
from bot.services.standings.figures import best_hand, figures
from bot.services.standings.rating import Skill, after_game
from bot.services.standings.verdicts import Verdict, ended
from bot.services.tables.model import Table
from bot.services.tables.timing import DAY
from db import Transaction, results, standings
from db.standings import Listing


async def record(tx: Transaction, table: Table) -> None:
    if ended(table).ending is not Ending.STOPPED:
        await _Recording(tx, table, await results.season(tx, table.guild_id)).enter()


class _Recording:
    def __init__(self, tx: Transaction, table: Table, season: int) -> None:
        self._tx = tx
        self._table = table
        self._season = season
        self._people = {number: seat.user_id for number, seat in table.taken.items() if seat.user_id}

    async def enter(self) -> None:
        table = self._table
        judged = {number: await self._judge(number) for number in self._people}
        before = [await self._skill(seat.user_id) for seat in table.taken.values()] if table.rated else []
        for number, user_id in self._people.items():
            await standings.set_name(self._tx, table.guild_id, user_id, table.seat(number).name)
            change: tuple[int | None, int | None] = (None, None)
            if table.rated and judged[number] is not Verdict.VOID:
                change = (before[number].rating, await self._rate(number, judged[number], before))
                await self._add_to(Board.WINS, judged[number], user_id)
            await self._insert(number, judged[number], change)
            await self._enter_hand(number)
        if table.rated and table.rules.partners:
            await self._enter_pairs(judged)

    async def _judge(self, number: int) -> Verdict:
        verdict = verdicts.verdict(self._table, number)
        table = self._table
        # A game that was nearly played out is no cheaper to farm than a whole one.
        played = table.rules.nearly_out(table.game.scores[table.rules.side_of(number)])
        forfeit = table.rated and ended(table).ending is not Ending.PEGGED_OUT and not played
        if verdict is Verdict.WIN and forfeit and await self._forfeited_before(number):
            return Verdict.VOID
        return verdict

    async def _forfeited_before(self, number: int) -> bool:
        """An opponent's forfeit pays once a season, or once a day if the winner was past halfway."""
        table, rules = self._table, self._table.rules
        side = rules.side_of(number)
        since = (table.ended_at or 0) - DAY if 2 * table.game.scores[side] > rules.target else 0
        winner = self._people[number]
        for loser in {seat.user_id for other, seat in table.taken.items() if rules.side_of(other) != side}:
            if await results.has_forfeited(self._tx, table.guild_id, self._season, loser, winner, since):
                return True
        return False

    async def _skill(self, user_id: int | None) -> Skill:
        row = await results.rating(self._tx, self._table.guild_id, self._season, user_id or 0)
        return Skill(*row) if row else Skill()

    async def _rate(self, number: int, verdict: Verdict, before: list[Skill]) -> int:
        table, rules, user_id = self._table, self._table.rules, self._people[number]
        sides = [[before[seat] for seat in rules.seats_of(side)] for side in range(rules.sides)]
        own = rules.side_of(number)
        rivals = [sides[side] for side in verdicts.rivals(table, number)]
        skill = after_game(sides[own], rules.seats_of(own).index(number), rivals, won=verdict is Verdict.WIN)
        await results.set_rating(self._tx, table.guild_id, self._season, user_id, skill)
        await entries.put(self._tx, self._listing(Board.RATING), Rating(skill.rating, skill.games), user_id)
        return skill.rating

    async def _add_to(self, board: Board, verdict: Verdict, *user_ids: int) -> None:
        listing, won = self._listing(board), verdict is Verdict.WIN
        old = await entries.get(self._tx, listing, Record, *user_ids) or Record()
        new = Record(old.wins + won, old.losses + (not won), old.skunks + self._skunks(verdict))
        await entries.put(self._tx, listing, new, *user_ids)

    async def _enter_pairs(self, judged: dict[int, Verdict]) -> None:
        """A partnership wins or loses only when both partners do."""
        for side in range(2):
            one, other = self._table.rules.seats_of(side)
            if {one, other} <= judged.keys() and judged[one] is judged[other] is not Verdict.VOID:
                pair = sorted([self._people[one], self._people[other]])
                await self._add_to(Board.PAIRS, judged[one], *pair)

    async def _enter_hand(self, number: int) -> None:
        hand = best_hand(self._table.game, number)
        if hand is None or verdicts.stood_in(self._table, number):
            return
        listing, user_id = self._listing(Board.HANDS), self._people[number]
        old = await entries.get(self._tx, listing, BestHand, user_id)
        if old is None or hand.points > old.points:
            await entries.put(self._tx, listing, hand, user_id)

    async def _insert(self, number: int, verdict: Verdict, change: tuple[int | None, int | None]) -> None:
        table, rules = self._table, self._table.rules
        side = rules.side_of(number)
        sums = {} if verdicts.stood_in(table, number) else figures(table.game, number)
        result = {
            "game_id": table.id,
            "seat": number,
            "guild_id": table.guild_id,
            "season": self._season,
            "user_id": self._people[number],
            "ended_at": table.ended_at,
            "players": rules.players,
            "partners": rules.partners,
            "target": rules.target,
            "variant": rules.variant,
            "rated": table.rated,
            "ending": ended(table).ending,
            "side": side,
            "score": table.game.scores[side],
            "verdict": verdict,
            "match_verdict": verdicts.match_verdict(table, number, verdict),
            "skunks": self._skunks(verdict),
            "skunked": ended(table).skunks[side],
            "rating_before": change[0],
            "rating_after": change[1],
            "figures": json.dumps(sums, separators=(",", ":")),
        }
        await results.insert(self._tx, result)

    def _skunks(self, verdict: Verdict) -> int:
        return sum(map(bool, ended(self._table).skunks)) if verdict is Verdict.WIN else 0

    def _listing(self, board: Board) -> Listing:
        return Listing(self._table.guild_id, board, self._season)
