-- A search's id is that of the interaction which began it, so a restored backup cannot reuse one.
-- A week after it ends, or when its owner is erased, only its pace, times and outcome are left.
CREATE TABLE searches (
    id INTEGER PRIMARY KEY,
    user_id INTEGER,
    -- The owner as `blocks.blocked` would name them.
    hash TEXT,
    pace TEXT NOT NULL,
    rating INTEGER,
    began_at REAL NOT NULL,
    ends_at REAL NOT NULL,
    -- When pairing next has to consider it.
    look_at REAL,
    -- Whether it ever found nobody, and so had to wait.
    waited INTEGER NOT NULL DEFAULT 0,
    -- Two live searches that fit hold each other until both players are ready.
    held_for INTEGER,
    held_until REAL,
    ready INTEGER NOT NULL DEFAULT 0,
    ended_at REAL,
    outcome TEXT,
    game_id INTEGER,
    -- Its messages in the owner's DM: the note that it stands, and the question whether they are there.
    channel_id INTEGER,
    note_id INTEGER,
    question_id INTEGER,
    question_until REAL,
    version INTEGER NOT NULL DEFAULT 0,
    drawn INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX searches_one_a_pace ON searches (user_id, pace) WHERE ended_at IS NULL;
CREATE INDEX searches_waiting ON searches (pace, began_at) WHERE ended_at IS NULL;
CREATE INDEX searches_to_look_at ON searches (look_at) WHERE look_at IS NOT NULL;
CREATE INDEX searches_to_draw ON searches (id) WHERE drawn < version;
CREATE INDEX searches_by_user ON searches (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX searches_by_end ON searches (pace, ended_at) WHERE ended_at IS NOT NULL;
CREATE VIEW searches_ended AS
    SELECT id, pace, began_at, ended_at, outcome = 'paired' AS filled FROM searches WHERE ended_at IS NOT NULL;

-- `blocked` is a keyed hash of an id, so that a block outlasts the erasure of the person blocked.
CREATE TABLE blocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    blocked TEXT NOT NULL,
    -- Where they sat, which gives their name.
    game_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    UNIQUE (user_id, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked);

CREATE TABLE player_reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL,
    reported_by INTEGER,
    reported_user_id INTEGER,
    reason TEXT NOT NULL,
    made_at REAL NOT NULL,
    closed_at REAL,
    UNIQUE (reported_by, game_id)
);

-- Those who asked to be told when someone is looking.
CREATE TABLE standby (
    user_id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL,
    zone TEXT NOT NULL,
    from_hour INTEGER NOT NULL,
    to_hour INTEGER NOT NULL,
    ignored INTEGER NOT NULL DEFAULT 0,
    told_at REAL NOT NULL DEFAULT 0,
    told_before_at REAL NOT NULL DEFAULT 0
);

ALTER TABLE seats ADD COLUMN unasked INTEGER NOT NULL DEFAULT 0;
