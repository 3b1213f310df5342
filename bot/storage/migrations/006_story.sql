-- Where the card of a past result or narration is, so that a later telling can still edit it.
CREATE TABLE past_cards (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    address TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (game, number, address)
) WITHOUT ROWID;
