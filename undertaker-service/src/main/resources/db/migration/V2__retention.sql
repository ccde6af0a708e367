ALTER TABLE model ADD touched timestamptz NOT NULL DEFAULT now();

DROP INDEX model_by_controller;
CREATE INDEX model_by_controller ON model (controller) WHERE controller IS NOT NULL;
