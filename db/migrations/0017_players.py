"""Moves the rows of version 15 to the tables of the step before. It imports nothing that may change."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import chain, count, groupby
from sqlite3 import Connection, Row
from statistics import median_high
from typing import Any
from zoneinfo import ZoneInfo

_FIGURES = ("points", "won", "spread", "games")
_REPORT = {"absent": None, "absent_on": 0, "reported": None, "claims": [None, None]}
_REPORT |= {"disputed": False, "unconfirmed": False}
_CLOCK = {"paired_on": 0, "delays": [0, 0], "awaited": [], "awaited_on": 0}
_DUPLICATE = {"thrown": "", "pegged": None}


def upgrade(db: Connection) -> None:
    db.row_factory = Row
    db.execute(
        "CREATE TEMP TABLE moved (guild_id, who, player_id, PRIMARY KEY (guild_id, who)) WITHOUT ROWID"
    )
    db.execute("CREATE INDEX old_results_by_event ON old_results (event_id, event_number)")
    players = _Players(db)
    players.move_roster()
    players.move_entrants()
    _move_results(db, players)
    _move_boards(db)
    _move_fixtures(db)
    _move_cards(db, players)
    db.execute("DROP TABLE moved")
    db.row_factory = None


class _Players:
    """Gives everyone a row. `moved` has the row of each account, alias and guest's id on the club board."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.of_entrant: dict[tuple[int, int], int] = {}
        # For each old player who has an account, that account's row.
        self.account_of: dict[int, int] = {}

    def move_roster(self) -> None:
        db = self._db
        # A guest keeps their number, which buttons name. No other row is given a number that was used.
        sql = "SELECT max(seq) FROM sqlite_sequence WHERE name IN ('players', 'club_players')"
        (used,) = db.execute(sql).fetchone()
        db.execute("DELETE FROM sqlite_sequence WHERE name = 'players'")
        db.execute("INSERT INTO sqlite_sequence SELECT 'players', ?1 WHERE ?1", (used,))
        db.execute(
            """INSERT INTO players (id, guild_id, name, erased_at, erased_in, removed, import_id)
               SELECT id, guild_id, iif(erased_in IS NULL, name, NULL), iif(erased_in IS NULL, NULL, 0),
                      erased_in, erased_in IS 0, iif(user_id IS NULL, import_id, NULL)
               FROM club_players WHERE user_id IS NULL OR id IN (SELECT player_id FROM club_spellings)"""
        )
        db.execute("INSERT INTO spellings SELECT guild_id, key, player_id FROM club_spellings")
        db.execute("INSERT INTO moved SELECT guild_id, -id, id FROM club_players WHERE user_id IS NULL")
        self._join_aliases_to_erased_players()
        for row in db.execute(
            """SELECT guild_id, user_id AS who FROM members
               UNION SELECT guild_id, user_id FROM club_players
               UNION SELECT guild_id, user_id FROM removals
               UNION SELECT guild_id, coalesce(user_id, alias) FROM old_results
               UNION SELECT guild_id, player_id FROM ratings
               UNION SELECT guild_id, player_id FROM standings
               UNION SELECT guild_id, partner_id FROM standings
               UNION SELECT guild_id, user_id FROM old_event_entrants JOIN events ON id = event_id
               EXCEPT SELECT guild_id, who FROM moved ORDER BY who"""
        ).fetchall():
            if row["who"]:
                self._add_account(*row)
        db.execute(
            """UPDATE players SET removed = 1
               WHERE id IN (SELECT player_id FROM removals r
                            JOIN moved m ON (m.guild_id, who) = (r.guild_id, user_id))"""
        )
        for old in db.execute("SELECT * FROM club_players WHERE user_id IS NOT NULL").fetchall():
            account = self.account_of[old["id"]] = self._moved(old["guild_id"], old["user_id"])
            linked = db.execute(
                "UPDATE players SET person_id = ? WHERE id = ?", (account, old["id"])
            ).rowcount
            column, value = ("joined_to", old["id"]) if linked else ("name", old["name"])
            db.execute(f"UPDATE players SET {column} = ? WHERE id = ?", (value, account))
            db.execute(
                "UPDATE players SET account_name = coalesce(account_name, ?) WHERE id = ?",
                (old["name"], account),
            )

    def move_entrants(self) -> None:
        db = self._db
        for old in db.execute(
            """SELECT e.*, guild_id, json_extract(plan, '$.kind') AS kind
               FROM old_event_entrants e JOIN events ON id = event_id
               ORDER BY user_id IS NOT NULL, event_id, number"""
        ).fetchall():
            detail, place = json.loads(old["detail"]), (old["event_id"], old["number"])
            is_guest = detail.pop("guest", False)
            if old["user_id"]:
                player_id = self._moved(old["guild_id"], old["user_id"])
                self._put_on_roster(player_id, old["name"])
            elif is_guest:
                player_id = self._guest(old["guild_id"], old["name"])
            else:
                player_id = self._erased_entrant(old["guild_id"], *place)
                # A knockout can reopen, and must not pair them then.
                detail["withdrawn"] = detail.get("withdrawn", False) or old["kind"] == "knockout"
            self.of_entrant[place] = player_id
            db.execute("INSERT INTO event_entrants VALUES (?, ?, ?, ?)", (*place, player_id, _dump(detail)))

    def seated(self, event_id: int, number: int) -> list[int]:
        """The entrants of a game by seat, with partners opposite."""
        db, sides = self._db, []
        row = db.execute(
            "SELECT detail FROM old_event_fixtures WHERE event_id = ? AND number = ?", (event_id, number)
        ).fetchone()
        fixture = json.loads(row[0]) if row else {}
        for side in filter(None, (fixture.get("first"), fixture.get("second"))):
            (partner,) = db.execute(
                """SELECT json_extract(detail, '$.partner') FROM old_event_entrants
                   WHERE event_id = ? AND number = ?""",
                (event_id, side),
            ).fetchone()
            sides.append([side, partner] if partner else [side])
        return [entrant for row in zip(*sides, strict=True) for entrant in row]

    def _put_on_roster(self, player_id: int, entered_as: str) -> None:
        """Under the account's own name, which is numbered if another player has it."""
        db = self._db
        db.execute(
            "UPDATE players SET account_name = coalesce(account_name, ?) WHERE id = ?",
            (entered_as, player_id),
        )
        row = db.execute("SELECT * FROM players WHERE id = ?", (player_id,)).fetchone()
        if row["name"] is None:
            names = db.execute(
                "SELECT name FROM players WHERE guild_id = ? AND name NOTNULL", (row["guild_id"],)
            )
            taken, own = {_key(name) for (name,) in names}, row["account_name"]
            forms = chain([own], (f"{own[:26]} ({number})" for number in count(2)))
            free = next(form for form in forms if _key(form) not in taken)
            db.execute("UPDATE players SET name = ? WHERE id = ?", (free, player_id))

    def _join_aliases_to_erased_players(self) -> None:
        """The erased had one number on the roster and another in results. An event may show both."""
        self._alias_of: dict[tuple[int, int], int] = {}
        for row in self._db.execute(
            "SELECT * FROM old_results WHERE alias < 0 AND event_id IS NOT NULL"
        ).fetchall():
            for entrant in self.seated(row["event_id"], row["event_number"])[row["seat"] :][:1]:
                self._alias_of[row["event_id"], entrant] = row["alias"]
                if player_id := self._erased_with_card(row["event_id"], entrant):
                    self._db.execute(
                        "INSERT OR IGNORE INTO moved VALUES (?, ?, ?)",
                        (row["guild_id"], row["alias"], player_id),
                    )
                    self._db.execute("UPDATE players SET member = 1 WHERE id = ?", (player_id,))

    def _erased_with_card(self, event_id: int, entrant: int) -> int | None:
        row = self._db.execute(
            """SELECT id FROM club_cards JOIN club_players ON id = player_id
               WHERE event_id = ? AND entrant = ? AND erased_in IS NOT NULL""",
            (event_id, entrant),
        ).fetchone()
        return row[0] if row else None

    def _erased_entrant(self, guild_id: int, event_id: int, entrant: int) -> int:
        if player_id := self._erased_with_card(event_id, entrant):
            return player_id
        if alias := self._alias_of.get((event_id, entrant)):
            return self._moved(guild_id, alias)
        return _insert(self._db, "players", guild_id=guild_id, erased_at=0)

    def _guest(self, guild_id: int, name: str) -> int:
        key = _key(name)
        known = self._db.execute(
            "SELECT player_id FROM spellings WHERE guild_id = ? AND key = ?", (guild_id, key)
        ).fetchone()
        if known:
            return int(known[0])
        player_id = _insert(self._db, "players", guild_id=guild_id, name=name)
        _insert(self._db, "spellings", guild_id=guild_id, key=key, player_id=player_id)
        return player_id

    def _add_account(self, guild_id: int, who: int) -> None:
        if who < 0:
            player_id = _insert(self._db, "players", guild_id=guild_id, member=1, erased_at=0)
        else:
            known = self._db.execute(
                "SELECT name FROM members WHERE guild_id = ? AND user_id = ?", (guild_id, who)
            ).fetchone()
            player_id = _insert(
                self._db, "players", guild_id=guild_id, member=1, user_id=who, account_name=known and known[0]
            )
        _insert(self._db, "moved", guild_id=guild_id, who=who, player_id=player_id)

    def _moved(self, guild_id: int, who: int) -> int:
        sql = "SELECT player_id FROM moved WHERE guild_id = ? AND who = ?"
        return int(self._db.execute(sql, (guild_id, who)).fetchone()[0])


