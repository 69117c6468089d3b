"""A club's seasons, worked out again from the stored rows by code that shares nothing with the bot's."""

import sqlite3
from collections import Counter, defaultdict
from contextlib import closing, suppress

from bot.club import export
from bot.events.results.export import sheet
from bot.runtime.errors import Refused
from bot.standings.entries import Board
from bot.standings.export import sheets
from tests.harness.league import GUILD

TABLES = (
    "nights",
    "event_cards",
    "card_changes",
    "club_imports",
    "unusable_rows",
    "layouts",
    "spellings",
    "results",
    "ratings",
    "standings",
)


async def dump(db):
    """All that an undo must put back. An account's own row may stay, off the roster."""
    found = {name: sorted(map(tuple, await db.fetch(f"SELECT * FROM {name}")), key=repr) for name in TABLES}
    # A member's own name is numbered only while another player has it, which the spellings show.
    roster = """SELECT id, iif(member, '', name), user_id, joined_to, person_id, erased_at FROM players
                WHERE coalesce(name, joined_to) IS NOT NULL"""
    return found | {"players": [*map(tuple, await db.fetch(roster))]}


async def tops(db):
    """The top row above each row."""
    parents = dict(await db.fetch("SELECT id, joined_to FROM players"))

    def top(row_id):
        return top(parents[row_id]) if parents[row_id] else row_id

    return {row_id: top(row_id) for row_id in parents}


async def counting(db):
    """By night and row: the four figures of each card that counts, and the event's own row if it is that."""
    own = {(row["night_id"], row["player_id"]): row for row in await db.fetch("SELECT * FROM event_cards")}
    cards = {key: (tuple(row[2:6]), row) for key, row in own.items() if row["points"] is not None}
    for change in await db.fetch("SELECT * FROM card_changes ORDER BY id"):
        key = change["night_id"], change["player_id"]
        replaced = [*map(int, (change["replaces"] or "").split())]
        if replaced and replaced != [*own.get((key[0], replaced[0]), ())[1:5]]:
            continue
        if change["points"] is not None:
            cards[key] = tuple(change[3:7]), None
        elif change["import_id"] and not replaced and key in own:
            cards[key] = tuple(own[key][2:6]), own[key]
        elif change["import_id"] or (key[0], change["kept_id"]) in cards:
            cards.pop(key, None)
    return cards


async def waiting_nights(db):
    """Those with an unusable row whose newest word is that it waits."""
    newest = "SELECT max(id) FROM unusable_rows GROUP BY night_id, mark"
    return {
        row[0]
        for row in await db.fetch(f"SELECT night_id FROM unusable_rows WHERE waits AND id IN ({newest})")
    }


async def recounted_season(db, season):
    """By top row: club points, nights, games, wins, game points, spread, titles and grand slams."""
    top, by_night, totals = await tops(db), defaultdict(dict), defaultdict(Counter)
    nights = {row["id"] for row in await db.fetch("SELECT id FROM nights WHERE season = ?", (season,))}
    for (night, row_id), (card, own) in (await counting(db)).items():
        if night in nights and not (own and top[row_id] in by_night[night]):
            assert top[row_id] not in by_night[night] or by_night[night][top[row_id]][1], (
                "two cards on one night"
            )
            by_night[night][top[row_id]] = card, own
    waiting = await waiting_nights(db)
    from_events = await db.fetch("SELECT * FROM event_cards")
    for row in from_events:
        if row["night_id"] in nights and row["points"] is None:
            totals[top[row["player_id"]]]["titles"] += row["title"]
    for night, cards in by_night.items():
        length = sorted(card[3] for card, _ in cards.values())[len(cards) // 2]
        planned = (await db.fetch("SELECT games FROM nights WHERE id = ?", (night,)))[0][0]
        length = min(planned, max(card[3] for card, _ in cards.values())) if planned else length
        best = max(card[:3] for card, _ in cards.values())
        leaders = [who for who, (card, _) in cards.items() if card[:3] == best and card[1] and len(cards) > 1]
        titled = [who for who, (_, own) in cards.items() if own and own["title"]]
        untouched = sum(bool(own) for _, own in cards.values()) == len(cards)
        untouched = untouched and len(cards) == sum(row["night_id"] == night for row in from_events)
        if untouched or (all(cards[who][1] for who in leaders) and set(titled) & set(leaders)):
            leaders = titled if untouched else set(titled) & set(leaders)
        if night in waiting and not untouched:
            leaders = []
        for who, ((points, won, spread, games), own) in cards.items():
            totals[who].update(
                nights=1, games=games, won=won, points=points, spread=spread, titles=who in leaders
            )
            totals[who]["club"] += own["club_points"] if own else points * (3 * points >= 4 * length)
            totals[who]["slams"] += own["slam"] if own else won == games >= (planned or length)
    columns = ("club", "nights", "games", "won", "points", "spread", "titles", "slams")
    return {who: tuple(total[column] for column in columns) for who, total in totals.items()}


async def seasons_are_recounted(services, events):
    db = services.db
    players = {row["id"]: row for row in await db.fetch("SELECT * FROM players")}
    for season in await services.club.seasons.listed(GUILD):
        expected = await recounted_season(db, season)
        for who in list(expected):
            erased_in = players[who]["erased_in"]
            if players[players[who]["person_id"]]["removed"] or (erased_in and season >= erased_in):
                del expected[who]
        table = (await services.club.seasons.get(GUILD, season)).standings
        assert {
            player.id: (*total.entry[:2], *total[1:], total.entry.titles, total.entry.slams)
            for _, player, total in table
        } == expected, "the season is not what its cards add up to"
        board = await services.standings.boards.leaderboard(GUILD, Board.CLUB, 0, season=season, rows=99)
        assert sorted((line.names[0], line.entry) for line in board.page.lines) == sorted(
            (player.name, total.entry) for _, player, total in table
        ), "the club board is not the season's table"
    for row in await db.fetch(
        """SELECT event_id, season FROM results WHERE event_id
           UNION SELECT event_id, season FROM nights WHERE event_id"""
    ):
        assert row["season"] == events[row["event_id"]].season, "an event is in two seasons"


async def no_erased_name_is_anywhere(services, events, erased):
    if not erased:
        return
    with closing(sqlite3.connect(services.db.path)) as db:
        texts = [line.encode() for line in db.iterdump()]
    for season in await services.club.seasons.listed(GUILD):
        texts.append(export.sheet(await services.club.seasons.get(GUILD, season)))
    for event in events.values():
        with suppress(Refused):
            texts.append(sheet(event))
    texts += [found.data for found in await sheets(services.db, GUILD)]
    everything = b"\n".join(texts).lower()
    assert [name for name in erased if name.lower().encode() in everything] == [], "an erased name is back"
