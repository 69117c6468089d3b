CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    defaults TEXT NOT NULL -- JSON: the options that a plain start uses
);

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    dms     TEXT NOT NULL CHECK (dms IN ('on', 'off', 'closed'))
);

CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused: old buttons name it
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    thread_id  INTEGER,
    status     TEXT NOT NULL CHECK (status IN ('lobby', 'playing', 'finished', 'cancelled', 'broken')),
    setup      TEXT NOT NULL,    -- JSON: rules, pace and the match so far
    follows    INTEGER,          -- the game that this is a rematch of
    seed       TEXT NOT NULL,
    next_seed  TEXT NOT NULL,    -- the rematch's seed, sealed on this game's last message
    nonce      TEXT NOT NULL,
    note       TEXT NOT NULL,    -- why it closed, where the events do not say
    created_at REAL NOT NULL,    -- Unix time
    ended_at   REAL,
    version    INTEGER NOT NULL, -- rises with every save
    drawn      INTEGER NOT NULL DEFAULT 0, -- the last version known to have reached Discord
    lateness   INTEGER NOT NULL,
    due_at     REAL,             -- on the table clock, which stops while the bot is down
    wake_at    REAL              -- due_at, or 0 while the bot itself has a step to take
);
CREATE INDEX games_to_wake ON games (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX games_to_draw ON games (id) WHERE drawn < version;
CREATE INDEX games_open ON games (guild_id, channel_id) WHERE status IN ('lobby', 'playing');
CREATE INDEX games_by_server ON games (guild_id);
CREATE UNIQUE INDEX games_one_rematch ON games (follows) WHERE follows IS NOT NULL AND status != 'cancelled';

CREATE TABLE seats (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    user_id   INTEGER, -- NULL for a computer, or for a person who asked to be forgotten
    name      TEXT NOT NULL,
    level     TEXT,    -- set for a computer
    presence  TEXT NOT NULL CHECK (presence IN ('invited', 'here', 'away', 'quit')),
    covered   INTEGER NOT NULL, -- moves that the computer made for a person
    picked    INTEGER,          -- the first of two discards, as a place in the dealt hand
    seated_in INTEGER,          -- the channel, for as long as the person is sitting here
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id, game_id) WHERE user_id IS NOT NULL;
CREATE UNIQUE INDEX seats_one_a_channel ON seats (user_id, seated_in) WHERE seated_in IS NOT NULL;

CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    events  TEXT NOT NULL, -- versioned JSON
    PRIMARY KEY (game_id, version)
) WITHOUT ROWID;

CREATE TABLE messages (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    slot       INTEGER NOT NULL, -- a seat's DM, or -1 for the channel
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    deal       INTEGER NOT NULL, -- 0 for the lobby
    told       INTEGER NOT NULL, -- how many of the deal's events have been announced by a new message
    PRIMARY KEY (game_id, slot)
) WITHOUT ROWID;