def _move_results(db: Connection, players: _Players) -> None:
    kept = """game_id, seat, guild_id, season, position, ended_at, source, players, partners, target,
              variant, pool, rated, voided, ending, side, score, verdict, match_verdict, unpaid, skunks,
              skunked, rating_before, rating_after, figures, hand, event_id, event_number"""
    db.execute(
        f"""INSERT INTO results (player_id, ratable, {kept})
            SELECT (SELECT player_id FROM moved
                    WHERE (guild_id, who) = (old.guild_id, coalesce(user_id, alias))),
                   rated, {kept} FROM old_results old"""
    )
    for guest in db.execute(
        "SELECT * FROM old_results WHERE user_id IS NULL AND alias IS NULL AND event_id IS NOT NULL"
    ).fetchall():
        for entrant in players.seated(guest["event_id"], guest["event_number"])[guest["seat"] :][:1]:
            db.execute(
                "UPDATE results SET player_id = ? WHERE game_id = ? AND seat = ?",
                (players.of_entrant[guest["event_id"], entrant], guest["game_id"], guest["seat"]),
            )
    # These rows only gave a number to a game on a real board.
    db.execute("DELETE FROM games WHERE status = 'cancelled' AND seed = ''")


def _move_boards(db: Connection) -> None:
    """The rows are put in afresh, so that no new key meets an old one."""
    player = "(SELECT moved.player_id FROM moved WHERE (moved.guild_id, who) = (old.guild_id, old.{}))"
    own, partner = player.format("player_id"), f"coalesce({player.format('partner_id')}, 0)"
    lower = f"iif(partner_id, min({own}, {partner}), {own})"
    higher = f"iif(partner_id, max({own}, {partner}), 0)"
    for table, columns in (
        ("ratings", f"{own}, guild_id, season, pool, mu, sigma, games"),
        ("standings", f"{lower}, guild_id, board, period, {higher}, merit, detail, hidden"),
    ):
        db.execute(f"CREATE TEMP TABLE rekeyed AS SELECT {columns} FROM {table} old")
        db.execute(f"DELETE FROM {table} WHERE true")
        db.execute(f"INSERT OR IGNORE INTO {table} SELECT * FROM rekeyed")
        db.execute("DROP TABLE rekeyed")


