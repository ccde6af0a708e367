package dev.steward.events.value;

/** What becomes of the data on a dying model's volumes. */
public enum ModelStorage implements Keyword {
    DESTROY,
    RELEASE
}
