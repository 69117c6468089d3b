"""A page of a leaderboard, with the way to every other."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import GOLD, Button, Buttons, Screen
from bot.rules.variants import DEFINITIONS
from bot.runtime.places import OPEN_CLUB
from bot.runtime.text import cut, day_name, lines, moment
from bot.standings.entries import POOLS, QUALIFYING_DAYS, QUALIFYING_OPPONENTS, WORST_MARGIN, Board, Period
from bot.standings.rating import PROVISIONAL_GAMES
from bot.standings.service import Leaderboard
from bot.standings.ui.rows import page_rows

BOARDS = tuple(Board)
# A button's `arg` is the board's position, plus this for each step down the list of pools.
POOL_STEP = 100
# As many rows of two lines as fit a phone, with the reader's own.
SCREEN_ROWS = 9


class _Wording(NamedTuple):
    title: str
    note: str
    empty: str


_NO_GAMES = "No rated game has finished yet. Start one against a person with `/cribbage start`."
_WORDING = {
    Board.RATING: _Wording(
        "Skill rating", f"Games between people. A rating has a ? until {PROVISIONAL_GAMES} games.", _NO_GAMES
    ),
    Board.WINS: _Wording("Wins and skunks", "Wins–losses in rated games. Skunks break ties.", _NO_GAMES),
    Board.PAIRS: _Wording(
        "Partnerships",
        "Wins–losses in rated games of pairs. Skunks break ties.",
        "No pairs have finished a rated game yet. Try `/cribbage start players:4`.",
    ),
    Board.HANDS: _Wording(
        "Best hands",
        "Each player's best hand or crib, with its starter.",
        "No hands yet. They are entered when a game from `/cribbage start` ends.",
    ),
    Board.DAILY: _Wording(
        "Daily Square", "", "Nobody has finished yet. Be the first with `/cribbage daily`."
    ),
    Board.MONTH: _Wording(
        "Dailies",
        f"Points a day against the computer's par, with a ? until {QUALIFYING_DAYS} days. "
        f"Unfinished is −{-WORST_MARGIN}.",
        "Nobody has finished a daily this month. Be the first with `/cribbage daily`.",
    ),
    Board.STREAKS: _Wording(
        "Daily streaks",
        "Days running with a finished daily.",
        "Nobody has a streak going. Start one with `/cribbage daily`.",
    ),
    Board.CLUB: _Wording(
        "Club points",
        "A card of 12 game points or more in nine games earns that many club points.",
        "No club night has ended yet. An organiser starts one with `/cribbage-event create`.",
    ),
    Board.DISCARD: _Wording(
        "Daily discard",
        "Right throws. Ties go to whoever lost least.",
        "Nobody has thrown this month. Be the first with `/cribbage daily puzzle:discard`.",
    ),
}


def pool_title(pool: str) -> str:
    return next(variant.title for variant in DEFINITIONS.values() if variant.pool == pool)


def board_button(label: str, board: Board, period: int = 0, *, scope: int = 0) -> Button:
    """Opens a board in a message of its own. `period` is a day's id or a month, for a board that has them.

    `scope` is `OPEN_CLUB` or a server's id. With none, the board is that of wherever the button is pressed.
    """
    button = ButtonId("leaders-of" if period else "leaders", period, arg=BOARDS.index(board))
    return Button(label, _in_scope(button, scope))


def servers_screen(servers: Mapping[int, str]) -> Screen:
    """Ask someone outside their servers whose boards to show. `servers` has the names, by id."""
    buttons = [
        board_button(cut(name, 30), Board.RATING, scope=guild_id) for guild_id, name in servers.items()
    ]
    said = "### Which server's boards?" if servers else "I know of no server that you and I are both in."
    return Screen(said, *button_rows(buttons), accent=GOLD, secret=True)


def board_screen(found: Leaderboard, *, public: bool = False) -> Screen:
    """A `public` board has the row of whoever asked for it, but calls nobody "you"."""
    page, wording = found.page, _WORDING[found.board]
    elsewhere = [page.own] if page.own and page.own not in page.lines else []
    rows = page_rows([*page.lines, *elsewhere], None if public else page.own)
    if elsewhere:
        own = rows.pop()
        rows = [own, "⋯", *rows] if elsewhere[0].place < page.lines[-1].place else [*rows, "⋯", own]
    elif page.lines and not page.own and not public:
        rows.append("-# You are not on this board.")
    paged = page.pages > 1
    alike = [
        board
        for board in _boards(found)
        if board is not found.board and board.seasonal == found.board.seasonal
    ]
    tabs = [
        Button(other.title(), _tab(found, other, found.pool if other.pooled else POOLS[0]))
        for other in alike[:2]
    ]
    if found.board is Board.CLUB and rows and not found.away:
        tabs = [Button("Season table", ButtonId.of("club-season", season=found.season))]
    more = Button("More…", _tab(found, found.board, POOLS[0])._replace(action="leaders-menu"))
    where = f"Page {page.number + 1} of {page.pages}. " if paged else ""
    return Screen(
        lines(f"### {_title(found)}", rows or _empty(found, wording)),
        f"-# {where}{_note(found, wording)}" if rows else "",
        *button_rows(
            [*(_paging(found, find=public or bool(elsewhere)) if paged else ()), *_other_periods(found)]
        ),
        Buttons(*tabs, more),
        accent=GOLD,
    )


def menu_screen(found: Leaderboard) -> Screen:
    """The way to every board of a season, to the seasons either side, and to the list of corrections."""
    pools = [Button(pool_title(pool), _tab(found, Board.RATING, pool)) for pool in found.pools]
    others = [
        Button(f"Season {number}", _tab(found, Board.RATING, POOLS[0], number))
        for number in (found.season - 1, found.season + 1)
        if 1 <= number <= found.latest_season
    ]
    if found.corrected and not found.away:
        others.append(Button("Corrections", ButtonId("corrections")))
    return Screen(
        f"### Leaderboards · season {found.season}" if found.latest_season > 1 else "### Leaderboards",
        *button_rows([Button(board.title(), _tab(found, board, POOLS[0])) for board in _boards(found)]),
        "-# Rated apart" if pools else "",
        *button_rows(pools),
        "-# History" if others else "",
        *button_rows(others),
        Buttons(Button("A server's boards", ButtonId("leaders-servers"))) if _is_elsewhere(found) else None,
        accent=GOLD,
    )


def _title(found: Leaderboard) -> str:
    parts = [_WORDING[found.board].title]
    if found.guild_id == OPEN_CLUB:
        parts.append("open club")
    if found.pool != POOLS[0]:
        parts.append(pool_title(found.pool).lower())
    if found.board.seasonal and found.latest_season > 1:
        parts.append(f"season {found.season}")
    if found.board.period is Period.MONTH:
        parts.append(_month_name(found, found.period))
    if found.board.period is Period.DAY and (day := found.closed_day or found.today):
        parts.append(day_name(day.date))
    return " · ".join(parts)


def _month_name(found: Leaderboard, month: int) -> str:
    this_year = found.today is None or found.today.month // 100 == month // 100
    return format(date(*divmod(month, 100), 1), "%B" if this_year else "%B %Y")


def _empty(found: Leaderboard, wording: _Wording) -> str:
    past = found.season < found.latest_season if found.board.seasonal else found.later is not None
    if found.guild_id == OPEN_CLUB and found.board.seasonal:
        return "Nobody is on this board yet. `/cribbage find` looks for a game."
    return "Nobody was on this board." if past else wording.empty


def _note(found: Leaderboard, wording: _Wording) -> str:
    if found.board.period is Period.DAY and (day := found.closed_day or found.today):
        closes = "closed" if found.closed_day else "closes"
        return f"{found.page.total} finished. It {closes} {moment(day.closes_at)}."
    if found.guild_id == OPEN_CLUB and found.board.pooled:
        return f"{wording.note} A place takes {QUALIFYING_OPPONENTS} different opponents."
    return wording.note


def _boards(found: Leaderboard) -> list[Board]:
    """The boards to offer. The open club has no pairs and no nights."""
    lacking = (Board.PAIRS, Board.CLUB) if found.guild_id == OPEN_CLUB else ()
    return [board for board in BOARDS if board not in lacking]


def _is_elsewhere(found: Leaderboard) -> bool:
    return found.away or found.guild_id == OPEN_CLUB


def _in_scope(button: ButtonId, scope: int) -> ButtonId:
    return (
        button._replace(named=(("open", 1) if scope == OPEN_CLUB else ("server", scope),))
        if scope
        else button
    )


def _scoped(found: Leaderboard, button: ButtonId) -> ButtonId:
    return _in_scope(button, found.guild_id if _is_elsewhere(found) else 0)


def _tab(found: Leaderboard, board: Board, pool: str, season: int = 0) -> ButtonId:
    season = season or found.season
    # 0 stands for whichever season is running when the button is pressed.
    arg = BOARDS.index(board) + POOL_STEP * POOLS.index(pool)
    return _scoped(found, ButtonId("leaders-tab", season if season < found.latest_season else 0, 0, arg))


def _at(found: Leaderboard, period: int) -> ButtonId:
    return _scoped(found, ButtonId("leaders-at", period, 0, BOARDS.index(found.board)))


def _paging(found: Leaderboard, *, find: bool) -> list[Button]:
    page, past = found.page, found.later is not None
    here = _tab(found, found.board, found.pool)._replace(action="leaders-page")
    here = _at(found, found.period) if past else here

    def turn(label: str, number: int) -> Button:
        button = here._replace(deal=max(number, 0))
        return Button(label, button, ButtonStyle.primary, disabled=not 0 <= number < page.pages)

    buttons = [turn("‹ Previous", page.number - 1), turn("Next ›", page.number + 1)]
    if find:
        buttons.append(Button("Find me", here._replace(action="leaders-me-at" if past else "leaders-me")))
    return buttons


def _other_periods(found: Leaderboard) -> list[Button]:
    if found.board.seasonal:
        # The running season points to the last, and every other to the running one.
        other = found.season - 1 if found.season == found.latest_season else found.latest_season
        return [Button(f"Season {other}", _tab(found, found.board, found.pool, other))] if other else []
    return [
        Button(
            _month_name(found, period) if found.board.period is Period.MONTH else label, _at(found, period)
        )
        for label, period in (("Earlier day", found.earlier), ("Later day", found.later))
        if period
    ]
