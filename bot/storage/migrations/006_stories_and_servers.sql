-- Where the card of a past result or narration is, so that a later telling can still edit it.
CREATE TABLE past_cards (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    address TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (game, number, address)
) WITHOUT ROWID;

CREATE INDEX lasting ON journal (game, step) WHERE topic = 2;

-- The channel whose members can see a game that lives in a public thread, which may be archived.
ALTER TABLE games ADD COLUMN parent INTEGER;

-- Every adoption of a villain, kept after its fall, so that its saga stays whole.
CREATE TABLE adoptions (
    game INTEGER NOT NULL,
    nemesis INTEGER NOT NULL,
    lineage TEXT NOT NULL,
    PRIMARY KEY (game, nemesis)
) WITHOUT ROWID;
CREATE INDEX adoptions_by_lineage ON adoptions (lineage);

INSERT INTO adoptions
SELECT game, json_extract(value, '$.id'), json_extract(value, '$.lineage')
FROM snapshots, json_each(iif(json_valid(body), body, '{}'), '$.nemeses')
WHERE json_extract(value, '$.lineage') IS NOT NULL;

-- What has befallen a shared villain, from its step's commit until the other tables have heard.
CREATE TABLE rumours (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL,
    step INTEGER NOT NULL,
    nemesis INTEGER NOT NULL,
    lineage TEXT NOT NULL,
    change TEXT NOT NULL,
    at REAL NOT NULL
);

CREATE TABLE news_channels (
    server INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL
);
