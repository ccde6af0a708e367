package dev.steward.provisioner.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Filesystem;
import dev.steward.events.report.Unit;
import dev.steward.events.value.UnitName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a verdict and what was seen into an application's report. */
public final class Reporting {
    private Reporting() {}

    public static ApplicationStatus of(
            Request request, ApplicationProgress progress, Sighting seen, Decision.Tell verdict) {
        int replicas = seen.workload() == null ? 0 : seen.workload().replicas();
        int scale = verdict.status() == Status.TERMINATING || verdict.status() == Status.REMOVED
                ? 0
                : request.isOnlyObserved(progress.stage())
                        ? replicas
                        : request.application().scale();
        Set<Integer> running = seen.pods().stream().map(Sighting.Pod::ordinal).collect(toSet());
        Map<Integer, List<Filesystem>> filesystems = seen.claims().stream()
                .collect(groupingBy(
                        Sighting.Claim::ordinal, Collectors.mapping(Sighting.Claim::filesystem, Collectors.toList())));
        return Abridgement.fit(new ApplicationStatus(
                0,
                observed(request),
                request.modelUuid(),
                request.name(),
                verdict.status(),
                verdict.reason(),
                verdict.message(),
                scale,
                (int) seen.pods().stream().filter(Sighting.Pod::isReady).count(),
                seen.claims().stream()
                        .filter(claim ->
                                claim.ordinal() >= scale && !running.contains(claim.ordinal()) && !claim.terminating())
                        .map(Sighting.Claim::name)
                        .toList(),
                seen.presenceOf(Part.CLUSTER_ROLE_BINDING).isOurs(),
                seen.addresses(),
                seen.passwordHash(),
                seen.pods().stream()
                        .map(pod -> unit(
                                request,
                                pod,
                                progress.departureOf(pod.ordinal()).orElse(null),
                                pod.ordinal() >= replicas,
                                filesystems.getOrDefault(pod.ordinal(), List.of())))
                        .toList(),
                List.of(),
                List.of(),
                List.of()));
    }

    /** For when Kubernetes cannot or may not be read: all that was seen stands as in the last report. */
    public static ApplicationStatus unseen(Request request, @Nullable ApplicationStatus last, Decision.Tell verdict) {
        return new ApplicationStatus(
                0,
                observed(request),
                request.modelUuid(),
                request.name(),
                verdict.status(),
                verdict.reason(),
                verdict.message(),
                request.application().isWanted() ? request.application().scale() : 0,
                last == null ? 0 : last.readyUnits(),
                last == null ? List.of() : last.retainedVolumes(),
                last != null && last.trusted(),
                last == null ? List.of() : last.addresses(),
                last == null ? null : last.passwordHash(),
                last == null ? List.of() : last.units(),
                List.of(),
                List.of(),
                List.of());
    }

    private static Map<String, Long> observed(Request request) {
        return Map.of("application", request.application().version());
    }

    private static Unit unit(
            Request request,
            Sighting.Pod pod,
            @Nullable Departure departure,
            boolean surplus,
            List<Filesystem> filesystems) {
        Unit.Life life = departure != null && departure.isDead(request.application())
                ? Unit.Life.DEAD
                : departure != null || surplus ? Unit.Life.DYING : Unit.Life.ALIVE;
        return new Unit(
                UnitName.of(request.name(), pod.ordinal()),
                life,
                departure == null ? null : departure.dyingVersion(),
                pod.status(),
                pod.message(),
                pod.address(),
                pod.ports(),
                filesystems);
    }
}
