CREATE TABLE model (
    id       text PRIMARY KEY,
    wanted   text NOT NULL,
    progress text NOT NULL
);
