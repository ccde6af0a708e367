package dev.steward.system.route;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.BLOCKED;
import static dev.steward.events.report.ApplicationStatus.Status.ERROR;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Warning;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Takes a route in one model, deploys only its last specification in another, and compares the two. */
final class UpdatedVersusFreshComparison {
    private static final String CLAIM = "PersistentVolumeClaim";
    private static final List<Reason> NEEDS_USER_ACTION =
            List.of(Reason.SECRET_MISSING, Reason.CHARM_FORMAT, Reason.NO_WORKLOAD);
    private static final List<Reason> REFUSED =
            List.of(Reason.FIELD_IMMUTABLE, Reason.STORAGE_FIXED, Reason.CLAIM_MISMATCH, Reason.CLUSTER_REFUSED);

    private final ApplicationSpecUpdateSequence route;
    private final Specification specification;
    private final SpecUpdateSequenceDriver routed;
    private final SpecUpdateSequenceDriver direct;
    private Integer scale;
    private boolean wasErased;

    /** Creates the two models, which use four node ports starting at {@code nodePort}. */
    UpdatedVersusFreshComparison(SharedSandbox steward, ApplicationSpecUpdateSequence route, int nodePort) {
        this.route = route;
        this.specification = route.last().specification(nodePort);
        this.routed = new SpecUpdateSequenceDriver(steward, nodePort);
        this.direct = new SpecUpdateSequenceDriver(steward, nodePort + 2);
    }

    void check() {
        // An event without a scale keeps the previous scale, so the direct model also gets the route's last scale.
        route.earlier().reversed().stream()
                .map(RandomApplicationSpec::scale)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(direct::scale);
        direct.deploy(route.last());
        route.earlier().forEach(this::takeEarlierStep);
        var before = new ModelKubernetesObjectsSnapshot(Stream.of("Deployment", "StatefulSet", CLAIM)
                .filter(_ -> !route.skipsWaiting())
                .flatMap(kind -> ModelKubernetesObjectsSnapshot.list(routed.model(), kind))
                .toList());
        wasErased = false;

        ApplicationStatus report = deployUntilActive(route.last());
        ApplicationStatus expected = direct.awaitReport("the last specification alone", it -> it.status() == ACTIVE);

        ModelKubernetesObjectsSnapshot after = ModelKubernetesObjectsSnapshot.of(routed.model());
        assertThat(differences(after, ModelKubernetesObjectsSnapshot.of(direct.model()), report))
                .isEmpty();
        assertThat(report)
                .usingRecursiveComparison()
                .comparingOnlyFields("images", "objects", "trusted")
                .isEqualTo(expected);
        // A kept claim may contradict the specification. Nobody else has changed anything, so no other warning is
        // allowed.
        assertThat(report.warnings())
                .filteredOn(warning ->
                        !(Reason.CLAIM_MISMATCH.matches(warning.reason()) && route.changesStorage(route.last())))
                .map(Warning::message)
                .isEqualTo(expected.warnings().stream().map(Warning::message).toList());
        assertThat(expected.warnings()).allMatch(warning -> Reason.SCALE_IGNORED.matches(warning.reason()));
        checkClaimsAreKept(before, after, report);
        checkOpenReplicasAreKept(before, after);
    }

    /** Removes both applications, which also frees the node ports. */
    void remove() {
        Stream.of(routed, direct).forEach(application -> application.remove(ApplicationStorage.DESTROY));
        Stream.of(routed, direct)
                .forEach(application -> application.awaitReport("the removal", it -> it.status() == REMOVED));
        assertThat(ModelKubernetesObjectsSnapshot.of(routed.model()).objects())
                .as("what the removal left")
                .isEmpty();
    }

    private void takeEarlierStep(RandomApplicationSpec step) {
        if (route.skipsWaiting()) {
            deploy(step);
        } else if (step.flaw() == InjectedApplicationSpecFlaw.NONE) {
            deployUntilActive(step);
        } else {
            deploy(step);
            if (step.flaw() == InjectedApplicationSpecFlaw.STATUS_ONLY) {
                routed.awaitReport("a report on statusOnly", _ -> true);
            } else {
                routed.awaitReport(
                        "the flaw to be named",
                        it -> it.status() == ERROR || it.status() == BLOCKED || hasReason(it, NEEDS_USER_ACTION));
            }
        }
    }

    /**
     * Deploys the step and waits until it is active. If it changes an immutable field, Steward may refuse it. The
     * application is then removed and deployed again.
     */
    private ApplicationStatus deployUntilActive(RandomApplicationSpec step) {
        deploy(step);
        boolean mayBeBlocked = route.changesImmutableField(step) || route.changesStorage(step);
        ApplicationStatus report = routed.awaitReport(
                "a sound specification to be active", it -> it.status() == ACTIVE || hasReason(it, REFUSED));
        if (report.status() == ACTIVE) {
            return report;
        }
        assertThat(mayBeBlocked && !Reason.CLUSTER_REFUSED.matches(report.reason()))
                .withFailMessage(
                        "Step %d is sound, and yet: %s", step.position(), SpecUpdateSequenceDriver.summary(report))
                .isTrue();
        wasErased = route.changesStorage(step);
        routed.remove(wasErased ? ApplicationStorage.DESTROY : ApplicationStorage.KEEP);
        if (wasErased) {
            // If a deployment overtakes a removal before it begins, the removal deletes no storage. Other removals
            // need no wait.
            routed.awaitReport("the erasure", it -> it.status() == REMOVED);
        }
        if (scale != null) {
            routed.scale(scale);
        }
        deploy(step);
        return routed.awaitReport("the new deployment", it -> it.status() == ACTIVE);
    }

