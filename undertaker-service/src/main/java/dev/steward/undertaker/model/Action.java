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

    /** Returns what the write does, as in "delete the namespace". */
    default String describe() {
        return switch (this) {
            case StopNewClaims _ -> "create the ResourceQuota " + Sighting.Fence.NAME;
            case Retain(String volume) -> "set the PersistentVolume " + volume + " to Retain";
            case DeleteClaim(String claim) -> "delete the PersistentVolumeClaim " + claim;
            case DeleteNamespace _ -> "delete the namespace";
            case DeleteClusterScoped(Resource object) -> "delete the " + object.kind() + " " + object.name();
        };
    }
}