def _move_fixtures(db: Connection) -> None:
    for row in db.execute("SELECT * FROM old_event_fixtures").fetchall():
        old = json.loads(row["detail"])
        basis, winner, points, *_ = old["score"] or (None, None, [None, None])
        scores = dict(
            db.execute("SELECT side, score FROM results WHERE game_id = ?", (old["game_id"],)).fetchall()
        )
        if [scores.get(0), scores.get(1)] == points:
            points = [None, None]
        _insert(
            db,
            "event_fixtures",
            event_id=row["event_id"],
            number=row["number"],
            first_side=old["first"],
            second_side=old["second"],
            basis=basis,
            awarded_to=winner if basis in ("forfeit", "walkover") else None,
            first_points=points[0],
            second_points=points[1],
            undone=old.get("undone", False),
            **{name: old[name] for name in ("dealer", "round", "extra", "state", "game_id")},
            **{name: old.get(name) for name in ("ended_at", "voided_after", "voided_by")},
            report=_part(old, _REPORT),
            clock=_part(old, _CLOCK),
            duplicate=_part(old, _DUPLICATE),
        )
    # Version 9 did not store when an event began.
    db.execute(
        """UPDATE events SET detail = json_set(detail, '$.started_at', min(
               coalesce(starts_at, json_extract(detail, '$.ended_at'),
                        json_extract(plan, '$.first_at'), 9e99),
               coalesce(json_extract(detail, '$.ended_at'), CAST(strftime('%s') AS REAL))
           )) WHERE json_extract(detail, '$.started_at') IS NULL
           AND (stage = 'running' OR id IN (SELECT event_id FROM event_fixtures))"""
    )
    # An event's season was fixed only when it ended. Each that is running gets a night at start-up.
    db.execute(
        """UPDATE events SET detail = json_set(detail, '$.season', coalesce(
               json_extract(plan, '$.from_season'),
               (SELECT json_extract(night.detail, '$.season') FROM events night
                WHERE night.id = json_extract(events.plan, '$.night_id')),
               (SELECT max(season) FROM seasons
                WHERE guild_id = events.guild_id
                AND started_at <= json_extract(events.detail, '$.started_at')),
               1
           )) WHERE stage = 'running' AND json_extract(detail, '$.season') IS NULL"""
    )
    db.execute("INSERT OR IGNORE INTO club_backlog SELECT id FROM events WHERE stage = 'running'")


