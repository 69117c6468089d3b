"""What must hold of a server after every step, worked out again from its stored results."""

import json
from collections import Counter, defaultdict

import pytest

from bot.events.formats import bracket, cards
from bot.events.formats.knockout import matches
from bot.events.formats.night import Night
from bot.events.model import Basis, EventKind, FixtureState, Stage
from bot.standings.forfeits import Forfeits
from bot.standings.result import from_rows
from bot.standings.tally import Tally
from db.standings.results import of_game
from tests.events.simulating import step, win

TABLES = (
    "events",
    "event_entrants",
    "event_fixtures",
    "event_corrections",
    "results",
    "reports",
    "corrections",
)
ALSO = ("ratings", "standings", "players", "event_cards", "games")


async def dump(db):
    return {name: [tuple(row) for row in await db.fetch(f"SELECT * FROM {name}")] for name in TABLES + ALSO}


async def standing_results(db):
    games = await db.fetch("SELECT DISTINCT game_id FROM results WHERE NOT voided ORDER BY game_id")
    return from_rows([row for (game_id,) in games for row in await of_game(db, game_id)])


def one_result_a_fixture(events, results):
    """And it is the one that the event shows."""
    by_fixture = defaultdict(list)
    for result in results:
        by_fixture[result.event].append(result)
    for event in events.values():
        for fixture in event.fixtures:
            found = by_fixture[event.id, fixture.number]
            assert len(found) <= 1, "a game counts twice"
            done = fixture.state is FixtureState.DONE
            assert not found or (done and found[0].game_id == fixture.game_id), (
                "a result that is not shown stands"
            )
            if done and fixture.second and fixture.score.basis in (Basis.PLAYED, Basis.REPORTED):
                assert found, "a game that is shown has no result"
                assert found[0].scores == fixture.score.points
                assert not (found[0].rated and fixture.report.unconfirmed)


def tables_are_their_fixtures(event, tables):
    dealt = set() if event.plan.real_boards else {one.number for one in event.under_way}
    assert set(tables) == dealt, "the tables in play are not the games under way"
    assert set(Counter(side for one in event.under_way for side in one.sides if side).values()) <= {1}


def recounted_cards(event):
    """Game points, wins, spread and games, by the club's rules."""
    found = defaultdict(lambda: [0, 0, 0, 0])
    for fixture in (one for one in event.fixtures if one.state is FixtureState.DONE):
        score = fixture.score
        for at, side in enumerate(fixture.sides[: 1 if fixture.extra else 2]):
            lead = score.points[at] - score.points[1 - at]
            if score.basis is Basis.FORFEIT:
                reported_skunk = score.points[at] == 121 and score.points[1 - at] <= 90
                points, spread = (
                    (3 if reported_skunk else 2, max(10, lead))
                    if score.winner == at
                    else (0, -max(10, -lead if score.winner is not None else 0))
                )
            else:
                points, spread = (3 if score.points[1 - at] <= 90 else 2) * (lead > 0), lead
            found[side] = [a + b for a, b in zip(found[side], (points, points > 0, spread, 1), strict=True)]
    return {side: tuple(card) for side, card in found.items()}


def recounted_champion(event):
    """Also checks that every game which stands is one that the bracket leads to."""
    seeds = {one.seed: event.side_of(one) for one in event.entrants if one.seed}
    left = [seeds.get(seed) for match in bracket.first_round(len(seeds)) for seed in match]
    unused, number = {one.number for one in event.fixtures if one.state is FixtureState.DONE}, 0
    while len(left) > 1:
        number, pairs, left = number + 1, zip(left[::2], left[1::2], strict=True), []
        for sides in pairs:
            winner, wins = sides[0] if number == 1 and sides[1] is None else None, Counter()
            for one in event.fixtures:
                if not winner and (one.round, one.sides, one.state) == (number, sides, FixtureState.DONE):
                    unused.remove(one.number)
                    if one.score.winner is not None:
                        wins[side := sides[one.score.winner]] += 1
                        decides = one.score.basis is Basis.WALKOVER or 2 * wins[side] > event.plan.games
                        winner = side if decides else None
            left.append(winner)
    assert not unused, "a game stands that the bracket does not lead to"
    return left[0]


