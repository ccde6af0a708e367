package dev.steward.provisioner.cluster;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import dev.steward.events.Text;
import dev.steward.events.report.Filesystem;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationName;
import dev.steward.kubernetes.Names;
import dev.steward.provisioner.model.Sighting;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads units from their pods and claims. What is labelled as the application's but is not named as a unit's is not one. */
final class UnitReadings {
    private static final String REVISION = "controller-revision-hash";
    private static final Set<String> ON_THE_WAY = Set.of("ContainerCreating", "PodInitializing");

    private record State(Unit.Status status, String message) {}

    private UnitReadings() {}

    static List<Sighting.Pod> pods(ApplicationName application, List<Pod> pods, Optional<String> revision) {
        return pods.stream()
                .flatMap(pod ->
                        ordinal(application.value(), pod).stream().mapToObj(ordinal -> pod(pod, ordinal, revision)))
                .sorted(comparingInt(Sighting.Pod::ordinal))
                .toList();
    }

    static List<Sighting.Claim> claims(ApplicationName application, List<PersistentVolumeClaim> claims) {
        var read = new ArrayList<Sighting.Claim>();
        for (PersistentVolumeClaim claim : claims) {
            String storage = claim.getMetadata().getLabels().getOrDefault(ClaimTemplates.STORAGE, "");
            ordinal(Names.claimTemplate(application, storage) + "-" + application, claim)
                    .ifPresent(ordinal -> read.add(
                            new Sighting.Claim(ordinal, claim.isMarkedForDeletion(), filesystem(storage, claim))));
        }
        return read;
    }

    private static OptionalInt ordinal(String prefix, HasMetadata object) {
        Matcher name = Pattern.compile(Pattern.quote(prefix) + "-(0|[1-9][0-9]{0,5})")
                .matcher(object.getMetadata().getName());
        return name.matches() ? OptionalInt.of(Integer.parseInt(name.group(1))) : OptionalInt.empty();
    }

    private static Sighting.Pod pod(Pod pod, int ordinal, Optional<String> revision) {
        State state = state(pod);
        return new Sighting.Pod(
                pod.getMetadata().getName(),
                ordinal,
                revision.equals(
                        Optional.ofNullable(pod.getMetadata().getLabels().get(REVISION))),
                state.status(),
                Text.reportable(state.message()),
                pod.getStatus().getPodIP(),
                pod.getSpec().getContainers().stream()
                        .flatMap(container -> container.getPorts().stream())
                        .map(port -> port.getContainerPort() + "/" + port.getProtocol())
                        .toList());
    }

    private static State state(Pod pod) {
        if (pod.isMarkedForDeletion()) {
            return new State(Unit.Status.TERMINATED, "");
        }
        if (condition(pod, "Ready").filter(UnitReadings::holds).isPresent()) {
            return new State(Unit.Status.RUNNING, "");
        }
        PodCondition scheduled = condition(pod, "PodScheduled").orElse(null);
        if (scheduled == null) {
            return new State(Unit.Status.ALLOCATING, "");
        }
        if (!holds(scheduled)) {
            boolean stuck = "Unschedulable".equals(scheduled.getReason());
            return new State(
                    stuck ? Unit.Status.BLOCKED : Unit.Status.ALLOCATING,
                    requireNonNullElse(scheduled.getMessage(), ""));
        }
        return Stream.concat(
                        pod.getStatus().getInitContainerStatuses().stream(),
                        pod.getStatus().getContainerStatuses().stream())
                .flatMap(container -> Stream.ofNullable(container.getState()))
                .flatMap(state -> Stream.ofNullable(state.getWaiting()))
                .filter(waiting -> waiting.getReason() != null && !ON_THE_WAY.contains(waiting.getReason()))
                .findFirst()
                .map(waiting -> new State(
                        Unit.Status.ERROR, waiting.getReason() + ": " + requireNonNullElse(waiting.getMessage(), "")))
                .orElse(new State(Unit.Status.MAINTENANCE, ""));
    }

    private static Optional<PodCondition> condition(Pod pod, String type) {
        return pod.getStatus().getConditions().stream()
                .filter(condition -> type.equals(condition.getType()))
                .findFirst();
    }

    private static boolean holds(PodCondition condition) {
        return "True".equals(condition.getStatus());
    }

    private static Filesystem filesystem(String storage, PersistentVolumeClaim claim) {
        Quantity size = claim.getStatus().getCapacity().get(ClaimTemplates.SIZE);
        return new Filesystem(
                storage,
                claim.getMetadata().getName(),
                claim.getSpec().getVolumeName(),
                size == null ? null : size.toString(),
                switch (claim.getStatus().getPhase()) {
                    case "Bound" -> Filesystem.Status.ATTACHED;
                    case "Lost" -> Filesystem.Status.DETACHED;
                    case null, default -> Filesystem.Status.PENDING;
                });
    }
}
