"""One person's stats."""

from collections import Counter

from bot.services.daily.square import Totals
from bot.services.standings.entries import BestHand, Board, Streak
from bot.services.standings.stats import Stats
from bot.services.standings.verdicts import Verdict
from bot.ui.delivery.screen import GOLD, Picture, Screen
from bot.ui.pictures import line_chart
from bot.ui.pictures.drawing_thread import in_drawing_thread
from bot.ui.screens.standings.rows import cards_of, ordinal, shown
from bot.ui.screens.table.words import lines
from bot.ui.text import escape, plural


async def stats_screen(stats: Stats, name: str) -> Screen:
    season = stats.season
    title = f"## {escape(name)}" + (f" · season {stats.season_number}" if stats.season_number > 1 else "")
    rivals = [f"{escape(rival.name)} **{rival.wins}**–{rival.losses}" for rival in stats.rivals]
    return Screen(
        lines(title, _record(stats) if season.games else "No table games yet. `/cribbage start` opens one."),
        await _chart(season.ratings) if season.ratings else None,
        *(_averages(f"Averages, {form}", sums) for form, sums in season.figures.items()),
        _counting(sum(season.figures.values(), Counter())),
        lines("### Head to head", rivals) if rivals else "",
        _dailies(stats),
        f"### Practice squares\n{_totals(stats.practice)}" if stats.practice.games else "",
        accent=GOLD,
    )


def _record(stats: Stats) -> list[str]:
    season = stats.season
    records = (
        ("Rated games", season.rated),
        ("Unrated games", season.unrated),
        ("Five-card games", season.five_card),
        ("Matches", season.matches),
    )
    best = line.entry if (line := stats.lines.get(Board.HANDS)) else None
    return [
        _placed("Rating", stats, Board.RATING),
        *(
            f"{label}: **{record[Verdict.WIN]}** won, {record[Verdict.LOSS]} lost"
            + (f", {record[Verdict.VOID]} not counted" if record[Verdict.VOID] else "")
            for label, record in records
            if record.total()
        ),
        f"Skunks: **{season.skunks}** given, {season.skunked} taken",
        f"Best hand: **{best.points}**\n-# {cards_of(best)}" if isinstance(best, BestHand) else "",
    ]


def _placed(label: str, stats: Stats, board: Board) -> str:
    line = stats.lines.get(board)
    return f"{label}: {shown(line.entry)} · {ordinal(line.place)}" if line else ""


async def _chart(ratings: list[int]) -> Picture:
    games = len(ratings) - 1
    ticks = tuple((game, str(game)) for game in sorted({0, games // 2, games}))
    png = await in_drawing_thread(line_chart, tuple(ratings), "Rating", ticks=ticks, x_label="Rated games")
    return Picture(
        png,
        f"Rating over {plural(games, 'game')}: from {ratings[0]} to {ratings[-1]}, "
        f"lowest {min(ratings)}, highest {max(ratings)}.",
    )


def _averages(title: str, sums: Counter[str]) -> str:
    rows = []
    for part in ("hand", "crib", "pegging"):
        roles = [
            f"**{sums[f'{role}_{part}'] / times:.1f}**{f' as {role}' * (part != 'crib')}"
            for role in ("dealer", "pone")
            if (times := sums[f"{role}_{part}_times"])
        ]
        rows += [f"{part.title()}: {', '.join(roles)}"] if roles else []
    return lines(f"### {title}", rows) if rows else ""


def _counting(sums: Counter[str]) -> str:
    if not sums["counts"]:
        return ""
    taken, lost = sums["muggins_taken"], sums["muggins_lost"]
    return lines(
        "### Counting",
        f"**{sums['counts_right'] / sums['counts']:.0%}** right of {plural(sums['counts'], 'hand')}, "
        f"{plural(sums['points_missed'], 'point')} missed",
        f"Muggins: **{plural(taken, 'point')}** taken, {lost} lost" if taken or lost else "",
    )


def _dailies(stats: Stats) -> str:
    if not stats.dailies.games:
        return "No dailies yet. `/cribbage daily` plays today's."
    line = stats.lines.get(Board.STREAKS)
    streak = line.entry.days if line and isinstance(line.entry, Streak) else 0
    return lines(
        "### Dailies",
        _totals(stats.dailies),
        f"Latest: {' · '.join(map(str, stats.recent_dailies))}",
        f"Streak: **{plural(streak, 'day')}** · best {stats.longest_streak}",
        _placed("Month", stats, Board.MONTH),
    )


def _totals(totals: Totals) -> str:
    average = totals.points / totals.games
    return f"Won **{totals.wins}** of {totals.games} · average **{average:.1f}** · best **{totals.best}**"
