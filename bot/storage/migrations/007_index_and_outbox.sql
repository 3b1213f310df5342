-- `converted_entry`, `converted_game` and `index_keys` are Python functions: see schema.py.

-- The id of the interaction that last moved a game. Older messages are in the place that it left.
ALTER TABLE games ADD COLUMN moved_at INTEGER;
UPDATE games SET moved_at = (
    SELECT nullif(json_extract(body, '$.removal.since'), 0) FROM snapshots
    WHERE game = games.id AND iif(json_valid(body), json_type(body, '$.removal.since'), '') = 'integer'
);

UPDATE snapshots SET body = converted_game(CAST(body AS BLOB))
WHERE converted_game(CAST(body AS BLOB)) IS NOT NULL;
UPDATE undo SET body = converted_game(CAST(body AS BLOB))
WHERE converted_game(CAST(body AS BLOB)) IS NOT NULL;

DROP INDEX deaths;
DROP INDEX lasting;
UPDATE journal SET body = converted_entry(CAST(body AS BLOB))
WHERE (instr(body, 'pool_changed') OR instr(body, 'notice'))
    AND converted_entry(CAST(body AS BLOB)) IS NOT NULL;

-- An entry is part of the story unless it is all table talk, such as a vote.
ALTER TABLE journal RENAME COLUMN topic TO is_story;
UPDATE journal SET is_story = 1 WHERE is_story > 1;
CREATE INDEX story_by_session ON journal (game, session, step) WHERE is_story;

-- Which entries hold an event of each kind about each subject: see event_index.py.
-- `subject` has no type, since it is a number for most kinds and a key for loose ends.
CREATE TABLE event_index (
    game INTEGER NOT NULL,
    kind TEXT NOT NULL,
    step INTEGER NOT NULL,
    subject NOT NULL,
    PRIMARY KEY (game, kind, step, subject)
) WITHOUT ROWID;
CREATE INDEX events_by_subject ON event_index (game, kind, subject, step);

-- Only the loose ends that are open stay in the index, so they can be counted without being read.
CREATE TRIGGER close_loose_end BEFORE INSERT ON event_index
WHEN new.kind IN ('loose_end', 'tied_off')
BEGIN
    DELETE FROM event_index WHERE game = new.game AND kind = 'loose_end' AND subject = new.subject;
END;

INSERT INTO event_index
SELECT game, json_extract(value, '$[0]'), step, json_extract(value, '$[1]')
FROM journal, json_each(index_keys(CAST(body AS BLOB))) WHERE is_story ORDER BY game, step;

-- Before format 4, a game's live messages were an object from each address to a channel and a message.
ALTER TABLE card_messages RENAME TO live_messages;
UPDATE live_messages SET body = (
    SELECT json_group_array(
        json_array(key, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json('false'), json('true'))
    ) FROM json_each(body)
) WHERE iif(json_valid(body), json_type(body), '') = 'object';

-- The messages that steps owe: see outbox.py. `players` is a JSON list of the game's own ids.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL,
    step INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    address TEXT,
    body TEXT,
    players TEXT NOT NULL,
    is_reminder INTEGER NOT NULL,
    UNIQUE (game, address)
);

-- A pending reminder named its subject and its reason, which together say what card it is.
WITH cards (list, reason, kind) AS (
    VALUES ('conflicts', 'reminder', 'votecall'), ('doors', 'reminder', 'stakecall'),
        ('conflicts', 'ready', 'castcall'), ('doors', 'ready', 'finalcall'),
        ('results', 'untold', 'tellcall'), ('tidings', 'notice', 'tidings')
), pending AS (
    SELECT game, step, subject, due_at, channel, state,
        iif(reason IN ('vetoed', 'stalled'), 'ready', reason) AS reason,
        iif(json_extract(state, '$.settings.pings') = 'never', '[]', players) AS players
    FROM reminders JOIN games ON id = game
    JOIN (SELECT game, iif(json_valid(body), body, '{}') AS state FROM snapshots) USING (game)
)
REPLACE INTO outbox (game, step, channel, address, players, is_reminder)
SELECT game, step, channel, address, players, 1 FROM (
    SELECT due_at, game, step, ifnull(nullif(json_extract(value, '$.place'), 0), channel) AS channel,
        kind || '-' || subject AS address, players
    FROM pending JOIN cards USING (reason), json_each(state, '$.' || list)
    WHERE subject = ifnull(json_extract(value, '$.id'), json_extract(value, '$.roll.id'))
    UNION ALL
    SELECT due_at, game, step, json_extract(state, '$.removal.former_place'), 'forwarding-' || subject, players
    FROM pending WHERE reason = 'notice' AND subject = json_extract(state, '$.removal.id')
    UNION ALL
    SELECT due_at, game, step, channel, 'table', players
    FROM pending WHERE reason = 'notice' AND subject = 0
) ORDER BY due_at;
DROP TABLE reminders;

-- The servers that the bot has been seen in, and when each removed it. The rows of
-- `removed_servers` are not carried over, since they include servers that never held the bot.
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    left_at REAL
);
DROP TABLE removed_servers;

CREATE INDEX saved_forms_by_account ON saved_forms (account);