def _move_cards(db: Connection, players: _Players) -> None:
    rows = db.execute(
        """SELECT club_cards.*, made_at, plan, json_extract(events.detail, '$.started_at') AS started_at
           FROM club_cards LEFT JOIN club_imports ON club_imports.id = import_id
           LEFT JOIN events ON events.id = event_id
           ORDER BY club_cards.guild_id, season, day, import_id, event_id, club_cards.rowid"""
    ).fetchall()
    running = _running_nights(db)
    for place, cards in groupby(rows, lambda row: (row["guild_id"], row["season"], row["day"])):
        _Date(db, players, *place).move(cards, running[place])
    db.execute("DELETE FROM club_imports WHERE id NOT IN (SELECT import_id FROM card_changes)")
    db.execute("INSERT INTO club_boards_due SELECT DISTINCT guild_id, season, 1 FROM nights")


def _running_nights(db: Connection) -> defaultdict[tuple[int, int, str], list[Row]]:
    """The club nights that have no cards yet, by server, season and the date that each will have."""
    found = defaultdict(list)
    for event in db.execute(
        """SELECT id AS event_id, guild_id, plan, json_extract(detail, '$.season') AS season,
                  json_extract(detail, '$.started_at') AS started_at, coalesce(
                      nullif(json_extract(plan, '$.zone'), 'UTC'),
                      (SELECT nullif(zone, 'UTC') FROM schedules WHERE guild_id = own.guild_id),
                      (SELECT json_extract(plan, '$.zone') AS zone FROM events
                       WHERE guild_id = own.guild_id AND zone != 'UTC' ORDER BY id DESC),
                      'UTC'
                  ) AS zone
           FROM events own WHERE stage = 'running' AND json_extract(plan, '$.kind') = 'night'
           AND NOT EXISTS (SELECT 1 FROM club_cards WHERE event_id = own.id)"""
    ).fetchall():
        day = datetime.fromtimestamp(event["started_at"], ZoneInfo(event["zone"])).date()
        found[event["guild_id"], event["season"], day.isoformat()].append(event)
    return found


