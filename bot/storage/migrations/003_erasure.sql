CREATE INDEX accounts_by_account ON accounts (account);
CREATE INDEX games_by_server ON games (server);

-- Erasures that are promised and not yet finished, so that a crash cannot cut one short.
-- `authors` is a JSON list of player ids, or NULL for the whole game.
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL,
    authors TEXT,
    journal_done INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE removed_servers (
    server INTEGER PRIMARY KEY,
    at REAL NOT NULL
);
