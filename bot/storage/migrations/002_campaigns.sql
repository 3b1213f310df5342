ALTER TABLE games ADD COLUMN gallery INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN next_reminder REAL;
CREATE INDEX galleries ON games (server) WHERE gallery;
CREATE INDEX games_by_reminder ON games (next_reminder) WHERE next_reminder IS NOT NULL;

UPDATE games SET gallery = NOT ended AND id IN (
    SELECT game FROM snapshots WHERE iif(json_valid(body), json_extract(body, '$.settings.gallery'), 0)
);
-- A game with an open conflict is looked at once, which works out when it is really due.
UPDATE games SET next_reminder = 0 WHERE id IN (
    SELECT game FROM snapshots WHERE iif(json_valid(body), json_array_length(body, '$.conflicts'), 0)
);

-- The snapshots before the last ten bookkeeping steps.
CREATE TABLE undo (
    game INTEGER NOT NULL,
    step INTEGER NOT NULL,
    format INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, step)
);
