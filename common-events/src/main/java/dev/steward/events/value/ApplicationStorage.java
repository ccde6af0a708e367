package dev.steward.events.value;

/** What becomes of the data on a removed application's volumes. */
public enum ApplicationStorage implements Keyword {
    KEEP,
    DESTROY
}
