-- Notes and kept posts are found by their keys and authors, and sheets by their characters.
INSERT INTO event_index
SELECT game, json_extract(value, '$[0]'), step, json_extract(value, '$[1]')
FROM journal, json_each(index_keys(CAST(body AS BLOB)))
WHERE is_story AND json_extract(value, '$[0]') IN ('note', 'author', 'told_by_post', 'sheet', 'retired')
ON CONFLICT DO NOTHING;

-- The records of the erasure log that this database has acted on: see erasure_log.py.
CREATE TABLE erased (
    game_key TEXT NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (game_key, player)
) WITHOUT ROWID;

-- Whether a past card still shows words that have been erased.
ALTER TABLE past_cards ADD COLUMN is_behind INTEGER NOT NULL DEFAULT 0;
CREATE INDEX past_cards_behind ON past_cards (game) WHERE is_behind;

UPDATE snapshots SET body = converted_game(CAST(body AS BLOB))
WHERE converted_game(CAST(body AS BLOB)) IS NOT NULL;
UPDATE undo SET body = converted_game(CAST(body AS BLOB))
WHERE converted_game(CAST(body AS BLOB)) IS NOT NULL;
