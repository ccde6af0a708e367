package dev.steward.provisioner.model;

/** What is found under the name of an object that Steward wants. */
public enum Presence {
    MISSING,
    /** Someone else's. */
    FOREIGN,
    TERMINATING,
    /** Ours, and not as wanted. */
    OUTDATED,
    CURRENT;

    boolean isOurs() {
        return this != MISSING && this != FOREIGN;
    }

    boolean isWritable() {
        return this == OUTDATED || this == CURRENT;
    }
}
