"""Holding the database, read from outside the bot, against what people were told."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.rules import Ending, Game, Phase, Shoe, Stop, apply
from bot.rules.codec import load_events
from bot.rules.events import Played, Turned
from bot.rules.game import after_deal, evolve_all
from bot.rules.record import write_record
from bot.rules.replay import replay
from bot.rules.square import CELLS
from bot.tables.setup import load_setup
from db.tables.packing import read_moves
from tests.process.people import Party, Solver, Tap, action, hand_of, offered

_RESULT = "## 🏆"


@contextmanager
def reading(database: Path) -> Iterator[sqlite3.Connection]:
    """One snapshot. Read-only, so that the bot is the one to recover its own log after a kill."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True, timeout=30)) as db:
        db.row_factory = sqlite3.Row
        db.execute("BEGIN")
        yield db


def query(database: Path, sql: str, *parameters: object) -> list[tuple]:
    with reading(database) as db:
        return [tuple(row) for row in db.execute(sql, parameters)]


def audit(database: Path, parties: Iterable[Party]) -> int:
    """Every accepted tap is stored, no game holds a move too many, and each result is the one shown.

    Returns the number of accepted taps.
    """
    accepted = 0
    with reading(database) as db:
        assert db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        for party in parties:
            rows = db.execute(
                "SELECT * FROM games WHERE guild_id = ? AND channel_id = ? ORDER BY id",
                (party.server_id, party.channel.id),
            )
            games = {row["id"]: _legal_game(db, row) for row in rows.fetchall()}
            taps = [tap for player in party.players for tap in player.taps if tap.accepted]
            # A tap that comes too late is answered with the result too, so that promises only the result.
            endings = [tap for tap in taps if _RESULT in tap.interaction.text]
            assert all(games[tap.hand[0]].result for tap in endings), "a result was shown, and lost"
            taps = [tap for tap in taps if tap not in endings]
            hands = {at: after_deal(games[at[0]], at[1]) for at in {tap.hand for tap in taps}}
            for tap in taps:
                _require_stored(db, hands[tap.hand], tap)
            _require_once(taps)
            for player in party.players if party.server_id else ():
                _require_counted_once(db, player.user.id)
            if party.finished:
                _require_result_shown(db, party, games)
            accepted += len(taps)
    return accepted


def audit_dailies(database: Path, solvers: Iterable[Solver]) -> int:
    """Every accepted placing is stored, and a finished square has one place on the day's board."""
    accepted = 0
    with reading(database) as db:
        for solver in solvers:
            squares = db.execute("SELECT * FROM squares WHERE user_id = ?", (solver.user.id,)).fetchall()
            assert len(squares) <= 1
            for tap in (tap for tap in solver.taps if tap.accepted):
                turn, cell = tap.hand[1], int(tap.button.custom_id.split(":")[-1]) % CELLS
                stored = squares[0]["cells"][turn : turn + 1]
                # The second answer to the last placing is the result, whichever cell it asked for.
                assert stored == f"{cell:x}" or (stored and "## Place" not in tap.interaction.text)
                accepted += 1
            score = squares[0]["score"] if squares else None
            assert solver.score in (None, score)
            places = db.execute(
                "SELECT 1 FROM standings JOIN people USING (player_id) WHERE user_id = ? AND board = 'daily'",
                (solver.user.id,),
            )
            assert len(places.fetchall()) == (score is not None)
    return accepted


def shows_newest(database: Path, party: Party) -> bool:
    """Whether the bot has no step left to take, and the channel has the hand, cards and scores as stored."""
    with reading(database) as db:
        row = _newest_row(db, party)
        game = _game(db, row)
    text = party.table.text if party.table else ""
    cards = [str(event.card) for event in game.log if isinstance(event, Played | Turned)]
    scores = [f"**{score}**" for score in game.scores]
    return (
        row["wake_at"] != 0
        and hand_of(text) == (row["id"], game.deal)
        and all(one in text for one in cards + scores)
    )


def stored_game(database: Path, party: Party) -> Game:
    """The party's newest game."""
    with reading(database) as db:
        return _game(db, _newest_row(db, party))


def _newest_row(db: sqlite3.Connection, party: Party) -> sqlite3.Row:
    return db.execute(
        "SELECT * FROM games WHERE guild_id = ? AND channel_id = ? ORDER BY id DESC",
        (party.server_id, party.channel.id),
    ).fetchone()


def _game(db: sqlite3.Connection, row: sqlite3.Row) -> Game:
    events = (event for move in read_moves(db, row["id"]) for event in load_events(move))
    return evolve_all(Game(load_setup(row["setup"]).rules), events)


def _legal_game(db: sqlite3.Connection, row: sqlite3.Row) -> Game:
    """Its cards, played afresh from its seed, give the same game: no move is doubled or missing."""
    game = _game(db, row)
    assert (row["status"] == "finished") == (game.phase is Phase.OVER)
    if game.phase is not Phase.NEW:
        ended = game if game.result else apply(game, Stop(Ending.STOPPED, None))
        again = replay(write_record(ended, Shoe(row["seed"], row["nonce"]))).game
        assert (again.scores, again.result, len(again.events)) == (
            ended.scores,
            ended.result,
            len(ended.events),
        )
    return game


def _require_stored(db: sqlite3.Connection, game: Game, tap: Tap) -> None:
    game_id, deal = tap.hand
    seat, picked = db.execute(
        "SELECT seat, picked FROM seats WHERE game_id = ? AND user_id = ?", (game_id, tap.interaction.user.id)
    ).fetchone()
    if action(tap.button) == "play":
        cards = [event.card for event in game.log if isinstance(event, Played) and event.seat == seat]
    else:
        cards = game.discards[seat] or ([] if picked is None else [game.dealt[seat][picked]])
    assert tap.button.label in map(str, cards), f"game {game_id}, hand {deal}: {tap.button} was lost"


def _require_once(taps: list[Tap]) -> None:
    plays = [(tap.interaction.user.id, tap.button.custom_id) for tap in taps if action(tap.button) == "play"]
    assert len(plays) == len(set(plays)), "a card was accepted twice"


def _require_counted_once(db: sqlite3.Connection, user_id: int) -> None:
    """A game that was stopped has a note that says why, and no result."""
    finished, results, rated, ratings = db.execute(
        """SELECT (SELECT count(*) FROM seats JOIN games ON id = game_id
                   WHERE user_id = ?1 AND status = 'finished' AND note = ''),
                  (SELECT count(*) FROM results JOIN people USING (player_id) WHERE user_id = ?1),
                  (SELECT count(rating_after) FROM results JOIN people USING (player_id) WHERE user_id = ?1),
                  (SELECT total(games) FROM ratings JOIN people USING (player_id) WHERE user_id = ?1)""",
        (user_id,),
    ).fetchone()
    assert (results, ratings) == (finished, rated)


def _require_result_shown(db: sqlite3.Connection, party: Party, games: dict[int, Game]) -> None:
    assert party.table
    game = games[int(offered(party.table, "rematch")[0].custom_id.split(":")[1])]
    assert game.result
    assert all(f"**{score}**" in party.table.text for score in game.scores)
