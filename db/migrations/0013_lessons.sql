-- Each person's guided game. Its deals are fixed, so their answers are all that it takes to rebuild it.
CREATE TABLE lessons (
    user_id INTEGER PRIMARY KEY,
    tag     INTEGER NOT NULL, -- tells its buttons from those of the person's earlier lessons
    answers TEXT NOT NULL,    -- numbers, with spaces between
    picked  TEXT NOT NULL     -- the places of the cards that are picked now, likewise
);

-- What each person last chose on the home screen's Play panel.
CREATE TABLE usual_games (
    user_id INTEGER PRIMARY KEY,
    choice  TEXT NOT NULL -- JSON
);
