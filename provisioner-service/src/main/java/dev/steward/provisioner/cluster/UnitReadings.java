package dev.steward.provisioner.cluster;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import dev.steward.events.Text;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationName;
import dev.steward.provisioner.model.Sighting;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads units from their pods. What is labelled as the application's but is not named as a unit's is not one. */
final class UnitReadings {
    private static final String REVISION = "controller-revision-hash";
    private static final Set<String> ON_THE_WAY = Set.of("ContainerCreating", "PodInitializing");

    private record State(Unit.Status status, String message) {}

    private UnitReadings() {}

    static List<Sighting.Pod> pods(ApplicationName application, List<Pod> pods, @Nullable StatefulSet workload) {
        Optional<String> revision =
                Optional.ofNullable(workload).map(live -> live.getStatus().getUpdateRevision());
        return pods.stream()
                .flatMap(pod ->
                        ordinal(application.value(), pod).stream().mapToObj(ordinal -> pod(pod, ordinal, revision)))
                .sorted(comparingInt(Sighting.Pod::ordinal))
                .toList();
    }

    static OptionalInt ordinal(String prefix, HasMetadata object) {
        Matcher name = Pattern.compile(Pattern.quote(prefix) + "-(0|[1-9][0-9]{0,5})")
                .matcher(object.getMetadata().getName());
        return name.matches() ? OptionalInt.of(Integer.parseInt(name.group(1))) : OptionalInt.empty();
    }

    private static Sighting.Pod pod(Pod pod, int ordinal, Optional<String> revision) {
        State state = state(pod);
        return new Sighting.Pod(
                pod.getMetadata().getName(),
                pod.getMetadata().getUid(),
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
        if ("Failed".equals(pod.getStatus().getPhase())) {
            return failure(
                    requireNonNullElse(pod.getStatus().getReason(), "Failed"),
                    pod.getStatus().getMessage());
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
                .flatMap(state -> failure(state).stream())
                .findFirst()
                .orElse(new State(Unit.Status.MAINTENANCE, ""));
    }

    /** Between two attempts a crashing container is terminated, and only then waits. */
    private static Optional<State> failure(ContainerState state) {
        ContainerStateWaiting waiting = state.getWaiting();
        if (waiting != null && waiting.getReason() != null && !ON_THE_WAY.contains(waiting.getReason())) {
            return Optional.of(failure(waiting.getReason(), waiting.getMessage()));
        }
        return Optional.ofNullable(state.getTerminated())
                .filter(ended -> ended.getExitCode() != 0)
                // Its message is what the container wrote, and may hold a secret.
                .map(ended ->
                        failure(requireNonNullElse(ended.getReason(), "Error"), "exit code " + ended.getExitCode()));
    }

    private static State failure(String reason, @Nullable String message) {
        return new State(Unit.Status.ERROR, message == null ? reason : reason + ": " + message);
    }

    private static Optional<PodCondition> condition(Pod pod, String type) {
        return pod.getStatus().getConditions().stream()
                .filter(condition -> type.equals(condition.getType()))
                .findFirst();
    }

    private static boolean holds(PodCondition condition) {
        return "True".equals(condition.getStatus());
    }
}
