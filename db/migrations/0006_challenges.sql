-- A random number that a row's buttons carry, because ids are used again after a restore. 0 in older rows.
ALTER TABLE days ADD COLUMN tag INTEGER NOT NULL DEFAULT 0;
ALTER TABLE squares ADD COLUMN tag INTEGER NOT NULL DEFAULT 0;

-- Whether anyone has a ranked attempt at any challenge. `played` says the same of the Square alone.
ALTER TABLE days ADD COLUMN attempted INTEGER NOT NULL DEFAULT 0;
UPDATE days SET attempted = played;
-- Whether missing the day ends no streak.
ALTER TABLE days ADD COLUMN excused INTEGER NOT NULL DEFAULT 0;
-- Whether the day was open in a backup that was restored, so that anyone may have seen its cards.
ALTER TABLE days ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;

CREATE TABLE challenges_off (
    guild_id INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    PRIMARY KEY (guild_id, kind)
) WITHOUT ROWID;

-- A day gets its discard puzzle when someone first asks for it.
CREATE TABLE discard_puzzles (
    day_id INTEGER PRIMARY KEY REFERENCES days ON DELETE CASCADE,
    ranks  TEXT NOT NULL, -- of the six cards, in order
    puzzle TEXT NOT NULL  -- JSON, with what the coach made of each throw
);
CREATE INDEX discard_puzzles_by_ranks ON discard_puzzles (ranks);

-- Found ahead of time, and seen by nobody.
CREATE TABLE spare_puzzles (
    id     INTEGER PRIMARY KEY,
    puzzle TEXT NOT NULL
);

CREATE TABLE discards (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL, -- negative for a person who asked to be forgotten
    day_id  INTEGER NOT NULL REFERENCES days ON DELETE CASCADE,
    tag     INTEGER NOT NULL,
    picked  TEXT NOT NULL DEFAULT '', -- a digit for each picked card's place in the hand
    score   INTEGER, -- once confirmed: the chance of winning lost, in hundredths of a percent, or 0 if right
    ranked  INTEGER NOT NULL DEFAULT 0,
    shared  INTEGER NOT NULL DEFAULT 0,
    UNIQUE (day_id, user_id)
);
CREATE INDEX discards_by_user ON discards (user_id, day_id);
