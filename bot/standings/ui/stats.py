"""One person's stats, a page at a time."""

from collections import Counter

from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import GOLD, Button, Picture, Screen
from bot.pictures import line_chart
from bot.pictures.drawing_thread import in_drawing_thread
from bot.runtime.places import OPEN_CLUB
from bot.runtime.text import lines, ordinal, plural
from bot.standings.boards import BoardRow
from bot.standings.entries import (
    POOLS,
    QUALIFYING_DAYS,
    QUALIFYING_OPPONENTS,
    BestHand,
    Board,
    ClubSeason,
    Month,
)
from bot.standings.stats import ALL_TIME, Stats
from bot.standings.ui.boards import pool_title
from bot.standings.ui.rows import cards_of, figures, short
from bot.standings.verdicts import Verdict

# Buttons name a page by its position here, so new ones go last.
PAGES = ("Games", "Averages", "Head to head", "Dailies", "Chart")
# With more lines than this, the first page has no room for the chart.
_LINES_ABOVE_CHART = 12


async def stats_screen(
    stats: Stats,
    name: str,
    dailies: str,
    page: int = 0,
    *,
    in_open_club: bool = False,
    against_computer: str = "",
) -> Screen:
    """A page with nothing on it has no button. `in_open_club` adds one to the person's stats there."""
    season = stats.season
    games = lines(against_computer, _games(stats))
    apart = bool(season.ratings) and len(games.splitlines()) > _LINES_ABOVE_CHART
    chart = placed("Rating", stats.lines.get(Board.RATING)) or "Rating" if apart else ""
    texts = [games, _all_averages(stats), _head_to_head(stats), dailies, chart]
    page = page if page < len(texts) and texts[page] else 0

    def turn(label: str, to: int, number: int) -> Button:
        span = {} if number == ALL_TIME else {"season": number}
        span |= {"open": 1} if stats.guild_id == OPEN_CLUB else {}
        return Button(label, ButtonId.of("stats-of", user=stats.user_id, page=to, **span))

    number = stats.season_number
    tabs = [turn(PAGES[to], to, number) for to, text in enumerate(texts) if text and to != page]
    progress = ButtonId.of("progress", user=stats.user_id, arg=max(number, 0) if stats.guild_id else 0)
    tabs += [] if stats.guild_id == OPEN_CLUB else [Button("Progress", progress)]
    tabs += [Button("Open club", ButtonId.of("stats-of", open=1))] if in_open_club else []
    others = [stats.latest_season] if number == ALL_TIME else [number - 1, number + 1]
    tabs += [turn(f"Season {other}", 0, other) for other in others if 1 <= other <= stats.latest_season]
    if number != ALL_TIME and stats.latest_season > 1:
        tabs.append(turn("All time", 0, ALL_TIME))
    return Screen(
        lines(f"### {short(name)}{_scope(stats)}", texts[page]),
        await _chart(season.ratings)
        if season.ratings and PAGES[page] == ("Chart" if apart else "Games")
        else None,
        "" if stats.guild_id else "-# Games in a server are in your stats there.",
        *button_rows(tabs),
        accent=GOLD,
    )


def _scope(stats: Stats) -> str:
    if not stats.guild_id:
        return " · private games"
    if stats.guild_id == OPEN_CLUB:
        return " · open club"
    if stats.season_number == ALL_TIME:
        return " · all time"
    return f" · season {stats.season_number}" if stats.latest_season > 1 else ""


def _games(stats: Stats) -> str:
    season = stats.season
    if not season.games and Board.CLUB not in stats.lines:
        if stats.guild_id == OPEN_CLUB:
            return "No open club games yet. `/cribbage find` looks for one."
        ended = 0 < stats.season_number < stats.latest_season
        return (
            "No table games in this season." if ended else "No table games yet. `/cribbage start` opens one."
        )
    counts = (
        ("Rated games", season.rated),
        ("Unrated games" if stats.guild_id else "Games", season.unrated),
        ("Five-card games", season.five_card),
        ("On real boards", season.reported),
        ("Matches", season.matches),
    )
    best = line.entry if (line := stats.lines.get(Board.HANDS)) else season.best
    return lines(
        placed("Rating", stats.lines.get(Board.RATING)),
        [f"{label}: {_won_and_lost(games)}" for label, games in counts if games.total()],
        [_pool(stats, pool) for pool in POOLS if pool in season.pools],
        f"Skunks: **{season.skunks}** given, {season.skunked} taken",
        _club(stats.lines.get(Board.CLUB)),
        f"Best hand: **{plural(best.points, 'point')}**\n-# {cards_of(best)}"
        if isinstance(best, BestHand)
        else "",
    )


def _won_and_lost(games: Counter[str]) -> str:
    uncounted = f", {games[Verdict.VOID]} not counted" if games[Verdict.VOID] else ""
    return f"**{games[Verdict.WIN]}** won, {games[Verdict.LOSS]} lost{uncounted}"


def _pool(stats: Stats, pool: str) -> str:
    games = f"{pool_title(pool)}: {_won_and_lost(stats.season.pools[pool])}"
    line = stats.ratings.get(pool)
    return f"{games}\n-# Rating {figures(line.entry)[0]} · {ordinal(line.place)} place" if line else games


def _club(line: BoardRow | None) -> str:
    if line is None or not isinstance(club := line.entry, ClubSeason):
        return ""
    return lines(
        placed("Club points", line),
        f"Titles: **{club.titles}** · grand slams: **{club.slams}**",
    )


def placed(label: str, line: BoardRow | None) -> str:
    if line is None:
        return ""
    main, lesser = figures(line.entry)
    if isinstance(line.entry, Month):
        main, lesser = _against_par(line.entry)
    place = (
        f"{ordinal(line.place)} place" if line.ranked else f"no place until {QUALIFYING_OPPONENTS} opponents"
    )
    return lines(f"{label}: {main} · {place}", lesser and f"-# {lesser}")


def _against_par(month: Month) -> tuple[str, str]:
    side = "under" if month.average < 0 else "over"
    unsettled = f". Settled after {QUALIFYING_DAYS}" if month.provisional else ""
    return (
        f"**{abs(month.average):.1f}** points a day {side} par",
        f"{plural(month.days, 'day')} played{unsettled}",
    )


def _all_averages(stats: Stats) -> str:
    by_form = stats.season.figures
    return lines(
        [_averages(f"Average points, {form}", sums) for form, sums in by_form.items()],
        _counting(sum(by_form.values(), Counter())),
    )


def _head_to_head(stats: Stats) -> str:
    rivals = [
        f"**{rival.wins}** won, {rival.losses} lost against {short(rival.name)}" for rival in stats.rivals
    ]
    return lines("**Head to head**", rivals, "-# At tables of every size.") if rivals else ""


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
        roles = []
        for role in ("dealer", "pone"):
            if times := sums[f"{role}_{part}_times"]:
                average = f"**{sums[f'{role}_{part}'] / times:.1f}**"
                roles.append(average if part == "crib" else f"{average} as {role}")
        if roles:
            rows.append(f"{part.title()}: {', '.join(roles)}")
    return lines(f"**{title}**", rows) if rows else ""


def _counting(sums: Counter[str]) -> str:
    if not sums["counts"]:
        return ""
    taken, lost = sums["muggins_taken"], sums["muggins_lost"]
    return lines(
        "**Counting**",
        f"**{sums['counts_right'] / sums['counts']:.0%}** right of {plural(sums['counts'], 'hand')}, "
        f"{plural(sums['points_missed'], 'point')} missed",
        f"Muggins: **{plural(taken, 'point')}** taken, {lost} lost" if taken or lost else "",
    )
