CREATE TABLE controller (
    id       text PRIMARY KEY,
    wanted   text NOT NULL,
    progress text NOT NULL,
    -- The version of the event that is to be watched by, or 0 once the controller is removed.
    watched  bigint NOT NULL
);

INSERT INTO leader (role) VALUES ('watcher');
