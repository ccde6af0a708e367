package dev.steward.provisioner.model;

/** An application's objects, in the order in which they are made: rights come before the pods that use them. */
public enum Part {
    SERVICE_ACCOUNT,
    ROLE,
    ROLE_BINDING,
    /** Only a trusted application has this one. */
    CLUSTER_ROLE_BINDING,
    SECRET,
    HEADLESS_SERVICE,
    SERVICE,
    STATEFUL_SET
}
