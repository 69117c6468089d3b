-- The bot's DM with each person, so that it is opened only once.
CREATE TABLE direct_channels (
    user_id    INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL
);

CREATE INDEX alerts_by_key ON alerts (key) WHERE game_id IS NULL;

INSERT INTO meta (key, value) VALUES ('id_key', lower(hex(randomblob(32))));
