package dev.steward.provisioner.kinds;

/** The order in which objects are written, so that each comes after those that it uses. They are deleted in reverse. */
public enum ApplyOrder {
    ACCOUNT,
    ROLE,
    BINDING,
    CONFIGURATION,
    STORAGE,
    NETWORK,
    WORKLOAD,
    OTHER;

    /** Returns whether pods fail without such an object. */
    public boolean isUsedByPods() {
        return this == ACCOUNT || this == CONFIGURATION;
    }
}
