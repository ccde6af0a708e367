package dev.steward.undertaker.model.rules;

import dev.steward.events.value.Resource;

/**
 * One write to Kubernetes. The actions of one plan are independent, so any of them may fail while the others are made.
 */
public sealed interface ModelCleanupAction {
    record StopNewClaims() implements ModelCleanupAction {}

    record Retain(String volume) implements ModelCleanupAction {}

    /** Deletes a claim that has no volume, because it could get one after the other volumes were set to Retain. */
    record DeleteClaim(String claim) implements ModelCleanupAction {}

    record DeleteNamespace() implements ModelCleanupAction {}

    record DeleteClusterScoped(Resource object) implements ModelCleanupAction {}

    /** Returns what the write does, as in "delete the namespace". */
    default String describe() {
        return switch (this) {
            case StopNewClaims _ -> "create the ResourceQuota " + ObservedModel.ClaimQuota.NAME;
            case Retain(String volume) -> "set the PersistentVolume " + volume + " to Retain";
            case DeleteClaim(String claim) -> "delete the PersistentVolumeClaim " + claim;
            case DeleteNamespace _ -> "delete the namespace";
            case DeleteClusterScoped(Resource object) -> "delete the " + object.kind() + " " + object.name();
        };
    }
}
