-- The bot's DM with each person, so that it is opened only once.
CREATE TABLE direct_channels (
    user_id    INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL
);
INSERT OR IGNORE INTO direct_channels
SELECT user_id, channel_id FROM messages JOIN seats USING (game_id) WHERE seat = slot AND user_id IS NOT NULL;
INSERT OR IGNORE INTO direct_channels SELECT user_id, channel_id FROM alerts WHERE direct AND channel_id;

CREATE INDEX alerts_by_key ON alerts (key) WHERE game_id IS NULL;

INSERT INTO meta (key, value) VALUES ('id_key', lower(hex(randomblob(32))));

-- Who has asked to be forgotten, so that a restore does not bring them back.
CREATE TABLE erasures (
    key   TEXT NOT NULL,    -- the id_key of the database that erased them
    hash  TEXT NOT NULL,    -- of their id
    times INTEGER NOT NULL, -- someone can play again, and be erased again
    PRIMARY KEY (key, hash)
) WITHOUT ROWID;
