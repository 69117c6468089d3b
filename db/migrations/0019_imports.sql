-- Rows of an import that looked like cards and could not be used. A night has no title while one waits.
CREATE TABLE unusable_rows (
    id        INTEGER PRIMARY KEY,
    night_id  INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    import_id INTEGER NOT NULL REFERENCES club_imports ON DELETE CASCADE,
    mark      INTEGER NOT NULL, -- a hash of the row's figures. The newest row with a mark is the one that holds
    waits     INTEGER           -- 0 once the organiser has left it out, and NULL once it is fixed or deleted
);
CREATE INDEX unusable_rows_by_night ON unusable_rows (night_id);
CREATE INDEX unusable_rows_by_import ON unusable_rows (import_id);

-- What an organiser said of a table's columns, dates and length. The newest for the same headings holds.
CREATE TABLE layouts (
    import_id INTEGER NOT NULL REFERENCES club_imports ON DELETE CASCADE,
    headings  INTEGER NOT NULL, -- a hash
    answers   TEXT NOT NULL,    -- JSON: "columns", "games" and "day_first"
    PRIMARY KEY (import_id, headings)
) WITHOUT ROWID;
