package dev.steward.undertaker.model;

import dev.steward.events.value.Resource;

/** One write to Kubernetes. Those of one decision are independent: any of them may fail while the others are made. */
public sealed interface Action {
    record StopNewClaims() implements Action {}

    record Retain(String volume) implements Action {}

    /** For a claim with no volume, which could get one after the others were retained. */
    record DeleteClaim(String claim) implements Action {}

    record DeleteNamespace() implements Action {}

    record DeleteClusterScoped(Resource object) implements Action {}
}
