from collections import defaultdict
from dataclasses import replace

import pytest

from bot.ai import Level
from bot.players.people import Person
from bot.rules.events import Shown
from bot.runtime.errors import Refused
from bot.standings.entries import Board, WinsAndLosses
from bot.standings.figures import best_hand
from bot.standings.rating import Skill, after_game
from bot.tables import seating
from bot.tables.model import Presence
from bot.tables.policy import CONVERSATION
from db import StorageError
from tests.harness.league import GUILD


def ranked(merits):
    """Each key's place, where ties share one."""
    return {key: 1 + sum(other > merit for other in merits.values()) for key, merit in merits.items()}


async def test_each_board_equals_a_recount_from_the_stored_games(league):
    games = 70
    for _ in range(games):
        players, teams = league.chance.choice([(2, False), (3, False), (4, True), (4, True), (4, False)])
        await league.game(*league.chance.sample(range(1, 17), players), teams=teams, target=61)

    records = {Board.WINS: defaultdict(lambda: [0, 0, 0]), Board.PAIRS: defaultdict(lambda: [0, 0, 0])}
    hands, skills = defaultdict(int), defaultdict(Skill)
    for game_id in range(1, games + 1):
        table = await league.services.tables.store.load(game_id)
        rules, scores = table.rules, table.game.scores
        sides = [[table.seat(s).user_id for s in rules.seats_of(side)] for side in range(rules.sides)]
        winner, before = scores.index(61), [[skills[(user,)] for user in side] for side in sides]
        for side, users in enumerate(sides):
            won = side == winner
            keys = [(Board.WINS, (user,)) for user in users]
            for board, key in keys + [(Board.PAIRS, tuple(sorted(users)))] * rules.partners:
                records[board][key][not won] += 1
                records[board][key][2] += won * sum(score <= 30 for score in scores)
            rivals = before[:side] + before[side + 1 :] if won else [before[winner]]
            for member, user in enumerate(users):
                skills[(user,)] = after_game(before[side], member, rivals, won=won)
        for shown in (event for event in table.game.events if isinstance(event, Shown)):
            key = (table.seat(shown.seat).user_id,)
            hands[key] = max(hands[key], shown.score.total)

    expected = {
        **{
            board: {key: (r[0], r[2], tuple(r)) for key, r in rows.items()} for board, rows in records.items()
        },
        Board.HANDS: {key: (points, (points,)) for key, points in hands.items()},
        Board.RATING: {key: (s.games >= 10, s.rating, (s.rating, s.games)) for key, s in skills.items()},
    }
    for board, rows in expected.items():
        lines = await league.lines(board)
        places = ranked({key: row[:-1] for key, row in rows.items()})
        assert [line.place for line in lines] == sorted(places.values())
        assert len(lines) > 10
        for line in lines:
            figures = rows[line.user_ids][-1]
            assert (line.place, line.entry[: len(figures)]) == (places[line.user_ids], figures)
            own = (
                await league.services.standings.boards.leaderboard(GUILD, board, line.user_ids[-1])
            ).page.own
            assert own.place == min(place for key, place in places.items() if line.user_ids[-1] in key)


async def test_games_with_a_computer_or_hints_are_unrated_and_a_stopped_game_counts_for_nobody(league):
    await league.game(1, Level.EASY, target=61)
    await league.game(1, 2, target=61, hints=True)
    await league.game(1, 2, stop=lambda game: game.deal == 3, then=lambda t: seating.close(t, "Stopped."))
    assert await league.lines(Board.WINS) == await league.lines(Board.RATING) == []
    season = (await league.services.standings.boards.stats(GUILD, 1, 1)).season
    assert (season.rated.total(), season.unrated.total()) == (0, 2)


async def test_resigning_always_costs_but_pays_the_same_opponent_once(league):
    for _ in range(5):
        last = await league.resigned(1, 2)
    assert await league.entries() == {1: WinsAndLosses(1, 0, 0), 2: WinsAndLosses(0, 5, 0)}
    ((seat, (before, after)),) = (await league.services.standings.boards.rating_changes(last.id)).items()
    assert (seat, after < before) == (1, True)
    league.now += 40 * 86400
    await league.resigned(1, 2)
    await league.resigned(1, 3)
    assert (await league.entries())[1].wins == 2


