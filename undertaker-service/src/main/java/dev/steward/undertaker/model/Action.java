package dev.steward.undertaker.model;

/** One write to Kubernetes. */
public sealed interface Action {
    record StopNewClaims() implements Action {}

    record Retain(String volume) implements Action {}

    /** For a claim with no volume, which could get one after the others were retained. */
    record DeleteClaim(String claim) implements Action {}

    record DeleteNamespace() implements Action {}
}
