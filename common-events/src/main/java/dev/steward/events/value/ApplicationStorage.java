package dev.steward.events.value;

/** Says whether the data on a removed application's volumes is kept or destroyed. */
public enum ApplicationStorage implements JsonEnum {
    KEEP,
    DESTROY
}
