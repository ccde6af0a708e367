package dev.steward.events.value;

import dev.steward.events.check.NameValidationPattern;
import java.util.Locale;

/** Identifies a model, and is never reused. It is read in any letter case and written in lower case. */
public record ModelUuid(String value) implements StringValueType, Comparable<ModelUuid> {
    public ModelUuid {
        value = NameValidationPattern.UUID.check(value).toLowerCase(Locale.ROOT);
    }

    @Override
    public int compareTo(ModelUuid other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
