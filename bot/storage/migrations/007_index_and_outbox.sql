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