    private void deploy(RandomApplicationSpec step) {
        scale = step.scale() == null ? scale : step.scale();
        routed.deploy(step);
    }

    private List<String> differences(
            ModelKubernetesObjectsSnapshot after, ModelKubernetesObjectsSnapshot alone, ApplicationStatus report) {
        Map<String, String> found = after.values(routed.nodePortsIn(route.last()));
        Map<String, String> expected = alone.values(direct.nodePortsIn(route.last()));
        var paths = new TreeSet<>(found.keySet());
        paths.addAll(expected.keySet());
        List<String> allowed = allowedDifferences(after, report);
        return paths.stream()
                .filter(path -> !Objects.equals(found.get(path), expected.get(path)))
                .filter(path -> allowed.stream().noneMatch(path::matches))
                .map(path -> path + " is " + found.get(path) + " instead of " + expected.get(path))
                .toList();
    }

    /** Returns patterns for the paths that docs/guarantees.md allows to depend on the route. */
    private List<String> allowedDifferences(ModelKubernetesObjectsSnapshot after, ApplicationStatus report) {
        var paths = new ArrayList<String>();
        // Claim templates are fixed, and the claims grow instead.
        paths.add("StatefulSet .*/volumeClaimTemplates/\\d+/spec/resources/requests/storage");
        // Claims are kept, and later deployments reuse them unchanged.
        report.retainedVolumes().forEach(claim -> paths.add(CLAIM + " " + claim + ": .*"));
        if (route.changesStorage(route.last()) && !wasErased) {
            paths.add(CLAIM + " \\S+: spec/.*");
            paths.add("StatefulSet .*/volumeClaimTemplates/\\d+/spec/storageClassName");
        }
        // Replicas that the specification leaves to others stay as they were, and so does the number of their claims.
        after.objects().stream().filter(this::hasOpenReplicas).forEach(workload -> {
            paths.add(workload + ": spec/replicas");
            paths.add(CLAIM + " \\S+-" + workload.name() + "-\\d+: .*");
        });
        return paths;
    }

    private void checkClaimsAreKept(
            ModelKubernetesObjectsSnapshot before, ModelKubernetesObjectsSnapshot after, ApplicationStatus report) {
        if (!wasErased) {
            assertThat(claims(before))
                    .filteredOn(claim -> after.sameAs(claim).isEmpty())
                    .as("lost claims")
                    .isEmpty();
        }
        Set<String> inUse = new HashSet<>();
        specification.objects().stream()
                .filter(object -> object.kind().equals(CLAIM))
                .forEach(claim -> inUse.add(claim.name()));
        SharedSandbox.view(routed.model()).all(Pod.class).stream()
                .flatMap(pod -> pod.getSpec().getVolumes().stream())
                .flatMap(volume -> Stream.ofNullable(volume.getPersistentVolumeClaim()))
                .forEach(claim -> inUse.add(claim.getClaimName()));
        assertThat(report.retainedVolumes())
                .containsExactlyInAnyOrderElementsOf(claims(after)
                        .map(KubernetesObject::name)
                        .filter(name -> !inUse.contains(name))
                        .toList());
    }

    private void checkOpenReplicasAreKept(ModelKubernetesObjectsSnapshot before, ModelKubernetesObjectsSnapshot after) {
        before.objects().stream()
                .filter(this::hasOpenReplicas)
                .forEach(workload -> after.sameAs(workload)
                        .ifPresent(kept -> assertThat(
                                        kept.at("spec", "replicas").value())
                                .as("the replicas of %s, which are left to others", workload)
                                .isEqualTo(workload.at("spec", "replicas").value())));
    }

    private boolean hasOpenReplicas(KubernetesObject live) {
        ObjectRef ref = live.ref();
        if (!ref.group().equals("apps")) {
            return false;
        }
        ObjectRef scaled = specification.hasUnits()
                ? new ObjectRef("apps", "StatefulSet", "app")
                : specification.scaledObject().map(KubernetesObject::ref).orElse(null);
        boolean isStated = (ref.equals(scaled) && scale != null)
                || specification.objects().stream()
                        .anyMatch(object ->
                                object.ref().equals(ref) && object.at("spec").has("replicas"));
        boolean hasAutoscaler = specification.objects().stream()
                .map(object -> object.at("spec", "scaleTargetRef"))
                .anyMatch(target -> target.is(ref.kind(), "kind") && target.is(ref.name(), "name"));
        return !isStated || hasAutoscaler || (specification.autoscaled() && (scaled == null || ref.equals(scaled)));
    }

    private static Stream<KubernetesObject> claims(ModelKubernetesObjectsSnapshot snapshot) {
        return snapshot.objects().stream().filter(object -> object.kind().equals(CLAIM));
    }

    private static boolean hasReason(ApplicationStatus report, List<Reason> reasons) {
        return reasons.stream().anyMatch(reason -> reason.matches(report.reason()));
    }
}
