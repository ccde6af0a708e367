package dev.steward.provisioner.model;

import dev.steward.events.report.Filesystem;
import dev.steward.events.report.Unit;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An application as it was found in Kubernetes.
 *
 * @param parts only the cluster-scoped one, unless the model has a namespace of its own
 * @param wrongController the Secret does not name the model's controller
 * @param secrets what is wrong with the Secrets that it refers to; looked up before a rollout and when a pod fails
 * @param legacy what remains of it from the time when Juju ran it with an operator
 */
public record Sighting(
        Presence namespace,
        List<Found> parts,
        @Nullable Workload workload,
        List<Pod> pods,
        List<Claim> claims,
        List<String> addresses,
        @Nullable String passwordHash,
        boolean wrongController,
        List<SecretFault> secrets,
        List<Legacy> legacy) {
    /** One part, with its kind and name for people. */
    public record Found(Part part, String title, Presence presence) {}

    /**
     * The StatefulSet.
     *
     * @param acknowledged its controller has seen the present specification
     * @param keepsClaims its retention policy deletes no claim
     * @param rollsAll its controller is to replace every pod of an older template
     * @param refusal why its controller last failed to make a pod, if it has made none since
     */
    public record Workload(
            int replicas,
            boolean acknowledged,
            boolean keepsClaims,
            boolean rollsAll,
            @Nullable String refusal,
            List<Template> storage) {}

    /** A storage as it was deployed. */
    public record Template(String name, Size size, @Nullable String storageClass, List<String> accessModes) {}

    /** A unit's pod; {@code upToDate} if it runs the StatefulSet's present template. */
    public record Pod(
            String name,
            String uid,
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

    /**
     * A claim made for the unit of this ordinal.
     *
     * @param owned Kubernetes would delete it together with the StatefulSet or a pod
     * @param warning Kubernetes' last complaint about it, or empty
     */
    public record Claim(
            String uid,
            int ordinal,
            boolean terminating,
            boolean owned,
            Filesystem filesystem,
            Room room,
            String warning) {
        String name() {
            return filesystem.claim();
        }

        String title() {
            return "PersistentVolumeClaim " + name();
        }
    }

    /**
     * A claim's sizes.
     *
     * @param grownTo what this deployment has raised the request to, or zero
     * @param fixed it needs to grow, and its class does not allow that
     */
    public record Room(Size requested, Size capacity, Size grownTo, boolean fixed) {}

    /** A Secret that is another application's or, if not {@code forbidden}, is missing. */
    public record SecretFault(SecretUse use, boolean forbidden) {}

    /** An object that Juju made. Those of a lower {@code turn} go first. */
    public record Legacy(String title, int turn, boolean terminating, boolean keepsClaims) {}

    List<Found> partsThatAre(Predicate<Presence> test) {
        return parts.stream().filter(found -> test.test(found.presence())).toList();
    }

    Presence presenceOf(Part part) {
        return parts.stream()
                .filter(found -> found.part() == part)
                .map(Found::presence)
                .findFirst()
                .orElse(Presence.MISSING);
    }

    /** The StatefulSet, if it is ours and is not being deleted. */
    Optional<Workload> liveWorkload() {
        return Optional.ofNullable(workload)
                .filter(_ -> presenceOf(Part.STATEFUL_SET).isWritable());
    }

    Optional<Pod> podOf(int ordinal) {
        return pods.stream().filter(pod -> pod.ordinal() == ordinal).findFirst();
    }
}
