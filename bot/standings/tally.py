"""What results add up to: skills, and the rows of the boards. A new result and a recount both come here."""

from collections import defaultdict
from typing import NamedTuple

from bot.runtime.places import OPEN_CLUB
from bot.standings.entries import QUALIFYING_OPPONENTS, BestHand, Board, Entry, Rating, WinsAndLosses
from bot.standings.rating import Skill, after_game
from bot.standings.result import UNKNOWN, Result, SeatResult, skunks_given
from bot.standings.verdicts import Verdict, rival_sides

# The boards that follow from results alone.
COUNTED = (Board.RATING, Board.WINS, Board.PAIRS, Board.HANDS)


class RowKey(NamedTuple):
    """A row of one season's boards. A partnership has its lower id first."""

    board: str
    person_id: int
    partner_id: int = 0


class SkillKey(NamedTuple):
    pool: str
    person_id: int


def row_key(board: Board, result: Result, player: SeatResult) -> RowKey | None:
    """The row of a board that a player's result may change, if there is one."""
    if not player.person_id:
        return None
    if board is not Board.PAIRS:
        return RowKey(board.in_pool(result.pool), player.person_id)
    pair = sorted(seat.person_id for seat in result.on_side(player.side) if seat.person_id)
    return RowKey(board, *pair) if result.rules.partners and len(pair) == 2 else None


def row_keys(result: Result) -> set[RowKey]:
    return {key for board in COUNTED for player in result.players if (key := row_key(board, result, player))}


def skill_keys(result: Result) -> set[SkillKey]:
    return {
        SkillKey(result.pool, player.person_id)
        for player in result.players
        if player.person_id and result.rated
    }


class Tally:
    """One season of one server, or as much of it as the next result needs."""

    def __init__(self) -> None:
        self.skills: dict[SkillKey, Skill] = {}
        self.opponents: defaultdict[SkillKey, set[int]] = defaultdict(set)
        self.rows: dict[RowKey, Entry] = {}

    def add(self, result: Result) -> dict[int, tuple[int, int]]:
        """Count the next result. Returns the rating before and after for each seat that it moves."""
        for player in result.players:
            self._add_hand(result, player)
        if not result.rated:
            return {}
        before = [Skill()] * result.rules.players
        for player in result.players:
            before[player.seat] = self.skills.get(SkillKey(result.pool, player.person_id or UNKNOWN), Skill())
        changes = {}
        for player in result.players:
            if player.person_id and player.verdict is not Verdict.VOID:
                changes[player.seat] = (before[player.seat].rating, self._rate(result, player, before))
                self._add_verdict(Board.WINS, result, player)
        for seat, *partners in map(result.on_side, {player.side for player in result.players}):
            # A partnership wins or loses only when both partners do.
            if partners and seat.verdict is partners[0].verdict is not Verdict.VOID:
                self._add_verdict(Board.PAIRS, result, seat)
        return changes

    def _rate(self, result: Result, player: SeatResult, before: list[Skill]) -> int:
        assert player.person_id
        rules, key = result.rules, SkillKey(result.pool, player.person_id)
        sides = [[before[number] for number in rules.seats_of(side)] for side in range(rules.sides)]
        rivals = [sides[side] for side in rival_sides(rules.sides, player.side, result.winner)]
        member = rules.seats_of(player.side).index(player.seat)
        skill = after_game(sides[player.side], member, rivals, won=player.verdict is Verdict.WIN)
        if player.change and any(seat.person_id == UNKNOWN for seat in result.players):
            # An opponent's skill has been erased, so the game cannot be rated again. Keep its stored change.
            skill = skill.moved_to(before[player.seat].rating + player.change[1] - player.change[0])
        self.skills[key] = skill
        met = self.opponents[key]
        met.update(
            seat.person_id
            for seat in result.players
            if seat.side != player.side and seat.person_id is not None
        )
        row = RowKey(Board.RATING.in_pool(result.pool), player.person_id)
        self.rows[row] = Rating(skill.rating, skill.games, len(met), self._is_ranked(result, player))
        return skill.rating

    def _add_verdict(self, board: Board, result: Result, player: SeatResult) -> None:
        if key := row_key(board, result, player):
            old, won = self.rows.get(key, WinsAndLosses()), player.verdict is Verdict.WIN
            assert isinstance(old, WinsAndLosses)
            skunks = old.skunks + skunks_given(result, player)
            self.rows[key] = WinsAndLosses(
                old.wins + won, old.losses + (not won), skunks, self._is_ranked(result, player)
            )

    def _is_ranked(self, result: Result, player: SeatResult) -> bool:
        met = self.opponents[SkillKey(result.pool, player.person_id or UNKNOWN)]
        return result.guild_id != OPEN_CLUB or len(met) >= QUALIFYING_OPPONENTS

    def _add_hand(self, result: Result, player: SeatResult) -> None:
        if player.hand and (key := row_key(Board.HANDS, result, player)):
            old = self.rows.get(key)
            if not isinstance(old, BestHand) or player.hand.points > old.points:
                self.rows[key] = player.hand
