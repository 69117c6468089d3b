-- A finished game's moves, which take a fifteenth of the room here. Older games are packed in the background.
CREATE TABLE packed_moves (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    moves   BLOB NOT NULL -- bzip2 of its rows of `moves`, one a line
);

CREATE INDEX games_abandoned ON games (ended_at) WHERE status = 'cancelled' AND seed != '';
