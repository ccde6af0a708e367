package dev.steward.events.value;

import com.fasterxml.jackson.annotation.JsonValue;

/** A checked, normalised text, which is a plain string in JSON. */
public interface TextValue {
    @JsonValue
    String value();
}
