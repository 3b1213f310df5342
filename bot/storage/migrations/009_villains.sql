-- Every Nemesis that a game has had, so that other tables can follow it without loading that game.
CREATE TABLE sightings (
    game INTEGER NOT NULL,
    nemesis INTEGER NOT NULL,
    lineage TEXT NOT NULL,
    -- The rest is NULL once the game no longer lists it.
    bonus INTEGER,
    -- The id in `deeds` of the newest defeat that has last words, or 0 if it was imported.
    oath INTEGER,
    encounter INTEGER,
    PRIMARY KEY (game, nemesis)
) WITHOUT ROWID;
CREATE INDEX sightings_by_lineage ON sightings (lineage, bonus);
CREATE INDEX sightings_by_oath ON sightings (lineage, oath);

INSERT INTO sightings (game, nemesis, lineage) SELECT game, nemesis, lineage FROM adoptions;
INSERT OR IGNORE INTO sightings (game, nemesis, lineage)
SELECT game, subject, game || '-' || subject FROM event_index WHERE kind = 'nemesis_named';
REPLACE INTO sightings
SELECT
    game,
    json_extract(value, '$.id'),
    ifnull(json_extract(value, '$.lineage'), game || '-' || json_extract(value, '$.id')),
    json_extract(value, '$.bonus'),
    iif(
        json_extract(value, '$.defeat.last_words.text') != '',
        json_extract(value, '$.defeat.moment'),
        json_extract(value, '$.defeat.earlier.moment')
    ),
    json_extract(value, '$.encounter')
FROM snapshots, json_each(iif(json_valid(body), body, '{}'), '$.nemeses')
WHERE iif(type = 'object', json_type(value, '$.id'), '') = 'integer';

-- What has befallen them and has not been undone. The ids give its order across games.
CREATE TABLE deeds (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    nemesis INTEGER NOT NULL,
    lineage TEXT NOT NULL,
    change TEXT NOT NULL,
    step INTEGER NOT NULL,
    session INTEGER NOT NULL,
    moment INTEGER
);
CREATE INDEX deeds_by_game ON deeds (game, nemesis, change, moment);
CREATE INDEX deeds_by_lineage ON deeds (lineage, change);

INSERT INTO deeds
SELECT NULL, game, nemesis, lineage, json_extract(value, '$.change'), step, session,
    json_extract(value, '$.moment')
FROM event_index JOIN journal USING (game, step) JOIN sightings USING (game),
    json_each(iif(json_valid(body), body, '{}'), '$.events')
WHERE kind = 'nemesis' AND nemesis = subject
AND json_extract(iif(type = 'object', value, '{}'), '$.nemesis') = subject
AND json_extract(iif(type = 'object', value, '{}'), '$.kind') = 'nemesis_changed'
AND json_extract(iif(type = 'object', value, '{}'), '$.change')
    IN ('adopted', 'called', 'defeated', 'crossed_off', 'lives_on')
AND (game, step) NOT IN (SELECT game, subject FROM event_index WHERE kind = 'undone')
ORDER BY julianday(json_extract(body, '$.at')), game, step;

-- Until here `oath` has held the defeat's moment.
UPDATE sightings SET oath = (
    SELECT ifnull(max(id), 0) FROM deeds WHERE (game, nemesis, change, moment)
    = (sightings.game, sightings.nemesis, 'defeated', sightings.oath)
) WHERE oath;

-- A table that was told of a crossing-off keeps its choice, though the other game may be gone.
INSERT INTO deeds
SELECT NULL, game, nemesis, lineage, 'told_of_its_end', 0, 0, NULL
FROM snapshots JOIN sightings USING (game), json_each(iif(json_valid(body), body, '{}'), '$.tidings')
WHERE json_extract(iif(type = 'object', value, '{}'), '$.nemesis') = nemesis
AND json_extract(iif(type = 'object', value, '{}'), '$.change') = 'crossed_off';

-- When the server's news last had each kind of line from a game about a villain.
CREATE TABLE news_lines (
    game INTEGER NOT NULL,
    lineage TEXT NOT NULL,
    change TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (game, lineage, change)
) WITHOUT ROWID;

DROP TABLE adoptions;
DROP TABLE rumours;
DELETE FROM outbox WHERE address GLOB 'tidings-*';

UPDATE snapshots SET body = json_remove(body, '$.tidings') WHERE json_valid(body);
UPDATE undo SET body = json_remove(body, '$.tidings') WHERE json_valid(body);