class _Date:
    """Sorts one date's cards into nights. An old import stored all its rows; only changes are kept."""

    def __init__(self, db: Connection, players: _Players, guild_id: int, season: int, day: str) -> None:
        self._db = db
        self._players = players
        self._night = {"guild_id": guild_id, "season": season, "day": day}
        # By the night's id: an event's own cards, and the cards that count so far. Both are by old player.
        self._events: dict[int, dict[int, Row]] = {}
        self._counting: defaultdict[int, dict[int, Row]] = defaultdict(dict)
        # When each of those events began, and the lengths that its cards can have.
        self._began: dict[int, tuple[float, set[int]]] = {}
        self._paper = 0

    def move(self, cards: Iterable[Row], running: Iterable[Row]) -> None:
        for event in running:
            self._move_event(event, [])
        for (import_id, _), group in groupby(cards, lambda card: (card["import_id"], card["event_id"])):
            rows = list(group)
            if import_id:
                self._move_import(rows)
            else:
                self._move_event(rows[0], rows)

    def _move_event(self, event: Row, cards: list[Row]) -> None:
        plan = json.loads(event["plan"])
        games = plan["games"] if plan["kind"] == "night" else 0
        night = _insert(self._db, "nights", **self._night, undated=1, event_id=event["event_id"], games=games)
        for card in cards:
            values = {name: card[name] for name in (*_FIGURES, "club_points", "title", "slam")}
            _insert(self._db, "event_cards", night_id=night, player_id=self._entered_as(card), **values)
        if games:
            self._events[night] = {card["player_id"]: card for card in cards}
            self._counting[night] = dict(self._events[night])
            self._began[night] = event["started_at"] or 0, {games, *(card["games"] for card in cards)}

    def _move_import(self, cards: list[Row]) -> None:
        length = median_high(card["games"] for card in cards)
        for card in cards:
            if any(_same(card, counting.get(card["player_id"])) for counting in self._counting.values()):
                continue
            night = self._night_of(card, length if len(cards) > 1 else None)
            own = self._events.get(night, {}).get(card["player_id"])
            self._counting[night][card["player_id"]] = card
            _insert(
                self._db,
                "card_changes",
                night_id=night,
                player_id=self._entered_as(own) if own else self._on_roster(card["player_id"]),
                replaces=own and f"{self._entered_as(own)} {own['points']} {own['won']} {own['spread']}",
                **{name: card[name] for name in (*_FIGURES, "plus", "import_id")},
            )

    def _night_of(self, card: Row, length: int | None) -> int:
        """An event's, if it had begun and its cards are as long, or this is a lone correction to one of them.

        Any other card hid the event's by mistake, and gets a night of its own.
        """
        fitting = []
        for night, (started_at, lengths) in self._began.items():
            is_correction = length is None and card["player_id"] in self._events[night]
            if ((length or card["games"]) in lengths or is_correction) and card["made_at"] >= started_at:
                fitting.append(night)
        if fitting and card["player_id"] not in self._counting[self._paper]:
            return next((night for night in fitting if card["player_id"] in self._events[night]), fitting[0])
        self._paper = self._paper or _insert(self._db, "nights", **self._night, undated=1)
        return self._paper

    def _entered_as(self, card: Row) -> int:
        return self._players.of_entrant[card["event_id"], card["entrant"]]

    def _on_roster(self, old_id: int) -> int:
        kept = self._db.execute("SELECT 1 FROM players WHERE id = ?", (old_id,)).fetchone()
        return old_id if kept else self._players.account_of[old_id]


def _same(card: Row, before: Row | None) -> bool:
    if before is None or any(card[name] != before[name] for name in _FIGURES):
        return False
    return bool(before["event_id"]) or card["plus"] in (None, before["plus"])


def _insert(db: Connection, table: str, **values: Any) -> int:
    sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
    return db.execute(sql, list(values.values())).lastrowid or 0


def _part(old: dict[str, Any], defaults: dict[str, Any]) -> str:
    return _dump({name: old[name] for name, default in defaults.items() if old.get(name, default) != default})


def _dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _key(name: str) -> str:
    """The key of a spelling, as version 15 made it."""
    shown = re.sub("[\u115f\u1160\u3164\uffa0\u034f\ufe00-\ufe0f]", "", name)
    name = " ".join("".join(c for c in shown if unicodedata.category(c) != "Cf").split()).strip(" ,")
    if last_first := re.fullmatch(r"([^,]+), ?(?! ?(?:jr|sr|ii|iii|iv)\.?$)([^,]+)", name, re.IGNORECASE):
        name = f"{last_first[2]} {last_first[1].strip()}"
    folded = unicodedata.normalize("NFKC", re.sub("['’‘`´ʼ′]", "", name)).casefold()
    return " ".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split())
