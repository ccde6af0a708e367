CREATE TABLE intake_offset (
    topic       text    NOT NULL,
    partition   integer NOT NULL,
    topic_id    text    NOT NULL,
    next_offset bigint  NOT NULL,
    PRIMARY KEY (topic, partition)
);

CREATE SEQUENCE work_token;

CREATE TABLE work (
    subject     text        NOT NULL,
    item        text        NOT NULL,
    due_at      timestamptz NOT NULL DEFAULT now(),
    wakes       bigint      NOT NULL DEFAULT 0,
    urgent      boolean     NOT NULL DEFAULT false,
    failures    integer     NOT NULL DEFAULT 0,
    token       bigint,
    lease_until timestamptz,
    holder      text,
    last_error  text,
    PRIMARY KEY (subject, item)
);
CREATE INDEX work_due ON work (due_at);
CREATE INDEX work_claimed ON work (token) WHERE token IS NOT NULL;

-- The trace of the last event about a key, if that event had one.
CREATE TABLE work_trace (
    subject     text        NOT NULL,
    item        text        NOT NULL,
    traceparent text        NOT NULL,
    noted_at    timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (subject, item)
);

-- Each model's migration lock, for people to see. The services' rules read their own copy.
CREATE TABLE model_lock (
    subject  text PRIMARY KEY,
    sequence bigint  NOT NULL,
    epoch    bigint  NOT NULL,
    locked   boolean NOT NULL
);

-- The last statement per key, so that an unchanged one is not sent again.
CREATE TABLE published (
    topic    text   NOT NULL,
    key      text   NOT NULL,
    digest   bytea  NOT NULL,
    sequence bigint NOT NULL,
    PRIMARY KEY (topic, key)
);

-- Bytes throughout: a dead letter may hold what text and jsonb refuse. Headers alternate name and value.
CREATE TABLE outbox (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    topic      text        NOT NULL,
    stream     text        NOT NULL,
    key        bytea,
    value      bytea,
    headers    bytea[]     NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    failures   integer     NOT NULL DEFAULT 0,
    retry_at   timestamptz
);
CREATE INDEX outbox_held ON outbox (topic, stream) WHERE retry_at IS NOT NULL;

CREATE TABLE leader (
    role        text PRIMARY KEY,
    holder      uuid,
    lease_until timestamptz
);
INSERT INTO leader (role) VALUES ('relay');
