package dev.steward.provisioner.model;

/** An application's objects, in the order in which they are made. */
public enum Part {
    SERVICE_ACCOUNT,
    SECRET,
    HEADLESS_SERVICE,
    SERVICE,
    STATEFUL_SET
}
