package dev.steward.events.value;

import dev.steward.events.check.NameValidationPattern;

/** A model's name. It is a DNS label, because it also names the model's namespace. */
public record ModelName(String value) implements StringValueType, Comparable<ModelName> {
    public ModelName {
        NameValidationPattern.DNS_LABEL.check(value);
    }

    @Override
    public int compareTo(ModelName other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
