-- When a server's day turns, and where its post goes. A server with no row has UTC days and no post.
CREATE TABLE schedules (
    guild_id   INTEGER PRIMARY KEY,
    channel_id INTEGER,          -- NULL while the post is off
    minute     INTEGER NOT NULL, -- after local midnight
    zone       TEXT NOT NULL,
    due_at     REAL,             -- Unix time of the next try at a post
    trouble    TEXT NOT NULL     -- why the last post failed, for the admin
);
CREATE INDEX schedules_due ON schedules (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE days (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused: old buttons name it
    guild_id   INTEGER NOT NULL,
    number     INTEGER NOT NULL, -- counts the server's days, played or not
    follows    INTEGER NOT NULL, -- the earliest number from which a streak runs on to this day
    back_at    REAL NOT NULL,    -- when the bot last came back from missing a day's close, or 0
    date       TEXT NOT NULL,    -- local, as YYYY-MM-DD
    month      INTEGER NOT NULL, -- as YYYYMM
    cards      TEXT NOT NULL,    -- sixteen in order, then the starter
    closes_at  REAL NOT NULL,
    settle_at  REAL,             -- when to declare the result; NULL once that is done
    played     INTEGER NOT NULL DEFAULT 0, -- whether anyone has a ranked finish
    shown      INTEGER NOT NULL DEFAULT 0, -- whether a post has made the cards public
    par_grid   TEXT,
    par        INTEGER,
    best_grid  TEXT,
    best       INTEGER,
    channel_id INTEGER,          -- set, with sent_at, just before the post is sent
    sent_at    REAL,
    message_id INTEGER,          -- set once the post is known to have arrived
    version    INTEGER NOT NULL DEFAULT 0, -- rises with every change that the post shows
    drawn      INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, number)
);
CREATE INDEX days_by_month ON days (guild_id, month);
CREATE INDEX days_to_settle ON days (settle_at) WHERE settle_at IS NOT NULL;
CREATE INDEX days_to_mark ON days (closes_at) WHERE played AND par IS NULL;
CREATE INDEX days_to_draw ON days (id) WHERE message_id IS NOT NULL AND drawn < version;

CREATE TABLE squares (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL,
    day_id     INTEGER REFERENCES days ON DELETE CASCADE, -- NULL for practice
    cards      TEXT NOT NULL,
    cells      TEXT NOT NULL DEFAULT '', -- a hexadecimal digit for each card placed
    score      INTEGER,
    ranked     INTEGER NOT NULL DEFAULT 0,
    shared     INTEGER NOT NULL DEFAULT 0,
    touched_at REAL NOT NULL,
    UNIQUE (day_id, user_id)
);
CREATE INDEX squares_by_user ON squares (user_id, day_id);
CREATE UNIQUE INDEX squares_one_practice ON squares (user_id) WHERE day_id IS NULL;

-- Only a person's latest practice game is kept, and these totals.
CREATE TABLE practice (
    user_id INTEGER PRIMARY KEY,
    games   INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    points  INTEGER NOT NULL,
    best    INTEGER NOT NULL
);

-- People who saw a day's cards and then asked to be forgotten, until that day is over.
CREATE TABLE spent_attempts (
    day_id INTEGER NOT NULL REFERENCES days ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (day_id, digest)
) WITHOUT ROWID;
