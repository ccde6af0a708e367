-- The volumes that a dying or removed model was last seen to have.
CREATE TABLE model_volume (
    model text NOT NULL,
    name  text NOT NULL,
    PRIMARY KEY (model, name)
);

CREATE INDEX model_volume_by_name ON model_volume (name);

INSERT INTO model_volume
SELECT DISTINCT id, object ->> 'name'
FROM model, jsonb_path_query(progress::jsonb, '$.remains.*[*]') AS object
WHERE object ->> 'kind' = 'PersistentVolume';
