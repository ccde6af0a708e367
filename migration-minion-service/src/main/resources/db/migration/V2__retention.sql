ALTER TABLE model ADD touched timestamptz NOT NULL DEFAULT now();
ALTER TABLE answer ADD touched timestamptz NOT NULL DEFAULT now();
