package dev.steward.events.value;

import dev.steward.events.check.NameValidationPattern;
import java.util.Comparator;

/** An application's name and a pod's ordinal, such as {@code db/2}. */
public record UnitName(String value) implements StringValueType, Comparable<UnitName> {
    private static final Comparator<UnitName> ORDER =
            Comparator.comparing(UnitName::application).thenComparingInt(UnitName::ordinal);

    public UnitName {
        var _ = applicationOf(NameValidationPattern.UNIT.check(value));
    }

    public static UnitName of(ApplicationName application, int ordinal) {
        return new UnitName(application + "/" + ordinal);
    }

    public ApplicationName application() {
        return applicationOf(value);
    }

    public int ordinal() {
        return Integer.parseInt(value.substring(value.indexOf('/') + 1));
    }

    /** Compares by application and then by number, so that {@code db/2} comes before {@code db/10}. */
    @Override
    public int compareTo(UnitName other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return value;
    }

    private static ApplicationName applicationOf(String unit) {
        return new ApplicationName(unit.substring(0, unit.indexOf('/')));
    }
}
