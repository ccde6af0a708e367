CREATE TABLE scale (
    id      text PRIMARY KEY,
    version bigint  NOT NULL,
    -- Narrower than the contract, so that a valid event can be one that cannot be stored.
    wanted  integer NOT NULL CHECK (wanted <> 666),
    reached integer,
    note    text
);
