-- When an erasure's text left the tables. The VACUUM that ends it may wait, but not past a day.
ALTER TABLE erasures ADD COLUMN owed_since REAL NOT NULL DEFAULT 0;

-- Reminders that are committed and not yet sent. `players` is a JSON list of the game's own ids.
CREATE TABLE reminders (
    game INTEGER NOT NULL,
    step INTEGER NOT NULL,
    subject INTEGER NOT NULL,
    reason TEXT NOT NULL,
    players TEXT NOT NULL,
    due_at REAL NOT NULL,
    in_doubt_since REAL,
    PRIMARY KEY (game, step, subject)
) WITHOUT ROWID;
