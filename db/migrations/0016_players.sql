-- The tables that point at players. The next step fills them from the old ones, and the one after drops those.

-- Someone in one server: a member's account, or a name on the roster. Rows that are joined are one person.
CREATE TABLE players (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id     INTEGER NOT NULL,           -- 0 for private games
    member       INTEGER NOT NULL DEFAULT 0, -- whether the row was made for an account
    user_id      INTEGER,                    -- that account, until it is erased
    account_name TEXT,                       -- the name that the account last used with the bot
    name         TEXT,                       -- the name on the roster, or NULL if the row is not on it
    joined_to    INTEGER,                    -- the row that Link or Merge made this one a part of
    person_id    INTEGER NOT NULL DEFAULT 0, -- of all the rows that are joined: the account's, or else the top one
    removed      INTEGER NOT NULL DEFAULT 0, -- whether an admin has taken the account off the boards
    erased_at    REAL,                       -- Unix time
    erased_in    INTEGER,                    -- the season then. Earlier ones keep the player's place
    import_id    INTEGER,                    -- the import that added the row,
    imported_to  INTEGER                     -- and the row that it joined this one to
);
CREATE UNIQUE INDEX players_by_user ON players (user_id, guild_id) WHERE user_id IS NOT NULL;
CREATE INDEX players_by_server ON players (guild_id);
CREATE INDEX players_by_person ON players (person_id);
CREATE TRIGGER player_added AFTER INSERT ON players WHEN new.person_id = 0 BEGIN
    UPDATE players SET person_id = new.id WHERE id = new.id;
END;

-- Each row, with the account and the names of the person that it is a part of. The erased have neither.
CREATE VIEW people AS
SELECT id AS player_id, guild_id, person_id, erased_at IS NOT NULL AS erased,
       (SELECT member FROM players WHERE id = own.person_id) AS member,
       (SELECT user_id FROM players WHERE id = own.person_id) AS user_id,
       (SELECT account_name FROM players WHERE id = own.person_id) AS account_name,
       (SELECT name FROM players WHERE person_id = own.person_id AND joined_to IS NULL) AS roster_name
FROM players own;

-- The names that an organiser has given a row. Once it is erased, each is '#' and a keyed hash.
CREATE TABLE spellings (
    guild_id  INTEGER NOT NULL,
    key       TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    UNIQUE (guild_id, key, player_id)
);
CREATE INDEX spellings_by_player ON spellings (player_id);

