CREATE TABLE model (
    id       text PRIMARY KEY,
    wanted   text NOT NULL,
    progress text NOT NULL
);

-- The first steward.migration.reported of each agent and phase, whoever published it.
CREATE TABLE answer (
    id      text PRIMARY KEY,
    roll    text NOT NULL,
    agent   text NOT NULL,
    failure text,
    message text NOT NULL
);
CREATE INDEX answer_roll ON answer (roll);
