CREATE TABLE events (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    thread_id  INTEGER,
    stage      TEXT NOT NULL CHECK (stage IN ('entry', 'running', 'finished', 'cancelled')),
    starts_at  REAL,             -- Unix time
    overdue_on REAL,             -- on the table clock: since when starts_at has been past
    due_on     REAL,             -- on the table clock: when there is next something to decide
    version    INTEGER NOT NULL, -- rises with every save
    drawn      INTEGER NOT NULL DEFAULT 0, -- the last version known to have reached Discord
    plan       TEXT NOT NULL,    -- JSON: the format, the name and the rules
    detail     TEXT NOT NULL     -- JSON: its messages, and how it ended
);
CREATE INDEX events_by_server ON events (guild_id, id);
CREATE INDEX events_open ON events (guild_id) WHERE stage IN ('entry', 'running');
CREATE INDEX events_to_draw ON events (id) WHERE drawn < version;

-- People are named only in user_id and name, here and below, and never in the JSON.
CREATE TABLE event_entrants (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    user_id  INTEGER, -- NULL for a guest, or for a person who asked to be forgotten
    name     TEXT NOT NULL,
    detail   TEXT NOT NULL,
    PRIMARY KEY (event_id, number)
) WITHOUT ROWID;
CREATE INDEX event_entrants_by_user ON event_entrants (user_id) WHERE user_id IS NOT NULL;

CREATE TABLE event_fixtures (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    number   INTEGER NOT NULL, -- games.event_game
    detail   TEXT NOT NULL,    -- JSON: the sides and the result
    PRIMARY KEY (event_id, number)
) WITHOUT ROWID;

CREATE TABLE event_corrections (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    user_id  INTEGER, -- who made it
    name     TEXT NOT NULL,
    detail   TEXT NOT NULL,
    PRIMARY KEY (event_id, number)
) WITHOUT ROWID;
CREATE INDEX event_corrections_by_user ON event_corrections (user_id) WHERE user_id IS NOT NULL;

-- What a finished event adds to each member's season. It is counted again after a correction.
CREATE TABLE event_honours (
    event_id    INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    user_id     INTEGER NOT NULL,
    guild_id    INTEGER NOT NULL,
    season      INTEGER NOT NULL,
    club_points INTEGER NOT NULL,
    title       INTEGER NOT NULL,
    slam        INTEGER NOT NULL,
    points      INTEGER, -- the card, which only a night has
    won         INTEGER,
    spread      INTEGER,
    PRIMARY KEY (event_id, user_id)
) WITHOUT ROWID;
CREATE INDEX event_honours_by_user ON event_honours (user_id, guild_id, season);
