package dev.steward.events.value;

import dev.steward.events.check.NameValidationPattern;

/** The operator's name for a Kubernetes cluster. */
public record ClusterName(String value) implements StringValueType {
    public static final ClusterName DEFAULT = new ClusterName("default");

    public ClusterName {
        NameValidationPattern.DNS_LABEL.check(value);
    }

    @Override
    public String toString() {
        return value;
    }
}
