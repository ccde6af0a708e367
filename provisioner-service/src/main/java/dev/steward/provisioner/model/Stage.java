package dev.steward.provisioner.model;

/** How far an application has come. Each stage is stored before the first write that belongs to it. */
public enum Stage {
    ABSENT,
    DEPLOYED,
    REMOVING,
    /** Removing, and then deleting the claims. */
    ERASING
}
