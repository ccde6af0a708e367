package dev.steward.events.value;

import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import dev.steward.events.check.NameValidationPattern;

/** An application's name. It follows Juju's rule, has at most 52 characters, and does not end in {@code -endpoints}. */
public record ApplicationName(String value) implements StringValueType, Comparable<ApplicationName> {
    public ApplicationName {
        if (NameValidationPattern.APPLICATION.check(value).endsWith("-endpoints")) {
            throw new InvalidEventException(SafeText.quoted(value)
                    + " ends in -endpoints, which is kept for each application's headless Service");
        }
    }

    @Override
    public int compareTo(ApplicationName other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
