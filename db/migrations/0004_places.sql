-- Outside a server, guild_id is 0.
ALTER TABLE games ADD COLUMN place_kind TEXT NOT NULL DEFAULT 'server';
ALTER TABLE games ADD COLUMN listed INTEGER NOT NULL DEFAULT 1;       -- whether it has a public message
ALTER TABLE games ADD COLUMN event_id INTEGER;                        -- the event that opened it
ALTER TABLE games ADD COLUMN event_game INTEGER;                      -- and that event's number for it
ALTER TABLE games ADD COLUMN captions TEXT;                           -- JSON: what each seat is told of that
ALTER TABLE games ADD COLUMN sealed INTEGER NOT NULL DEFAULT 0;       -- its cards stay secret after it ends
ALTER TABLE games ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;     -- it was in play in a restored backup
ALTER TABLE games ADD COLUMN opened_after INTEGER NOT NULL DEFAULT 0; -- a Discord id older than its messages
CREATE UNIQUE INDEX games_by_event ON games (event_id, event_game) WHERE event_id IS NOT NULL;

ALTER TABLE seats ADD COLUMN auto_play INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN holiday_until REAL;
-- A person may have several relaxed games in a channel.
DROP INDEX seats_one_a_channel;
CREATE INDEX seats_taken ON seats (user_id) WHERE seated_in IS NOT NULL;
CREATE INDEX seats_invited ON seats (user_id) WHERE presence = 'invited';

CREATE TABLE play_preferences (
    user_id       INTEGER PRIMARY KEY,
    auto_play     INTEGER NOT NULL DEFAULT 0, -- play a card unasked when only one rank is legal
    holiday_until REAL NOT NULL DEFAULT 0,    -- Unix time
    holiday_days  INTEGER NOT NULL DEFAULT 0, -- days taken in holiday_year
    holiday_year  INTEGER NOT NULL DEFAULT 0
);
