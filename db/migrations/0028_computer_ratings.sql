-- A person's rating against the computer. It belongs to no server.
CREATE TABLE computer_ratings (
    user_id INTEGER PRIMARY KEY,
    points  INTEGER NOT NULL,
    games   INTEGER NOT NULL
);

-- What a game did to that rating. Until the game ends, a row only says that the coach was asked.
CREATE TABLE computer_games (
    game_id       INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    user_id       INTEGER NOT NULL,
    helped        INTEGER NOT NULL,
    points_before INTEGER,
    points_after  INTEGER,
    games_after   INTEGER
);
CREATE INDEX computer_games_of_user ON computer_games (user_id);
