-- A person's finished games, newest first, whatever their server or season.
CREATE INDEX results_by_time ON results (user_id, ended_at, game_id, side) WHERE user_id IS NOT NULL;
