-- The name that a person last played under in a server.
CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user_id);

-- A server with no row here is in season 1.
CREATE TABLE seasons (
    guild_id   INTEGER NOT NULL,
    season     INTEGER NOT NULL,
    started_at REAL NOT NULL,
    PRIMARY KEY (guild_id, season)
) WITHOUT ROWID;

-- What a finished game meant for each person in it.
CREATE TABLE results (
    game_id       INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    guild_id      INTEGER NOT NULL,
    season        INTEGER NOT NULL,
    user_id       INTEGER, -- NULL for a person who asked to be forgotten
    ended_at      REAL NOT NULL,
    players       INTEGER NOT NULL,
    partners      INTEGER NOT NULL,
    target        INTEGER NOT NULL,
    variant       TEXT NOT NULL,
    rated         INTEGER NOT NULL,
    ending        TEXT NOT NULL,
    side          INTEGER NOT NULL,
    score         INTEGER NOT NULL,
    verdict       TEXT NOT NULL CHECK (verdict IN ('win', 'loss', 'void')),
    match_verdict TEXT,             -- set in the game that ends a match
    skunks        INTEGER NOT NULL, -- sides that this winner skunked
    skunked       INTEGER NOT NULL, -- 1, or 2 for a double skunk
    rating_before INTEGER,
    rating_after  INTEGER,
    figures       TEXT NOT NULL,    -- JSON: sums of hands, cribs, pegging and counting
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX results_by_user ON results (user_id, guild_id, season, ended_at);
CREATE INDEX results_by_server ON results (guild_id);

CREATE TABLE ratings (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    games    INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, season)
) WITHOUT ROWID;

-- Every leaderboard's rows, kept up to date by the transactions that record results.
CREATE TABLE standings (
    user_id    INTEGER NOT NULL, -- in a partnership, negative for a person who asked to be forgotten
    guild_id   INTEGER NOT NULL,
    board      TEXT NOT NULL,
    period     INTEGER NOT NULL, -- a season, a day's id or a month, as the board has it
    partner_id INTEGER NOT NULL, -- 0 except in a partnership
    merit      INTEGER NOT NULL, -- higher is better, and equal is a tie
    detail     TEXT NOT NULL,    -- JSON: what the row shows
    PRIMARY KEY (user_id, guild_id, board, period, partner_id)
) WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (guild_id, board, period, merit DESC, user_id, partner_id);
CREATE INDEX standings_by_partner ON standings (partner_id, guild_id, period) WHERE partner_id != 0;

-- How many rows of a board have each merit, so that finding a place never counts the rows above it.
CREATE TABLE ties (
    guild_id INTEGER NOT NULL,
    board    TEXT NOT NULL,
    period   INTEGER NOT NULL,
    merit    INTEGER NOT NULL,
    size     INTEGER NOT NULL,
    PRIMARY KEY (guild_id, board, period, merit)
) WITHOUT ROWID;

CREATE TRIGGER standing_added AFTER INSERT ON standings BEGIN
    INSERT INTO ties VALUES (new.guild_id, new.board, new.period, new.merit, 1)
    ON CONFLICT (guild_id, board, period, merit) DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER standing_moved AFTER UPDATE OF merit ON standings WHEN new.merit != old.merit BEGIN
    UPDATE ties SET size = size - 1
    WHERE (guild_id, board, period, merit) = (old.guild_id, old.board, old.period, old.merit);
    INSERT INTO ties VALUES (new.guild_id, new.board, new.period, new.merit, 1)
    ON CONFLICT (guild_id, board, period, merit) DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER standing_removed AFTER DELETE ON standings BEGIN
    UPDATE ties SET size = size - 1
    WHERE (guild_id, board, period, merit) = (old.guild_id, old.board, old.period, old.merit);
END;
CREATE TRIGGER tie_emptied AFTER UPDATE OF size ON ties WHEN new.size = 0 BEGIN
    DELETE FROM ties
    WHERE (guild_id, board, period, merit) = (new.guild_id, new.board, new.period, new.merit);
END;

-- Servers that the bot has left, whose data waits out the grace period.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    left_at  REAL NOT NULL
);
