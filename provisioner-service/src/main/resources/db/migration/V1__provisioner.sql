CREATE TABLE model (
    id       text PRIMARY KEY,
    wanted   text NOT NULL,
    progress text NOT NULL
);

CREATE TABLE application (
    id         text    PRIMARY KEY,
    model_uuid text    NOT NULL,
    name       text    NOT NULL,
    wanted     text    NOT NULL,
    progress   text    NOT NULL,
    deployed   boolean NOT NULL,
    finished   boolean NOT NULL
);
CREATE INDEX application_model ON application (model_uuid);
