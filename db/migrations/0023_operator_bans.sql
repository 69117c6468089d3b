-- The people and servers that the operator has banned. A hash outlasts `forget-me`, and names nobody.
CREATE TABLE operator_bans (
    hash       TEXT PRIMARY KEY,          -- a keyed hash of the id
    pending_id INTEGER,                   -- the id itself, until the bot has closed its games
    told       INTEGER NOT NULL DEFAULT 0 -- whether the person has been told
) WITHOUT ROWID;
