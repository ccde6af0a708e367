package dev.steward.provisioner.application.rules;

/** The stage of an application's life. Each stage is stored before the first write that belongs to it. */
public enum ApplicationStage {
    /** Steward has made nothing but claims. */
    ABSENT,
    DEPLOYED,
    REMOVING,
    /** The application is being removed, and its claims are deleted afterwards. */
    ERASING;

    public boolean isRemoval() {
        return this == REMOVING || this == ERASING;
    }
}
