package dev.steward.events.value;

import com.fasterxml.jackson.annotation.JsonValue;

/** A record that wraps one validated text, and is a plain string in JSON. */
public interface StringValueType {
    @JsonValue
    String value();
}
