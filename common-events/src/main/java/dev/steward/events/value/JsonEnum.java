package dev.steward.events.value;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum whose constants are written to JSON in lower case, and read from events in any letter case. */
public interface JsonEnum {
    String name();

    /** Returns the constant as it is written in JSON. */
    @JsonValue
    default String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
