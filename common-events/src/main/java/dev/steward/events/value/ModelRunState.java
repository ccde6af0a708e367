package dev.steward.events.value;

/** Says whether a model's pods run, and whether Steward looks after them. On equal versions the later constant wins. */
public enum ModelRunState implements JsonEnum {
    RUNNING,
    /** None of Steward's pods runs. Claims, Secrets, Services and the name stay. */
    SUSPENDED,
    /** Steward keeps reporting and repairs nothing, so that people can work by hand. */
    PAUSED
}
