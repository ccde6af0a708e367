package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The stored stage of an application, and what that stage needs to remember. The names of these components are the stored format.
 *
 * @param since the version of the {@code desired} that began this deployment, or the latest one that superseded a removal
 * @param doomed the objects that existed when the current removal began
 * @param jobs by the Job's name
 */
public record ApplicationProgress(
        ApplicationStage stage,
        long since,
        List<DepartingUnit> departures,
        @Nullable RemovalScope doomed,
        Map<String, KubernetesJobRunRecord> jobs) {
    public static final ApplicationProgress NONE =
            new ApplicationProgress(ApplicationStage.ABSENT, 0, List.of(), null, Map.of());

    /**
     * Identifies what a removal may delete. A restored database may resume a removal that ended long ago, and that
     * must not delete the objects of a later deployment.
     *
     * @param passwordHash identifies the deployment, because the password is new with each deployment of the short form
     * @param claims the UIDs of the claims to erase
     * @param objects the UIDs of the stated objects
     */
    public record RemovalScope(@Nullable String passwordHash, Set<String> claims, Set<String> objects) {
        public RemovalScope {
            claims = Set.copyOf(claims);
            objects = Set.copyOf(requireNonNullElse(objects, Set.of()));
        }
    }

    public ApplicationProgress {
        jobs = ImmutableCopy.sorted(jobs);
    }

    ApplicationProgress deployed(long version) {
        return new ApplicationProgress(ApplicationStage.DEPLOYED, version, departures, null, jobs);
    }

    ApplicationProgress beginning(ApplicationStage removal, ObservedApplication observed) {
        Set<String> claims = observed.claims().all().stream()
                .filter(_ -> removal == ApplicationStage.ERASING)
                .map(claim -> claim.live().uid())
                .collect(toSet());
        var scope = new RemovalScope(observed.passwordHash(), claims, statedUids(observed));
        return new ApplicationProgress(removal, since, departures, scope, jobs);
    }

    ApplicationProgress withDepartures(List<DepartingUnit> next) {
        return new ApplicationProgress(stage, since, next, doomed, jobs);
    }

    ApplicationProgress withJobs(Map<String, KubernetesJobRunRecord> next) {
        return new ApplicationProgress(stage, since, departures, doomed, next);
    }

    /** Returns whether the observed objects belong to a later deployment than the one that is being removed. */
    boolean isAboutEarlierDeployment(ObservedApplication observed) {
        RemovalScope scope = doomed == null ? new RemovalScope(null, Set.of(), Set.of()) : doomed;
        return (observed.passwordHash() != null && !observed.passwordHash().equals(scope.passwordHash()))
                || !scope.objects().containsAll(statedUids(observed));
    }

    /** Returns whether the next progress begins a deployment, as opposed to recording one that a lost database had. */
    boolean beginsDeployment(ApplicationProgress next, ObservedApplication observed) {
        return stage == ApplicationStage.ABSENT
                && next.stage == ApplicationStage.DEPLOYED
                && observed.ownObjects().isEmpty();
    }

    boolean erases(ObservedClaim claim) {
        return doomed != null && doomed.claims().contains(claim.live().uid());
    }

    Optional<DepartingUnit> departureOf(int ordinal) {
        return departures.stream()
                .filter(departure -> departure.ordinal() == ordinal)
                .findFirst();
    }

    /** Leaves out claims, because they outlive a removal and so do not identify a deployment. */
    private static Set<String> statedUids(ObservedApplication observed) {
        return observed.objects().stream()
                .filter(object -> object.isStated() && !ResourceType.CLAIM.describes(object.ref()))
                .flatMap(object -> object.ours().stream())
                .map(KubernetesObject::uid)
                .collect(toSet());
    }
}
