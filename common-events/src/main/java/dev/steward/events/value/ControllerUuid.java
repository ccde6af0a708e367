package dev.steward.events.value;

import dev.steward.events.check.NameValidationPattern;
import java.util.Locale;

/** Identifies a controller. It is read in any letter case and written in lower case. */
public record ControllerUuid(String value) implements StringValueType, Comparable<ControllerUuid> {
    public ControllerUuid {
        value = NameValidationPattern.UUID.check(value).toLowerCase(Locale.ROOT);
    }

    @Override
    public int compareTo(ControllerUuid other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
