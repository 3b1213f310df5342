-- Whether a game's cards show its latest step: see `Behind` in card_messages.py.
ALTER TABLE card_messages ADD COLUMN behind INTEGER NOT NULL DEFAULT 0;
CREATE INDEX cards_behind ON card_messages (game) WHERE behind;

-- Inside a player's text the quotes would be escaped, so only a real death matches.
CREATE INDEX deaths ON journal (game) WHERE instr(body, '"change":"died"');

-- A live wait now ends by the clock too. Each open one is looked at once.
UPDATE games SET next_reminder = 0 WHERE next_reminder IS NULL AND id IN (
    SELECT game FROM snapshots
    WHERE iif(
        json_valid(body),
        json_array_length(body, '$.conflicts') + json_array_length(body, '$.doors'),
        0
    )
);
