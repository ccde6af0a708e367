package dev.steward.events.value;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum that is written in lower case, and read in any. */
public interface Keyword {
    String name();

    /** The constant as it is written in JSON. */
    @JsonValue
    default String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
