-- A game keeps one message in each place. These let a move of it be finished after a crash.
ALTER TABLE messages ADD COLUMN moving_after INTEGER NOT NULL DEFAULT 0; -- a newer copy may follow this id
ALTER TABLE messages ADD COLUMN replaces INTEGER NOT NULL DEFAULT 0;     -- an older copy, yet to be deleted
CREATE INDEX messages_moving ON messages (game_id) WHERE moving_after OR replaces;
