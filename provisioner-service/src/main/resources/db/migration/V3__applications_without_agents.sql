ALTER TABLE application ADD has_agent boolean NOT NULL DEFAULT true;