DROP INDEX results_by_user;
DROP INDEX results_by_server;
DROP INDEX results_in_order;
DROP INDEX results_voided;
DROP INDEX results_by_event;
DROP INDEX results_one_a_fixture;
DROP INDEX results_by_time;
ALTER TABLE results RENAME TO old_results;
-- What a finished game meant for each person in it. A game on a real board has a number, but no row in games.
CREATE TABLE results (
    game_id       INTEGER NOT NULL,
    seat          INTEGER NOT NULL,
    guild_id      INTEGER NOT NULL,
    season        INTEGER NOT NULL,
    position      INTEGER NOT NULL, -- the order in which a season's games count
    player_id     INTEGER,          -- NULL for someone who was erased under the first release
    ended_at      REAL NOT NULL,
    source        TEXT NOT NULL CHECK (source IN ('played', 'reported')),
    players       INTEGER NOT NULL,
    partners      INTEGER NOT NULL,
    target        INTEGER NOT NULL,
    variant       TEXT NOT NULL,
    pool          TEXT NOT NULL,    -- games in one pool share their ratings
    ratable       INTEGER NOT NULL, -- whether it was rated when it was played
    rated         INTEGER NOT NULL, -- the same, unless Unlink has since made one of its players a guest
    voided        INTEGER NOT NULL DEFAULT 0,
    ending        TEXT NOT NULL,
    side          INTEGER NOT NULL,
    score         INTEGER NOT NULL,
    verdict       TEXT NOT NULL CHECK (verdict IN ('win', 'loss', 'void')),
    match_verdict TEXT,             -- set in the game that ends a match
    unpaid        INTEGER NOT NULL, -- a win by a repeated forfeit: 1, or 2 if it also won a match
    skunks        INTEGER NOT NULL, -- sides that this winner skunked
    skunked       INTEGER NOT NULL, -- 1, or 2 for a double skunk
    rating_before INTEGER,
    rating_after  INTEGER,
    figures       TEXT NOT NULL,    -- JSON: sums of hands, cribs, pegging and counting
    hand          TEXT,             -- JSON: the seat's best hand, or null. NULL until read from old moves
    event_id      INTEGER,
    event_number  INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

ALTER TABLE report_posts RENAME TO old_report_posts;
-- Where a confirmed report was posted, until that post has been marked as void.
CREATE TABLE report_posts (
    game_id    INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL
);
INSERT INTO report_posts SELECT * FROM old_report_posts;

-- In these two a player is always a person_id.
ALTER TABLE ratings RENAME COLUMN user_id TO player_id;
ALTER TABLE standings RENAME COLUMN user_id TO player_id;

ALTER TABLE event_entrants RENAME TO old_event_entrants;
CREATE TABLE event_entrants (
    event_id  INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    detail    TEXT NOT NULL, -- JSON, which names nobody
    PRIMARY KEY (event_id, number)
) WITHOUT ROWID;
CREATE INDEX event_entrants_by_player ON event_entrants (player_id);

ALTER TABLE event_fixtures RENAME TO old_event_fixtures;
CREATE TABLE event_fixtures (
    event_id      INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    number        INTEGER NOT NULL, -- games.event_game and results.event_number
    first_side    INTEGER NOT NULL, -- an entrant's number, or 0 for the computer
    second_side   INTEGER,          -- NULL for the computer
    dealer        INTEGER,
    round         INTEGER NOT NULL,
    extra         INTEGER NOT NULL,
    state         TEXT NOT NULL,
    game_id       INTEGER,
    basis         TEXT,             -- NULL until it has had a result
    awarded_to    INTEGER,          -- the side, 0 or 1, that won a forfeit or a walkover
    first_points  INTEGER,          -- these two are NULL where the game's rows in results have them
    second_points INTEGER,
    ended_at      REAL,
    undone        INTEGER NOT NULL,
    voided_after  INTEGER,
    voided_by     INTEGER,
    report        TEXT NOT NULL,    -- JSON: what its players have said of a game on a real board
    clock         TEXT NOT NULL,    -- JSON: when it was paired, and who has kept it waiting
    duplicate     TEXT NOT NULL,    -- JSON: the throw and the pegging of a duplicate's hand
    PRIMARY KEY (event_id, number)
) WITHOUT ROWID;

-- Those who have run an event, and are told when a score in it is disputed.
CREATE TABLE event_organisers (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (event_id, user_id)
) WITHOUT ROWID;
INSERT INTO event_organisers SELECT DISTINCT event_id, user_id FROM event_corrections WHERE user_id IS NOT NULL;

-- A night on paper, or any event from when it begins.
CREATE TABLE nights (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL, -- for a season from before the server's first, the year in which it began
    day      TEXT NOT NULL,
    undated  INTEGER NOT NULL, -- whether the day is the bot's own guess, from its clock
    event_id INTEGER UNIQUE REFERENCES events ON DELETE CASCADE,
    games    INTEGER           -- the length of an event's cards, or 0 if it has none. NULL on paper
);
CREATE INDEX nights_by_season ON nights (guild_id, season);

-- What a finished event gave each player. It is counted again after a correction.
CREATE TABLE event_cards (
    night_id    INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    player_id   INTEGER NOT NULL,
    points      INTEGER, -- the card, which only a club night has
    won         INTEGER,
    spread      INTEGER,
    games       INTEGER,
    club_points INTEGER NOT NULL,
    title       INTEGER NOT NULL,
    slam        INTEGER NOT NULL,
    PRIMARY KEY (night_id, player_id)
) WITHOUT ROWID;
CREATE INDEX event_cards_by_player ON event_cards (player_id);

-- An import is written and deleted a little at a time. Only one that stands is ever read.
ALTER TABLE club_imports ADD stands INTEGER NOT NULL DEFAULT 1;

-- What organisers have done to the cards of nights, in order.
CREATE TABLE card_changes (
    id        INTEGER PRIMARY KEY,
    night_id  INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    points    INTEGER, -- the player's new card, or NULL to remove theirs
    won       INTEGER,
    spread    INTEGER,
    games     INTEGER,
    plus      INTEGER, -- the sum of the winning spreads, where it was given
    import_id INTEGER, -- NULL for a change that a merge made
    kept_id   INTEGER, -- for a card that is set aside: the person's other row, whose card counts
    replaces  TEXT     -- the event's card, as 'player points won spread'. A correction of that ends the change
);
CREATE INDEX card_changes_by_night ON card_changes (night_id);
CREATE INDEX card_changes_by_player ON card_changes (player_id);
CREATE INDEX card_changes_by_import ON card_changes (import_id);

-- Seasons whose club board no longer follows from their cards.
CREATE TABLE club_boards_due (
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    revision INTEGER NOT NULL, -- rises when a count that is under way must start again
    PRIMARY KEY (guild_id, season)
) WITHOUT ROWID;

-- The name of the table's policy.
ALTER TABLE games RENAME COLUMN place_kind TO policy;
UPDATE games SET policy = 'event' WHERE event_id IS NOT NULL;
