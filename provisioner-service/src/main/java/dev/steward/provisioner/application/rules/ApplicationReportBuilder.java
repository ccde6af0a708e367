package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.ReportTruncation;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.render.JobHistoryConfigMap;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.PodTemplate;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a condition and what was observed into an application's report. */
public final class ApplicationReportBuilder {
    private ApplicationReportBuilder() {}

    static ApplicationStatus of(
            DesiredApplication desired,
            ApplicationState state,
            ObservedApplication observed,
            Condition condition,
            Instant now) {
        boolean leaving = condition.status() == Status.TERMINATING || condition.status() == Status.REMOVED;
        Optional<ObservedObject> units = observed.unitWorkload()
                .filter(workload -> workload.isDesired()
                        || desired.isOnlyObserved(state.progress().stage()));
        List<ObservedObject> workloads = units.map(List::of)
                .orElseGet(() -> observed.objects().stream()
                        .filter(object -> object.replicas().isPresent())
                        .toList());
        int scale = workloads.isEmpty()
                ? statedScale(desired)
                : workloads.stream().mapToInt(ObservedObject::targetReplicas).sum();
        // A stated workload is judged by its status, so its pods are counted there too.
        long ready = units.isPresent() || workloads.isEmpty()
                ? observed.units().stream().filter(ObservedPod::isReady).count()
                : workloads.stream()
                        .flatMap(workload -> workload.ours().stream())
                        .mapToLong(live -> live.at("status").number(0, "readyReplicas"))
                        .sum();
        return ReportTruncation.fit(new ApplicationStatus(
                0,
                observedVersions(desired),
                desired.modelUuid(),
                desired.name(),
                condition.status(),
                code(condition),
                condition.describe(),
                leaving || desired.events().currentRemoval() != null ? 0 : scale,
                (int) ready,
                retainedVolumes(observed, leaving),
                observed.trustBinding().flatMap(ObservedObject::ours).isPresent(),
                addresses(desired, observed),
                observed.passwordHash(),
                UnitReportBuilder.of(desired.events(), state.progress(), observed),
                objects(state.progress(), observed, condition),
                leaving ? List.of() : images(observed, state.report()),
                ApplicationStatusWarningBuilder.of(desired, state, observed, now)));
    }

    /** Returns a report for a run that could not read Kubernetes. It repeats the details of the last report. */
    public static ApplicationStatus unobserved(
            DesiredApplication desired, @Nullable ApplicationStatus last, Condition condition) {
        int scale =
                last == null || (last.objects().isEmpty() && desired.events().statedScale() != null)
                        ? statedScale(desired)
                        : last.scale();
        return new ApplicationStatus(
                0,
                observedVersions(desired),
                desired.modelUuid(),
                desired.name(),
                condition.status(),
                code(condition),
                condition.describe(),
                desired.events().isWanted() ? scale : 0,
                last == null ? 0 : last.readyUnits(),
                last == null ? List.of() : last.retainedVolumes(),
                last != null && last.trusted(),
                last == null ? List.of() : last.addresses(),
                last == null ? null : last.passwordHash(),
                last == null ? List.of() : last.units(),
                last == null ? List.of() : last.objects(),
                last == null ? List.of() : last.images(),
                last == null ? List.of() : last.warnings());
    }

    private static Map<String, Long> observedVersions(DesiredApplication desired) {
        return Map.of("application", desired.events().version());
    }

    private static @Nullable String code(Condition condition) {
        return condition.reason() == null ? null : condition.reason().code();
    }

    /** Returns the scale to report while there is no workload to take it from. */
    private static int statedScale(DesiredApplication desired) {
        Specification specification = desired.events().specification();
        ApplicationScaled scaled = desired.events().statedScale();
        return specification != null && (specification.statusOnly() || !specification.hasUnits())
                ? 0
                : scaled == null ? 1 : scaled.scale();
    }

    /** Returns the claims that no present or wanted pod mounts. */
    private static List<String> retainedVolumes(ObservedApplication observed, boolean leaving) {
        Set<String> inUse = observed.allPods()
                .filter(pod -> !pod.hasEnded())
                .flatMap(pod -> pod.claims().stream())
                .collect(Collectors.toCollection(HashSet::new));
        for (ObservedObject object : leaving ? List.<ObservedObject>of() : observed.objects()) {
            for (VolumeClaimTemplate template :
                    object.live() == null ? object.desiredStorage() : object.liveStorage()) {
                observed.claims().of(template).stream()
                        .filter(claim -> object.isMeantToUse(template, claim))
                        .forEach(claim -> inUse.add(claim.name()));
            }
        }
        return observed.claims().all().stream()
                .filter(claim -> !claim.live().isTerminating() && !inUse.contains(claim.name()))
                .map(ObservedClaim::name)
                .toList();
    }

    private static List<String> addresses(DesiredApplication desired, ObservedApplication observed) {
        Optional<ObservedObject> unitService = observed.shortForm(
                        ResourceType.SERVICE, observed.name().value())
                .filter(service -> service.ours().isPresent()
                        || (service.live() != null
                                && desired.events().isStatusOnly()
                                && desired.specification() != null));
        Stream<String> outside = Stream.concat(
                        unitService.stream(), observed.ownObjects().stream().filter(ObservedObject::isStated))
                .flatMap(object -> object.kind().externalAddresses(requireNonNull(object.live())));
        Stream<String> inside = unitService.stream()
                .flatMap(service -> requireNonNull(service.live()).at("spec").each("clusterIPs"))
                .flatMap(address -> address.text().stream())
                .filter(address -> !address.equals("None"));
        return Stream.concat(outside, inside).distinct().toList();
    }

    private static List<ObjectStatus> objects(
            ApplicationProgress progress, ObservedApplication observed, Condition overall) {
        ObjectRef history = JobHistoryConfigMap.ref(observed.name());
        return observed.objects().stream()
                .filter(object -> object.isStated() && !object.ref().equals(history))
                .filter(object -> object.isDesired() || object.ours().isPresent())
                .map(object -> {
                    Condition own = object.isDesired() && object.ref().equals(overall.subject())
                            ? overall
                            : object.isSuspended() && object.state().isWritable()
                                    ? suspended(overall)
                                    : ApplicationHealth.of(object, progress, observed);
                    return new ObjectStatus(object.ref().kind(), object.ref().name(), own.status(), own.message());
                })
                .toList();
    }

    /** A workload without replicas would pass for ready. */
    private static Condition suspended(Condition overall) {
        return overall.status() == Status.SUSPENDED
                ? Condition.settled(Status.SUSPENDED, "")
                : Condition.waiting(Reason.OBJECTS_NOT_READY, "it is suspended");
    }

    /** While a change is held back, the images are still those of the last report. */
    private static List<String> images(ObservedApplication observed, @Nullable ApplicationStatus last) {
        List<ObservedObject> desired =
                observed.objects().stream().filter(ObservedObject::isDesired).toList();
        if (desired.stream()
                .anyMatch(
                        object -> object.state() != ObjectSyncState.IN_SYNC && object.state() != ObjectSyncState.RAN)) {
            return last == null ? List.of() : last.images();
        }
        return desired.stream()
                .flatMap(object -> object.kind().podTemplates(object.manifest()).stream())
                .flatMap(PodTemplate::images)
                .distinct()
                .toList();
    }
}
