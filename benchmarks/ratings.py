"""How well ratings and the month tell skill from luck: `python -m benchmarks.ratings`."""

import random
from math import exp, log
from statistics import correlation, mean, quantiles, stdev

from bot.ai.square import place_card
from bot.rules import PACK, Card, score_square
from bot.rules.square import CELLS, EMPTY_GRID, legal_cells, place
from bot.standings.entries import QUALIFYING_DAYS, WORST_MARGIN, Month
from bot.standings.rating import BETA, Skill, after_game

PAIRS, CLUBS, MEMBERS, CLUB_GAMES = 300, 20, 12, 600
# The spread of a club's skill in log odds: a player one deviation above another wins 56% of their games.
CLUB_SPREAD = 0.24
# How often each of the month's players puts a card anywhere, and how often they turn up.
CARELESSNESS, ATTENDANCE = (0, 0.05, 0.1, 0.15, 0.2, 0.3), (0.3, 0.6, 1)
DEALS, MONTHS = 200, 300


def _play(one: Skill, other: Skill, *, won: bool, beta: float = BETA) -> tuple[Skill, Skill]:
    return (
        after_game([one], 0, [[other]], won=won, beta=beta),
        after_game([other], 0, [[one]], won=not won, beta=beta),
    )


def two_players(chance: random.Random) -> None:
    print(f"Two players, {PAIRS} runs: the first one's lead")
    for winning in (0.5, 0.55, 0.6):
        leads: dict[int, list[int]] = {20: [], 100: [], 300: []}
        for _ in range(PAIRS):
            one = other = Skill()
            for game in range(1, max(leads) + 1):
                one, other = _play(one, other, won=chance.random() < winning)
                leads.get(game, []).append(one.rating - other.rating)
        for games, found in leads.items():
            low, *_, high = quantiles(found, n=20)
            print(
                f"  wins {winning:.0%}, {games} games: mean {mean(found):+.0f}, "
                f"9 in 10 from {low:+.0f} to {high:+.0f}, ahead in {mean(lead > 0 for lead in found):.0%}"
            )


def fit_beta() -> None:
    print(
        f"{CLUBS} clubs of {MEMBERS}, {CLUB_GAMES} games each: log loss of the forecasts (a coin's: 0.6931)"
    )
    for beta in (25 / 6, 12, 18, BETA, 35, 50, 80):
        chance, losses = random.Random(1), []
        for _ in range(CLUBS):
            true, skills = [chance.gauss(0, CLUB_SPREAD) for _ in range(MEMBERS)], [Skill()] * MEMBERS
            for _ in range(CLUB_GAMES):
                a, b = chance.sample(range(MEMBERS), 2)
                winning = 1 / (1 + exp(true[b] - true[a]))
                spread = (skills[a].sigma ** 2 + skills[b].sigma ** 2 + 2 * beta**2) ** 0.5
                forecast = 1 / (1 + exp((skills[b].mu - skills[a].mu) / spread))
                losses.append(-winning * log(forecast) - (1 - winning) * log(1 - forecast))
                skills[a], skills[b] = _play(skills[a], skills[b], won=chance.random() < winning, beta=beta)
        print(f"  beta {beta:.0f}: {mean(losses):.4f}")


def _square(deal: list[Card], carelessness: float, chance: random.Random) -> int:
    grid = EMPTY_GRID
    for card in deal[:CELLS]:
        careless = chance.random() < carelessness
        grid = place(grid, card, chance.choice(legal_cells(grid)) if careless else place_card(grid, card))
    return score_square([card for card in grid if card], deal[CELLS]).total


def the_month(chance: random.Random) -> None:
    """Real deals, played by the computer with more or fewer careless placements."""
    deals = [chance.sample(PACK, CELLS + 1) for _ in range(DEALS)]
    par = [_square(deal, 0, chance) for deal in deals]
    scores = {care: [_square(deal, care, chance) for deal in deals] for care in CARELESSNESS[1:]}
    print(f"The month, from {DEALS} deals: par swings by {stdev(par):.1f}")
    for care, found in scores.items():
        margins = [score - mark for score, mark in zip(found, par, strict=True)]
        print(
            f"  {care:.0%} careless: {mean(found):.1f} ±{stdev(found):.1f}, against par ±{stdev(margins):.1f}"
        )
    skill, measures = [], {"total score": [], "average score": [], "average against par": []}
    for _ in range(MONTHS):
        month = chance.sample(range(DEALS), 30)
        for found in scores.values():
            for attendance in ATTENDANCE:
                days = [day for day in month if chance.random() < attendance]
                if len(days) >= QUALIFYING_DAYS:
                    skill.append(mean(found))
                    margin = sum(max(found[day] - par[day], WORST_MARGIN) for day in days)
                    measures["total score"].append(sum(found[day] for day in days))
                    measures["average score"].append(mean(found[day] for day in days))
                    measures["average against par"].append(Month(margin, len(days)).average)
    for name, values in measures.items():
        print(f"  {name}: correlation with skill {correlation(skill, values):.2f}")


if __name__ == "__main__":
    two_players(random.Random(1))
    fit_beta()
    the_month(random.Random(1))