async def test_a_forfeit_past_halfway_pays_once_a_day(league):
    await league.resigned(1, 2, at=61)
    await league.resigned(1, 2, at=61)
    assert (await league.entries())[1].wins == 1
    league.now += 86400
    await league.resigned(1, 2, at=61)
    assert (await league.entries())[1].wins == 2


async def test_a_forfeit_that_was_voided_does_not_stop_the_next_from_paying(league):
    await league.void((await league.resigned(1, 2)).id)
    await league.resigned(1, 2)
    assert (await league.entries())[1].wins == 1


async def test_being_forgotten_does_not_make_the_same_opponent_pay_again(league):
    await league.resigned(1, 2)
    await league.services.privacy.forget(2)
    await league.resigned(1, 2)
    assert (await league.entries())[1].wins == 1


async def test_a_forgotten_opponent_costs_the_winner_no_forfeit_from_someone_who_was_there_before(league):
    await league.resigned(4, 3)
    await league.resigned(1, 2)
    await league.services.privacy.forget(2)
    await league.resigned(1, 3)
    assert (await league.entries())[1].wins == 2


async def test_a_game_that_both_abandon_is_a_loss_for_both(league):
    await league.game(1, 2, stop=lambda game: game.deal == 1, then=seating.abandon)
    assert await league.entries() == {1: WinsAndLosses(0, 1, 0), 2: WinsAndLosses(0, 1, 0)}
    assert all(entry.rating < 1500 for entry in (await league.entries(Board.RATING)).values())


@pytest.mark.parametrize(
    ("change", "record"),
    [
        ({"presence": Presence.AWAY}, None),
        ({"covered": 20}, None),
        ({"presence": Presence.QUIT}, WinsAndLosses(0, 1)),
    ],
)
async def test_nobody_gains_from_a_game_that_the_computer_won_for_them(league, change, record):
    def hand_over(table):
        winner = table.game.result.winner
        return table.with_seat(winner, replace(table.seat(winner), **change))

    table = await league.game(1, 2, 3, target=61, then=hand_over)
    winner = table.seat(table.game.result.winner).user_id
    assert (await league.entries()).get(winner) == record
    assert all(entry.rating < 1500 for entry in (await league.entries(Board.RATING)).values())


async def test_a_result_is_saved_with_the_winning_move_or_not_at_all(league):
    async def full_disk(tx, table):
        raise StorageError("the disk is full")

    league.services.tables.store.on_finish.append(full_disk)
    with pytest.raises(StorageError):
        await league.resigned(1, 2)
    assert await league.entries() == {}


async def test_a_partnership_outlives_one_forgotten_partner_and_not_both(league):
    await league.game(1, 2, 3, 4, target=61)
    for user_id in (1, 4):
        await league.services.privacy.forget(user_id)
    assert {line.names for line in await league.lines(Board.PAIRS)} == {
        ("Former player", "P3"),
        ("Former player", "P2"),
    }
    for user_id in (2, 3):
        await league.services.privacy.forget(user_id)
    assert await league.services.db.fetch("SELECT 1 FROM standings UNION SELECT 1 FROM ties") == []


async def test_stats_keep_five_card_apart_and_count_a_match_once(league):
    first = await league.game(1, 2, variant="five-card", best_of=3)

    def second_of_match(table):
        return replace(table, setup=replace(table.setup, earlier=table.outcomes))

    second = await league.game(1, 2, target=61, best_of=3, then=second_of_match)
    season = (await league.services.standings.boards.stats(GUILD, 1, 1)).season
    assert season.five_card == {"loss" if first.game.result.winner else "win": 1}
    assert season.matches == {"loss" if second.game.result.winner else "win": 1}
    assert list(season.figures) == ["five-card", "two players"]
    assert len(season.ratings) == 3


