-- Those who have used the bot, and so may be sent a DM. A keyed hash, so that one tap stores nobody's id.
CREATE TABLE dm_permissions (hash TEXT PRIMARY KEY) WITHOUT ROWID;
