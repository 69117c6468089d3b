-- A club's lasting players. On the club board, one with no account has the user_id -id.
CREATE TABLE club_players (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id  INTEGER NOT NULL,
    user_id   INTEGER,
    name      TEXT NOT NULL,
    erased_in INTEGER, -- the season in which they were erased. Earlier ones keep their place, with no name
    import_id INTEGER  -- the import that added them
);
CREATE INDEX club_players_by_server ON club_players (guild_id);
CREATE UNIQUE INDEX club_players_by_user ON club_players (user_id, guild_id) WHERE user_id IS NOT NULL;

-- The names that an organiser has given a player. A name that a member chose for themselves is not one.
CREATE TABLE club_spellings (
    guild_id  INTEGER NOT NULL,
    key       TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES club_players ON DELETE CASCADE,
    import_id INTEGER, -- the import that brought it
    PRIMARY KEY (guild_id, key)
) WITHOUT ROWID;
CREATE INDEX club_spellings_by_player ON club_spellings (player_id);

CREATE TABLE club_imports (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    made_at  REAL NOT NULL
);
CREATE INDEX club_imports_by_server ON club_imports (guild_id);

-- What an event or an import gave a player. Of their cards for one date, the newest import's counts.
CREATE TABLE club_cards (
    guild_id    INTEGER NOT NULL,
    season      INTEGER NOT NULL, -- for a season from before the server's first, the year in which it began
    day         TEXT NOT NULL,
    player_id   INTEGER NOT NULL REFERENCES club_players ON DELETE CASCADE,
    points      INTEGER,          -- the card, which only a night has
    won         INTEGER,
    spread      INTEGER,
    games       INTEGER,
    plus        INTEGER,          -- the sum of the winning spreads, where an import gave it
    import_id   INTEGER REFERENCES club_imports ON DELETE CASCADE,
    event_id    INTEGER REFERENCES events ON DELETE CASCADE,
    entrant     INTEGER,          -- this and the rest are an event's
    club_points INTEGER NOT NULL,
    title       INTEGER NOT NULL,
    slam        INTEGER NOT NULL
);
CREATE INDEX club_cards_by_season ON club_cards (guild_id, season);
CREATE INDEX club_cards_by_player ON club_cards (player_id);
CREATE INDEX club_cards_by_import ON club_cards (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX club_cards_by_event ON club_cards (event_id) WHERE event_id IS NOT NULL;

-- Events from before there was a roster. The bot enters their players and cards when it next starts.
CREATE TABLE club_backlog (event_id INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE);
INSERT INTO club_backlog SELECT id FROM events;
