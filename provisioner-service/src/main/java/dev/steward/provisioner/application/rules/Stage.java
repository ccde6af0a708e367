package dev.steward.provisioner.application.rules;

/** How far an application has come. Each stage is stored before the first write that belongs to it. */
public enum Stage {
    /** Steward has made nothing but claims. */
    ABSENT,
    DEPLOYED,
    REMOVING,
    /** Removing, and then deleting the claims. */
    ERASING;

    public boolean isRemoval() {
        return this == REMOVING || this == ERASING;
    }
}