def follows_from_its_results(event, events, honours):
    """`honours` are the club's rows for the event."""
    assert event.stage is Stage.FINISHED or not honours
    titles = {row["entrant"] for row in honours if row["title"]}
    if event.stage is Stage.ENTRY and event.plan.night_id:
        _qualifiers_follow(event, events[event.plan.night_id])
    elif event.plan.kind is EventKind.NIGHT:
        counted = recounted_cards(event)
        assert {side: card for side, card in cards.cards(event).items() if card.played} == counted
        assert all(card[3] <= event.plan.games for card in counted.values())
        for row in honours:
            assert (row["points"], row["won"], row["spread"]) == counted[row["entrant"]][:3]
        assert all(counted[side][:3] == max(card[:3] for card in counted.values()) for side in titles)
    elif event.plan.kind is EventKind.KNOCKOUT and event.fixtures:
        champion = recounted_champion(event)
        assert champion == matches(event)[-1][0].winner
        assert bool(champion) == (event.stage is Stage.FINISHED), (
            "a knockout is finished with no champion, or the reverse"
        )
        assert titles <= {one.number for one in event.members(champion)}
        if champion in cards.have_played(event) and event.entrant(champion).user_id:
            assert titles


def can_be_ended(event):
    """By results alone, and without calling it off."""
    clock = 10**12
    if event.stage is Stage.RUNNING:
        assert event.under_way or event.due_on is not None, "an event is stuck"
    for _ in range(100):
        if event.stage is not Stage.RUNNING:
            return
        for fixture in event.under_way:
            event = win(event, fixture, clock=clock)
        event = step(event, clock := max(clock, event.due_on or 0))
    pytest.fail("an event never ends")


async def ratings_are_recounted(db, events, results):
    """As for a club that entered each game's true result when it first ended."""
    # A game that was reported by itself, and only later entered in its event, ended when it was reported.
    sql = "SELECT position, ended_at FROM results WHERE voided AND event_id IS NULL"
    reported_first = {tuple(row) for row in await db.fetch(sql)}

    def first_ended(result):
        if (result.position, result.ended_at) in reported_first:
            return result.ended_at, result.position
        fixture = result.event and events[result.event.event_id].fixture(result.event.number)
        return fixture.ended_at if fixture else result.ended_at, result.position

    erased = {row[0] for row in await db.fetch("SELECT id FROM players WHERE erased_at IS NOT NULL")}
    for season in {result.season for result in results} | {
        row[0] for row in await db.fetch("SELECT season FROM ratings")
    }:
        tally, forfeits = Tally(), Forfeits()
        for result in sorted((result for result in results if result.season == season), key=first_ended):
            tally.add(forfeits.judged(result))
        stored = await db.fetch("SELECT player_id, mu, sigma, games FROM ratings WHERE season = ?", (season,))
        assert {row[0]: tuple(row[1:]) for row in stored} == {
            key.person_id: tuple(skill) for key, skill in tally.skills.items() if key.person_id not in erased
        }
        rows = await db.fetch(
            "SELECT * FROM standings WHERE board IN ('rating', 'wins', 'hands') AND period = ?", (season,)
        )
        assert {
            (row["board"], row["player_id"]): json.loads(row["detail"])
            for row in rows
            if row["player_id"] not in erased
        } == {
            (key.board, key.person_id): entry._asdict()
            for key, entry in tally.rows.items()
            if key.person_id not in erased and not key.partner_id
        }
    guests = "SELECT 1 FROM results JOIN people USING (player_id) WHERE rated AND NOT member"
    assert await db.fetch(guests) == [], "a guest's game is rated"


def _qualifiers_follow(knockout, night):
    places = {night.entrant(side).person_id: place for place, side, _ in Night().placings(night)}
    seeded = [one.person_id for one in sorted(knockout.present, key=lambda one: one.seed or 0) if one.seed]
    gone = {one.person_id for one in knockout.entrants if one.withdrawn and not one.displaced}
    gone |= {one.person_id for one in night.entrants if one.removed or not (one.user_id or one.guest)}
    able = sorted(place for person_id, place in places.items() if person_id not in gone)
    wanted = able[: bracket.qualifiers(len(Night().placings(night)))]
    assert [places.get(user_id) for user_id in seeded] == wanted, "the qualifiers are not the night's best"
