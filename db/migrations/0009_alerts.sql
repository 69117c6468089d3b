-- Who has been told what, so that nobody is told twice.
CREATE TABLE alerts (
    user_id    INTEGER NOT NULL,
    key        TEXT NOT NULL,
    game_id    INTEGER REFERENCES games ON DELETE CASCADE,
    sent_at    REAL NOT NULL,    -- Unix time
    channel_id INTEGER,          -- NULL until Discord has answered; 0 if the person could not be reached
    message_id INTEGER NOT NULL DEFAULT 0, -- 0 once the message needs no further edit
    direct     INTEGER NOT NULL DEFAULT 0, -- whether it went by DM
    PRIMARY KEY (user_id, key)
) WITHOUT ROWID;
CREATE INDEX alerts_by_game ON alerts (game_id) WHERE game_id IS NOT NULL;
