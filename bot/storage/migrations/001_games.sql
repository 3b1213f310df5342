-- A game's id is that of the interaction that started it, so no other database repeats it.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    ended INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX games_by_channel ON games (channel);
CREATE UNIQUE INDEX one_game_a_channel ON games (channel) WHERE NOT ended;

CREATE TABLE snapshots (
    game INTEGER PRIMARY KEY,
    format INTEGER NOT NULL,
    body TEXT NOT NULL
);

-- The only link between a game's own player ids and Discord.
CREATE TABLE accounts (
    game INTEGER NOT NULL,
    account INTEGER NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (game, account)
) WITHOUT ROWID;

CREATE TABLE journal (
    game INTEGER NOT NULL,
    step INTEGER NOT NULL,
    session INTEGER NOT NULL,
    topic INTEGER NOT NULL,
    format INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, step)
) WITHOUT ROWID;

CREATE TABLE played_interactions (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL
);

CREATE TABLE card_messages (
    game INTEGER PRIMARY KEY,
    body TEXT NOT NULL
);

CREATE TABLE saved_forms (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL,
    game INTEGER NOT NULL,
    at REAL NOT NULL,
    control TEXT NOT NULL,
    body TEXT NOT NULL
);