@pytest.mark.parametrize(("variant", "players"), [("lowball", (1, 2)), ("captains", (1, 2, 3))])
async def test_lowball_and_captains_are_rated_apart(league, variant, players):
    await league.reported(1, 2)
    standard = await league.entries(Board.RATING)
    table = await league.game(*players, variant=variant)
    assert await league.entries(Board.RATING) == standard
    assert await league.entries() == {1: WinsAndLosses(1), 2: WinsAndLosses(0, 1)}
    assert await league.lines(Board.PAIRS) == []
    # Equal players stake the same, even one against two, and in lowball the one who pegs out loses.
    moves = {
        user: entry.rating - 1500
        for user, entry in (await league.entries(Board.RATING, pool=variant)).items()
    }
    stake, out = abs(moves[1]), table.rules.pegged_out(table.game.scores)
    assert 5 < stake < 12
    for seat, user in enumerate(players):
        won = (table.rules.side_of(seat) == out) != (variant == "lowball")
        assert moves[user] == (stake if won else -stake)
    stats = await league.services.standings.boards.stats(GUILD, 1, 1)
    assert (stats.season.pools[variant].total(), stats.season.rated.total()) == (1, 1)
    assert (stats.ratings.keys(), len(stats.season.ratings)) == ({"standard", variant}, 2)


async def test_a_lowball_forfeit_is_judged_by_how_near_the_loser_was_to_pegging_out(league):
    await league.resigned(1, 2)
    await league.game(
        1, 2, variant="lowball", stop=lambda game: game.scores[1] > 92, then=lambda t: seating.resign(t, 2)
    )
    assert (await league.entries(pool="lowball"))[1].wins == 1


async def test_a_partner_who_resigns_the_deciding_game_is_not_credited_with_the_match(league):
    def decided_without_one_winner(table):
        table = replace(table, setup=replace(table.setup, earlier=table.outcomes))
        return table.with_presence(table.game.result.winner, Presence.QUIT)

    table = await league.game(1, 2, 3, 4, target=61, best_of=3, then=decided_without_one_winner)
    quitter, partner = (table.seat(seat).user_id for seat in table.rules.seats_of(table.result.winner))
    for user_id, verdict in ((quitter, "loss"), (partner, "win")):
        assert (await league.services.standings.boards.stats(GUILD, user_id, 0)).season.matches == {
            verdict: 1
        }


async def test_a_private_game_is_in_its_players_private_stats_and_on_no_board(league):
    table = await league.game(1, 2, target=61, place=(CONVERSATION, 0))
    assert await league.services.db.fetch("SELECT 1 FROM standings UNION SELECT 1 FROM ratings") == []
    assert (await league.services.standings.boards.stats(GUILD, 1, 1)).season.games == 0
    private = await league.services.standings.boards.stats(0, 1, 1)
    assert (private.season.unrated.total(), private.rivals[0].name) == (1, "P2")
    assert private.season.best == best_hand(table.game, 0)
    with pytest.raises(Refused, match="nothing to export"):
        await league.services.standings.boards.export(GUILD)


async def test_sealed_cards_reach_no_board_and_no_stats(league):
    await league.game(1, Level.EASY, target=61, then=lambda table: replace(table, sealed=True))
    assert await league.lines(Board.HANDS) == []
    assert (await league.services.standings.boards.stats(GUILD, 1, 1)).season.games == 0


async def test_a_rating_says_how_many_different_people_it_was_earned_against(league):
    for _ in range(12):
        await league.reported(1, 2)
    await league.reported(3, 1, 4, 2)
    assert {user: entry[1:3] for user, entry in (await league.entries(Board.RATING)).items()} == {
        1: (13, 3),
        2: (13, 3),
        3: (1, 2),
        4: (1, 2),
    }


async def test_a_board_shows_the_name_last_used_and_a_name_alone_stores_nobody(league):
    names = league.services.standings.names
    await names.used(GUILD, Person(1, "Renamed in mid-game"))
    await names.used(GUILD, Person(3, "Never played"))
    await league.resigned(1, 2)
    await names.used(GUILD, Person(2, "Renamed since"))
    assert [line.names for line in await league.lines(Board.WINS)] == [
        ("Renamed in mid-game",),
        ("Renamed since",),
    ]
    await league.services.privacy.forget(2)
    await names.used(GUILD, Person(2, "Back to look"))
    assert [
        row[0]
        for row in await league.services.db.fetch(
            "SELECT user_id FROM players WHERE account_name IS NOT NULL"
        )
    ] == [1]
