-- Results become the source from which ratings and boards can be recounted.
ALTER TABLE results ADD source TEXT NOT NULL DEFAULT 'played' CHECK (source IN ('played', 'reported'));
ALTER TABLE results ADD pool TEXT NOT NULL DEFAULT 'standard'; -- games in one pool share their ratings
ALTER TABLE results ADD position INTEGER NOT NULL DEFAULT 0;   -- the order in which a season's games count
ALTER TABLE results ADD voided INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD event_id INTEGER;
ALTER TABLE results ADD event_number INTEGER;
-- In place of user_id for a person who asked to be forgotten: a random negative number that joins their
-- results, or 0 if they were erased before there was one. A guest has neither.
ALTER TABLE results ADD alias INTEGER;
-- JSON: the seat's best hand, or null. NULL in older rows, until a recount has to read it from the moves.
ALTER TABLE results ADD hand TEXT;

UPDATE results SET position = ordered.position, alias = iif(user_id IS NULL, 0, NULL),
                   hand = iif(figures = '{}', 'null', NULL)
FROM (
    SELECT game_id, row_number() OVER (ORDER BY min(ended_at), game_id) AS position
    FROM results GROUP BY game_id
) ordered WHERE ordered.game_id = results.game_id;

-- Someone who resigned the deciding game has lost the match, even if their partner won it.
UPDATE results SET match_verdict = 'loss' WHERE match_verdict != 'loss' AND EXISTS (
    SELECT 1 FROM seats WHERE (game_id, seat) = (results.game_id, results.seat) AND presence = 'quit'
);

CREATE INDEX results_in_order ON results (guild_id, season, position);
CREATE INDEX results_voided ON results (guild_id, season) WHERE voided;
CREATE INDEX results_by_event ON results (event_id, event_number) WHERE event_id IS NOT NULL;

ALTER TABLE ratings RENAME TO old_ratings;
-- The key's columns come first, or SQLite 3.40's quick_check takes the table for damaged.
CREATE TABLE ratings (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    pool     TEXT NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    games    INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, season, pool)
) WITHOUT ROWID;
INSERT INTO ratings SELECT user_id, guild_id, season, 'standard', mu, sigma, games FROM old_ratings;
DROP TABLE old_ratings;
CREATE INDEX ratings_by_server ON ratings (guild_id, season);

UPDATE standings SET detail = json_set(detail, '$.opponents', (
    SELECT count(DISTINCT coalesce(other.user_id, other.alias))
    FROM results own CROSS JOIN results other ON other.game_id = own.game_id AND other.side != own.side
    WHERE (own.user_id, own.guild_id, own.season) = (standings.user_id, standings.guild_id, standings.period)
      AND own.rated AND own.verdict != 'void'
)) WHERE board = 'rating';

-- Seasons whose ratings and boards no longer follow from their results.
CREATE TABLE recounts (
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    revision INTEGER NOT NULL, -- rises when a recount that is under way must start again
    PRIMARY KEY (guild_id, season)
) WITHOUT ROWID;

-- Members whom an admin has taken off the boards. Their rows are kept, hidden, so that it can be undone.
CREATE TABLE removals (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;

ALTER TABLE standings ADD hidden INTEGER NOT NULL DEFAULT 0;
DROP INDEX standings_in_order;
CREATE INDEX standings_in_order
ON standings (guild_id, board, period, hidden, merit DESC, user_id, partner_id);

DROP TRIGGER standing_added;
DROP TRIGGER standing_moved;
DROP TRIGGER standing_removed;
CREATE TRIGGER standing_added AFTER INSERT ON standings WHEN NOT new.hidden BEGIN
    INSERT INTO ties VALUES (new.guild_id, new.board, new.period, new.merit, 1)
    ON CONFLICT (guild_id, board, period, merit) DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER standing_moved AFTER UPDATE OF merit, hidden ON standings
WHEN (new.merit, new.hidden) != (old.merit, old.hidden) BEGIN
    UPDATE ties SET size = size - 1
    WHERE (guild_id, board, period, merit) = (old.guild_id, old.board, old.period, old.merit)
      AND NOT old.hidden;
    INSERT INTO ties SELECT new.guild_id, new.board, new.period, new.merit, 1 WHERE NOT new.hidden
    ON CONFLICT (guild_id, board, period, merit) DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER standing_removed AFTER DELETE ON standings WHEN NOT old.hidden BEGIN
    UPDATE ties SET size = size - 1
    WHERE (guild_id, board, period, merit) = (old.guild_id, old.board, old.period, old.merit);
END;

-- Who changed what. A person who asked to be forgotten is NULL.
CREATE TABLE corrections (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    made_at  REAL NOT NULL,
    made_by  INTEGER,
    kind     TEXT NOT NULL CHECK (kind IN ('void', 'replace', 'remove', 'put-back')),
    game_id  INTEGER,          -- the game that was voided or replaced
    user_id  INTEGER,          -- the member who was removed or put back
    number   INTEGER NOT NULL  -- the game that replaced it, or how many games a removal voided
);
CREATE INDEX corrections_by_server ON corrections (guild_id);

-- Games on real boards that wait for an opponent's word. A row goes when it is confirmed, refused or lapses.
CREATE TABLE reports (
    id           INTEGER PRIMARY KEY, -- random, so that no button fits another report after a restore
    guild_id     INTEGER NOT NULL,
    score        INTEGER NOT NULL,    -- of the reporter's side
    their_score  INTEGER NOT NULL,
    event_id     INTEGER,
    event_number INTEGER,
    lapses_at    REAL NOT NULL,
    channel_id   INTEGER,             -- set, with message_id, once it is posted
    message_id   INTEGER
);
CREATE INDEX reports_to_lapse ON reports (lapses_at);

CREATE TABLE report_seats (
    report_id INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    seat      INTEGER NOT NULL, -- the reporter has seat 0, and partners sit opposite
    user_id   INTEGER NOT NULL,
    name      TEXT NOT NULL,
    PRIMARY KEY (report_id, seat)
) WITHOUT ROWID;
CREATE INDEX report_seats_by_user ON report_seats (user_id);
