-- Finished games that the coach has yet to go over.
CREATE TABLE reviews_due (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    due_at  REAL NOT NULL -- Unix time, or 0 once a player has asked for it
);
CREATE INDEX reviews_in_order ON reviews_due (due_at, game_id DESC);

-- What the coach found for each person in a game. Losses and luck are chances of winning.
CREATE TABLE reviews (
    game_id      INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat         INTEGER NOT NULL,
    user_id      INTEGER NOT NULL,
    ended_at     REAL NOT NULL,
    discards     INTEGER NOT NULL,
    discard_loss REAL NOT NULL,
    plays        INTEGER NOT NULL,
    play_loss    REAL NOT NULL,
    luck         REAL,          -- NULL if the game could not be judged
    habits       TEXT NOT NULL, -- JSON: for each habit, how often it showed and what it cost
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX reviews_by_user ON reviews (user_id, ended_at);

-- Costly decisions that their player has not yet put right.
CREATE TABLE mistakes (
    game_id  INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    deal     INTEGER NOT NULL,
    held     INTEGER NOT NULL, -- how many cards were in the hand, which fixes the moment in the deal
    user_id  INTEGER NOT NULL,
    cost     REAL NOT NULL,
    again_at INTEGER,          -- after a wrong answer: how many answers will have been given when it returns
    PRIMARY KEY (game_id, seat, deal, held),
    FOREIGN KEY (game_id, seat) REFERENCES reviews ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX mistakes_by_user ON mistakes (user_id);

-- The servers whose members may open a person's progress page.
CREATE TABLE progress_shares (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;

-- A person's latest question of each kind.
CREATE TABLE drills (
    user_id  INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    token    INTEGER NOT NULL, -- random, and on the question's buttons
    question TEXT NOT NULL,    -- JSON
    taps     TEXT NOT NULL,    -- JSON: the answer so far
    answered INTEGER NOT NULL,
    history  TEXT NOT NULL,    -- JSON: the score, the level and the kinds of hand to bring back
    PRIMARY KEY (user_id, kind)
) WITHOUT ROWID;

-- Discards worked out ahead of need. Everyone goes through them in order.
CREATE TABLE drill_puzzles (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    level  INTEGER NOT NULL,
    puzzle TEXT NOT NULL
);
CREATE INDEX drill_puzzles_by_level ON drill_puzzles (level);
