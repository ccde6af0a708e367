package dev.steward.provisioner.model;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.UnitName;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts a verdict and what was seen into an application's report. */
public final class Reporting {
    private Reporting() {}

    public static ApplicationStatus of(Request request, Sighting seen, Decision.Tell verdict) {
        boolean leaving = verdict.status() == Status.TERMINATING || verdict.status() == Status.REMOVED;
        int scale = leaving ? 0 : request.application().scale();
        Set<Integer> running = seen.pods().stream().map(Sighting.Pod::ordinal).collect(toSet());
        return new ApplicationStatus(
                0,
                Map.of("application", request.application().version()),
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
                        .map(claim -> claim.filesystem().claim())
                        .toList(),
                false,
                seen.addresses(),
                seen.passwordHash(),
                seen.pods().stream()
                        .map(pod -> unit(request.name(), pod, scale, seen.claims()))
                        .toList());
    }

    private static Unit unit(ApplicationName application, Sighting.Pod pod, int scale, List<Sighting.Claim> claims) {
        return new Unit(
                UnitName.of(application, pod.ordinal()),
                pod.ordinal() < scale ? Unit.Life.ALIVE : Unit.Life.DYING,
                null,
                pod.status(),
                pod.message(),
                pod.address(),
                pod.ports(),
                claims.stream()
                        .filter(claim -> claim.ordinal() == pod.ordinal())
                        .map(Sighting.Claim::filesystem)
                        .toList());
    }
}
