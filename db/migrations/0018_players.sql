DROP TABLE old_results;
DROP TABLE old_report_posts;
DROP TABLE old_event_entrants;
DROP TABLE old_event_fixtures;
DROP TABLE club_cards;
DROP TABLE club_spellings;
DROP TABLE club_players;
DROP TABLE members;
DROP TABLE removals;

CREATE INDEX results_by_player ON results (player_id, season, ended_at);
-- A person's finished games, newest first, whatever their season.
CREATE INDEX results_by_time ON results (player_id, ended_at, game_id, side);
CREATE INDEX results_by_server ON results (guild_id);
CREATE INDEX results_in_order ON results (guild_id, season, position);
CREATE INDEX results_voided ON results (guild_id, season) WHERE voided;
CREATE INDEX results_by_event ON results (event_id, event_number) WHERE event_id IS NOT NULL;
CREATE UNIQUE INDEX results_one_a_fixture ON results (event_id, event_number, seat)
WHERE event_id IS NOT NULL AND NOT voided;

CREATE TRIGGER game_deleted AFTER DELETE ON games BEGIN
    DELETE FROM results WHERE game_id = old.id;
END;

DROP INDEX games_abandoned;
CREATE INDEX games_abandoned ON games (ended_at) WHERE status = 'cancelled';
