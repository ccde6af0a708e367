ALTER TABLE application ADD COLUMN suspended_for text;
