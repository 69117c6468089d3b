-- The pages of reviews that have been posted, so that none is posted twice in a channel.
CREATE TABLE review_shares (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat       INTEGER NOT NULL,
    deal       INTEGER NOT NULL, -- with held, the slip as in mistakes. Both are 0 for the summary
    held       INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat, deal, held, channel_id)
) WITHOUT ROWID;
