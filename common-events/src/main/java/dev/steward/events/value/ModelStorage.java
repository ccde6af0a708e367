package dev.steward.events.value;

/** Says whether the data on a dying model's volumes is destroyed or released. */
public enum ModelStorage implements JsonEnum {
    DESTROY,
    RELEASE
}
