package dev.steward.provisioner.kinds;

import dev.steward.events.report.Unit;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a pod from its {@link PodSummary}. */
public record ObservedPod(KubernetesObject summary) {
    public String name() {
        return summary.name();
    }

    public String uid() {
        return summary.uid();
    }

    public int ordinal() {
        return StatefulSetOrdinals.of(name());
    }

    /** Returns the revision of the StatefulSet's template that the pod runs. */
    public String revision() {
        return summary.label(PodSummary.REVISION).orElse("");
    }

    public Unit.Status status() {
        return summary.isTerminating()
                ? Unit.Status.TERMINATED
                : Unit.Status.valueOf(details().text("status").orElseThrow());
    }

    public String message() {
        return summary.isTerminating() ? "" : details().text("message").orElse("");
    }

    public @Nullable String address() {
        return details().text("address").orElse(null);
    }

    /** Returns the containers' ports, as in {@code 53/UDP}. */
    public List<String> ports() {
        return texts("ports");
    }

    /** Returns the names of the claims that the pod mounts. */
    public List<String> claims() {
        return texts("claims");
    }

    public boolean isReady() {
        return status() == Unit.Status.RUNNING;
    }

    /** Returns whether it is not ready yet, and nothing is known to be wrong with it. */
    public boolean isStarting() {
        return status() == Unit.Status.ALLOCATING || status() == Unit.Status.MAINTENANCE;
    }

    /** Returns whether its containers have stopped for good, as those of a finished Job have. */
    public boolean hasEnded() {
        return details().isTrue("ended");
    }

    public boolean isTerminating() {
        return summary.isTerminating();
    }

    boolean isControlledBy(String controller) {
        return summary.at("metadata").each("ownerReferences").anyMatch(owner -> owner.is(controller, "name"));
    }

    private JsonView details() {
        return summary.at(PodSummary.DETAILS);
    }

    private List<String> texts(String field) {
        return details().each(field).flatMap(item -> item.text().stream()).toList();
    }
}
