package dev.steward.provisioner.model;

/** How far an application has come. Each stage is stored before the first write that belongs to it. */
public enum Stage {
    /** Steward has made nothing but claims. */
    ABSENT,
    DEPLOYED,
    REMOVING,
    /** Removing, and then deleting the claims. */
    ERASING;

    boolean isRemoval() {
        return this == REMOVING || this == ERASING;
    }
}
