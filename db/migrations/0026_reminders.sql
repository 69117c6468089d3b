-- A row for each person who has asked to be reminded of the daily.
CREATE TABLE reminders (
    user_id       INTEGER PRIMARY KEY,
    hour          INTEGER NOT NULL, -- on the clocks of `zone`
    zone          TEXT NOT NULL,
    due_at        REAL NOT NULL,
    sent_at       REAL,
    ignored       INTEGER NOT NULL DEFAULT 0, -- how many were sent since one was used or a daily finished
    played_day_id INTEGER NOT NULL DEFAULT 0  -- the last day that they had finished when `ignored` was counted
);
CREATE INDEX reminders_due ON reminders (due_at);
