package dev.steward.provisioner.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.steward.kubernetes.Mirror;
import dev.steward.provisioner.model.Sighting;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetUpdateStrategy;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads how a StatefulSet and its Service stand. */
final class WorkloadReadings {
    private WorkloadReadings() {}

    static Sighting.Workload of(StatefulSet live, List<Pod> pods, Mirror mirror) {
        StatefulSetUpdateStrategy strategy = live.getSpec().getUpdateStrategy();
        return new Sighting.Workload(
                live.getSpec().getReplicas(),
                live.getMetadata().getGeneration().equals(live.getStatus().getObservedGeneration()),
                keepsClaims(live),
                "RollingUpdate".equals(strategy.getType())
                        && (strategy.getRollingUpdate() == null
                                || requireNonNullElse(
                                                strategy.getRollingUpdate().getPartition(), 0)
                                        == 0),
                mirror.lastWarningAbout(live)
                        .filter(event -> "FailedCreate".equals(event.getReason()) && isNewerThan(event, pods))
                        .map(Event::getMessage)
                        .orElse(null),
                ClaimTemplates.deployed(live));
    }

    static boolean keepsClaims(StatefulSet live) {
        var policy = live.getSpec().getPersistentVolumeClaimRetentionPolicy();
        return policy == null || policy.equals(Manifests.KEEP_CLAIMS);
    }

    static List<String> addresses(Service service) {
        Stream<String> outside = Stream.ofNullable(service.getStatus().getLoadBalancer())
                .flatMap(balancer -> balancer.getIngress().stream())
                .flatMap(ingress ->
                        Stream.of(ingress.getHostname(), ingress.getIp()).filter(Objects::nonNull));
        return Stream.concat(outside, service.getSpec().getClusterIPs().stream().filter(ip -> !ip.equals("None")))
                .toList();
    }

    /** Both times are whole seconds in UTC, so their texts sort as they do. */
    private static boolean isNewerThan(Event event, List<Pod> pods) {
        return pods.stream()
                .allMatch(pod -> pod.getMetadata().getCreationTimestamp().compareTo(event.getLastTimestamp()) <= 0);
    }
}
