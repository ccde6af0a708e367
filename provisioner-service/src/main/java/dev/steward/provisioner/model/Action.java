package dev.steward.provisioner.model;

import dev.steward.events.value.Controller;

/** One write to Kubernetes. */
public sealed interface Action {
    /** Creates the part, or brings it up to date. It leaves an existing StatefulSet's replicas as they are. */
    record Put(Part part) implements Action {}

    record Delete(Part part) implements Action {}

    /** Sets the number of replicas, and that claims are kept. */
    record Scale(int replicas) implements Action {}

    /** Changes the controller in the Secret and nothing else. */
    record Repoint(Controller controller) implements Action {}

    record DeletePod(String name) implements Action {}

    record GrowClaim(String name, String size) implements Action {}

    /** Keeps Kubernetes from deleting the claim together with the StatefulSet or a pod. */
    record DisownClaim(String name) implements Action {}

    record DeleteClaim(String name) implements Action {}

    record DeleteLegacy(String title) implements Action {}
}
