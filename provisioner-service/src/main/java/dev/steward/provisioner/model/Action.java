package dev.steward.provisioner.model;

import dev.steward.events.value.Controller;

/** One write to Kubernetes. */
public sealed interface Action {
    /** Creates the part, or brings it up to date. */
    record Put(Part part) implements Action {}

    record Delete(Part part) implements Action {}

    /** Changes the number of replicas and nothing else. */
    record Scale(int replicas) implements Action {}

    /** Changes the controller in the Secret and nothing else. */
    record Repoint(Controller controller) implements Action {}

    record DeletePod(String name) implements Action {}

    record DeleteClaim(String name) implements Action {}
}
