package dev.steward.events.value;

import dev.steward.events.check.NameValidationPattern;

/** Identifies one attempt to migrate a model. It has no slash, because it is part of a report's key. */
public record MigrationId(String value) implements StringValueType, Comparable<MigrationId> {
    public MigrationId {
        NameValidationPattern.MIGRATION.check(value);
    }

    @Override
    public int compareTo(MigrationId other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
