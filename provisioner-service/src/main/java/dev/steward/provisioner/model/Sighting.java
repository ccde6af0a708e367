package dev.steward.provisioner.model;

import dev.steward.events.report.Filesystem;
import dev.steward.events.report.Unit;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An application as it was found in Kubernetes.
 *
 * @param parts empty unless the model has a namespace of its own
 * @param wrongController the Secret does not name the model's controller
 */
public record Sighting(
        Presence namespace,
        List<Found> parts,
        @Nullable Workload workload,
        List<Pod> pods,
        List<Claim> claims,
        List<String> addresses,
        @Nullable String passwordHash,
        boolean wrongController) {
    public static final Sighting NO_NAMESPACE =
            new Sighting(Presence.MISSING, List.of(), null, List.of(), List.of(), List.of(), null, false);

    /** One part, with its kind and name for people. */
    public record Found(Part part, String title, Presence presence) {}

    /**
     * The StatefulSet, if it is ours.
     *
     * @param acknowledged its controller has seen the present specification
     * @param changedStorage the first storage that is wanted otherwise than it was deployed
     */
    public record Workload(
            int replicas, boolean acknowledged, @Nullable String changedStorage) {}

    /** A unit's pod; {@code upToDate} if it runs the StatefulSet's present template. */
    public record Pod(
            String name,
            int ordinal,
            boolean upToDate,
            Unit.Status status,
            String message,
            @Nullable String address,
            List<String> ports) {
        boolean isReady() {
            return status == Unit.Status.RUNNING;
        }

        boolean isTerminating() {
            return status == Unit.Status.TERMINATED;
        }
    }

    /** A claim made for the unit of this ordinal. */
    public record Claim(int ordinal, boolean terminating, Filesystem filesystem) {}

    List<Found> partsThatAre(Predicate<Presence> test) {
        return parts.stream().filter(found -> test.test(found.presence())).toList();
    }

    boolean isWritable(Part part) {
        return partsThatAre(Presence::isWritable).stream().anyMatch(found -> found.part() == part);
    }
}
