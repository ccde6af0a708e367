CREATE TABLE model (
    id         text PRIMARY KEY,
    wanted     text NOT NULL,
    progress   text NOT NULL,
    controller text
);

CREATE INDEX model_by_controller ON model (controller);
