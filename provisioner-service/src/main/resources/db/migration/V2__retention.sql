ALTER TABLE application ADD touched timestamptz NOT NULL DEFAULT now();
