-- An event keeps why it was stopped, in place of a sentence.
UPDATE events SET detail = json_set(json_remove(detail, '$.note'), '$.stopped', CASE json_extract(detail, '$.note')
    WHEN '' THEN NULL
    WHEN 'The organiser called it off.' THEN 'called-off'
    WHEN 'It was never started.' THEN 'never-started'
    WHEN 'Too few people joined.' THEN 'too-few'
    WHEN 'Nobody finished a game.' THEN 'nothing-played'
    WHEN 'Too many of its games were stopped.' THEN 'too-many-stopped'
    WHEN 'Its channel is gone.' THEN 'channel-gone'
    WHEN 'The bot was removed from the server.' THEN 'bot-removed'
    WHEN 'The bot went back to a backup, so it closed early.' THEN 'restored'
    ELSE 'ended-early'
END);

-- More kinds of correction.
ALTER TABLE corrections RENAME TO old_corrections;
CREATE TABLE corrections (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    made_at  REAL NOT NULL,
    made_by  INTEGER,          -- NULL for a person who asked to be forgotten, or for the bot
    kind     TEXT NOT NULL,
    game_id  INTEGER,          -- the game that it changed
    user_id  INTEGER,          -- the member who was removed or put back
    number   INTEGER NOT NULL  -- the game that replaced it, or how many games a removal voided
);
INSERT INTO corrections SELECT * FROM old_corrections;
DROP TABLE old_corrections;
CREATE INDEX corrections_by_server ON corrections (guild_id);

-- A game of an event has one standing result, which is the one that the event shows. Any other is voided.
CREATE TEMP TABLE surplus AS
SELECT DISTINCT results.guild_id, results.season, results.game_id
FROM results JOIN event_fixtures fixture ON (fixture.event_id, fixture.number) = (results.event_id, event_number)
WHERE NOT voided AND NOT (
    json_extract(detail, '$.state') = 'done' AND json_extract(detail, '$.game_id') IS results.game_id
);
UPDATE results SET voided = 1, rating_before = NULL, rating_after = NULL
WHERE game_id IN (SELECT game_id FROM surplus);
INSERT INTO corrections
SELECT NULL, guild_id, strftime('%s', 'now'), NULL, 'surplus', game_id, NULL, 0 FROM surplus ORDER BY game_id;
INSERT INTO recounts SELECT DISTINCT guild_id, season, 1 FROM surplus WHERE true
ON CONFLICT (guild_id, season) DO UPDATE SET revision = revision + 1;
DROP TABLE surplus;
CREATE UNIQUE INDEX results_one_a_fixture ON results (event_id, event_number, seat)
WHERE event_id IS NOT NULL AND NOT voided;

-- A win that did not pay because the same opponent had forfeited before: 1, or 2 if it also won a match.
ALTER TABLE results ADD unpaid INTEGER NOT NULL DEFAULT 0;
UPDATE results SET unpaid = iif(match_verdict IS 'void', 2, 1)
WHERE verdict = 'void' AND rated AND ending != 'pegged-out' AND figures != '{}' AND NOT EXISTS (
    SELECT 1 FROM results other
    WHERE other.game_id = results.game_id AND other.side != results.side AND other.verdict != 'loss'
);
INSERT INTO recounts
SELECT DISTINCT guild_id, season, 1 FROM results own WHERE unpaid AND EXISTS (
    SELECT 1 FROM results INDEXED BY results_voided WHERE guild_id = own.guild_id AND season = own.season AND voided
) ON CONFLICT (guild_id, season) DO UPDATE SET revision = revision + 1;

-- A report of an event's game waits for as long as that game does.
UPDATE reports SET lapses_at = 9e999 WHERE EXISTS (
    SELECT 1 FROM event_fixtures fixture
    WHERE (fixture.event_id, fixture.number) = (reports.event_id, event_number)
      AND json_extract(detail, '$.state') IN ('paired', 'playing')
);

-- Where a confirmed report was posted, until that post has been marked as void.
CREATE TABLE report_posts (
    game_id    INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL
);

-- Those who were off a server's boards when they asked to be forgotten, each as a keyed hash of their id.
CREATE TABLE bans (
    guild_id INTEGER NOT NULL,
    hash     TEXT NOT NULL,
    PRIMARY KEY (guild_id, hash)
) WITHOUT ROWID;

-- The club's roster keeps these, and counts them again from the events.
DROP TABLE event_honours;
